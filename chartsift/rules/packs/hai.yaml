# Infections that patients acquire in hospital: pneumonia, urinary tract, bloodstream and line
# infection, C. difficile and, from the ssi pack, surgical site infection. Each topic says whether a
# note shows that infection; only the time of onset, or the note itself, says where it was acquired.
format: 1
name: hai
description: Pneumonia, urinary, bloodstream, line, C. difficile and surgical site infection
extends: [ssi]

lists:
  pneumonia_word: [(pneumonia|pneumonias|pnuemonia|pneumona|pnemonia|pneumoina|bronchopneumonia|pna|pneumonic)]
  bacteremia_word: [(bacteremia|bacteraemia|bactermia|bacteremic|bacteraemic|fungemia|fungaemia|candidemia|candidaemia)]
  vascular_line:
    - (central|arterial|picc|hickman|dialysis|hd|femoral|jugular|ij|subclavian|tunneled|tunnelled) (line|catheter)
    - (central venous (line|catheter|access)|picc|cvc|cvl|hickman|broviac|port-a-cath|permcath|vas-cath|chemo port)
  c_diff: ["(c|cl|clostridium|clostridioides) (.|) (diff|dif|difficile|dificile)", (cdiff|c-diff)]
  positive_test: [(positive|pos|+ve|detected|(+))]

concepts:
  antibiotic:
    add: {terms: [$urinary_antibiotic_names, $bowel_antibiotic_names]}

  # Lungs
  pneumonia_term:
    terms:
      - $pneumonia_word
      - (vap|hap|hcap|lrti)
      - (chest|lung|pulmonary|lower respiratory|lower respiratory tract) $infection
      - (infectious|infective) (infiltrate|infiltrates|consolidation|pneumonitis)
    unless:
      - (organizing|organising|eosinophilic|interstitial|lipoid) $pneumonia_word
      - $pneumonia_word (vaccine|vaccination|shot|immunization|severity index)
      - (vaccine|vaccines|vaccination|vaccinations|vaccinated|immunized|shot|shots) (for|against) ..3 $pneumonia_word
      - (klebsiella|k.|strep|streptococcus|s.) pneumonia
    examples:
      - {text: Right lower lobe pneumonia., expect: [pneumonia_term]}
      - {text: Pneumonia vaccine given., expect: []}
  lung_opacity:
    description: What pneumonia looks like on an image.
    terms:
      - (consolidation|consolidations|consolidative|infiltrate|infiltrates|air bronchogram|air bronchograms)
      - (air-space|alveolar) (disease|opacity|opacities|opacification|process)
    unless: [consolidation (chemotherapy|therapy|cycle), iv infiltrate]
    examples: [{text: Patchy airspace disease., expect: [lung_opacity]}]
  other_opacity_cause:
    terms: [(atelectasis|atelectatic|edema|oedema|scarring|fibrosis|contusion|hemorrhage|haemorrhage|infarct|ards)]
    examples: [{text: Basal atelectasis., expect: [other_opacity_cause]}]
  respiratory_sign:
    terms:
      - (productive cough|crackles|crepitations|rales|rhonchi|bronchial breathing|tachypnea|tachypnoea|hypoxia|hypoxic)
      - (purulent|green|yellow|rusty|thick) ..1 (sputum|phlegm|tracheal secretions)
      - (desaturat*|(new|increased|increasing|rising) (oxygen|o2) requirement*)
    examples: [{text: Coughing up green sputum., expect: [respiratory_sign]}]
  airway_specimen:
    terms: [(sputum|bal|bronchial washings|(tracheal|endotracheal) aspirate)]
    examples: [{text: BAL sent., expect: [airway_specimen]}]
  ventilator:
    terms: [(ventilator|ventilated|intubated|mechanical ventilation|tracheostomy)]
    examples: [{text: Remains intubated., expect: [ventilator]}]

  # Urinary tract
  uti_term:
    terms:
      - (uti|cauti|urosepsis|pyelonephritis|pyelo|cystitis|pyonephrosis)
      - (urinary|urinary tract|urine|bladder|kidney) $infection
    unless:
      - (interstitial|radiation|hemorrhagic|haemorrhagic|chemical) cystitis
      - (frequent|chronic|episodes of) (uti|urinary tract $infection|pyelonephritis|cystitis)
      - (urinary tract|urinary|bladder|kidney) infections
    examples:
      - {text: Urinary tract infection., expect: [uti_term]}
      - {text: Interstitial cystitis., expect: []}
      - {text: Recurrent urinary tract infections., expect: []}
  urinary_sign:
    terms:
      - (dysuria|pyuria|suprapubic (pain|tenderness)|(cva|costovertebral angle|flank|loin) tenderness)
      - (burning|stinging|pain) (on|with|when) (urination|micturition|voiding|passing urine)
      - (cloudy|turbid|foul-smelling|malodorous|offensive|purulent) urine
      - (nitrite|nitrites|leukocyte esterase|leucocyte esterase) $positive_test
    examples: [{text: Burning on urination., expect: [urinary_sign]}]
  urine_specimen:
    terms: [urine (culture|cultures|cx|grew|growing|grows), (ucx|msu|csu|ua|urinalysis|dipstick)]
    examples: [{text: Urine culture sent., expect: [urine_specimen]}]
  urinary_catheter:
    terms: [(foley|idc|(urinary|indwelling|urethral|suprapubic|bladder) catheter)]
    examples: [{text: Foley in place., expect: [urinary_catheter]}]

  # Blood and lines
  bloodstream_term:
    terms: [$bacteremia_word, (septicemia|septicaemia|bsi), (bloodstream|blood stream) $infection]
    examples: [{text: MSSA bacteraemia., expect: [bloodstream_term]}]
  sepsis_term:
    terms: [(sepsis|urosepsis|septic shock)]
    unless: [sepsis (screen|screening|protocol|pathway|bundle|six|work-up|alert)]
    examples:
      - {text: In septic shock., expect: [sepsis_term]}
      - {text: Sepsis screen done., expect: []}
  blood_specimen:
    terms: [blood (culture|cultures|cx|cxs), (bcx|bcxs), (aerobic|anaerobic|both) (bottle|bottles)]
    examples: [{text: Blood cultures drawn., expect: [blood_specimen]}]
  other_specimen:
    terms: [(stool|csf|swab|(wound|tissue|fluid|abscess) (culture|cultures|cx))]
    examples: [{text: Swab sent., expect: [other_specimen]}]
  positive_result:
    terms: [$positive_test]
    unless: [(gram|coagulase|fluid balance|net) (positive|pos|+ve), (if|false|not) $positive_test]
    examples: [{text: Toxin detected., expect: [positive_result]}]
  no_growth:
    terms: [(no growth|ngtd|negative|neg|sterile|pending|awaited|not detected)]
    unless: [(gram|coagulase|coag) (negative|neg)]
    examples: [{text: Cultures pending., expect: [no_growth]}]
  not_infecting:
    description: An organism that is there without causing an infection.
    terms: [(contaminant|contaminants|contamination|contaminated|asymptomatic|carrier|carriage), coloni(s|z)*]
    examples: [{text: A skin contaminant., expect: [not_infecting]}]
  central_line:
    terms: [$vascular_line]
    examples: [{text: PICC flushed., expect: [central_line]}]
  line_specimen:
    terms: [(catheter|cath|line|picc|cvc) tip (culture|cultures|cx|grew|is growing)]
    examples: [{text: Line tip culture sent., expect: [line_specimen]}]
  line_blamed:
    terms: [(source|due to|secondary to|2/2|attributed to|from (the|his|her|a)|tip)]
    unless: [(drawn|taken|sent) from (the|his|her|a)]
    examples: [{text: The source is unclear., expect: ["line_blamed:any"]}]
  line_term:
    terms:
      - (clabsi|crbsi|(septic|suppurative) thrombophlebitis)
      - ($vascular_line|line|cannula|tunnel|exit site) (site|) $infection
      - ($vascular_line|line|catheter) (related|associated) (bloodstream $infection|bsi|$bacteremia_word|sepsis)
      - ($vascular_line|line) (related|associated) $infection
      - $infected ..1 ($vascular_line|line|cannula)
    unless: [(staple|suture|incision) line $infection, $infected (staple|suture) line]
    examples:
      - {text: Catheter-related bloodstream infection., expect: [line_term]}
      - {text: Staple line infection., expect: []}

  # Gut
  c_difficile_term:
    terms: [$c_diff, (cdi|cdad|pseudomembranous colitis)]
    unless:
      - (incision|incisions|wound|wounds|dressing|dressings|site|sites|staples) (is|are|remains|:|) cdi
      - $c_diff (pcr|toxin|test|assay|sample|stool|) (is|was|) (sent|pending|ordered|awaited|requested)
      - (send|sent|sending|order|ordered|check|checking|test|testing) (stool|sample|off|) (for|) $c_diff
    examples:
      - {text: C. diff colitis., expect: [c_difficile_term]}
      - {text: Incision CDI., expect: []}
      - {text: C. diff toxin pending., expect: []}
      - {text: Stool sent for C. diff., expect: []}
  diarrhea:
    terms: [(diarrhea|diarrhoea|diarhea), (loose|watery|liquid) (stool|stools|motions|bowel movements)]
    examples: [{text: Six watery stools., expect: [diarrhea]}]

  # Where it was acquired
  hospital_origin:
    terms:
      - (hospital|healthcare|health care|icu|ventilator|catheter|line) (acquired|associated|related|onset)
      - (nosocomial|hap|vap|hcap|cauti|clabsi|crbsi)
    examples: [{text: Hospital-acquired pneumonia., expect: [hospital_origin]}]
  community_origin:
    terms: [community (acquired|onset), present on admission, (admitted|presented|presents) with]
    examples: [{text: Community acquired pneumonia., expect: [community_origin]}]

mentions:
  pneumonia_evidence:
    description: Pneumonia by name, or an opacity that is treated or comes with fever and chest signs.
    from: [pneumonia_term, lung_opacity]
    cases:
      - {all: [pneumonia_term:any@here]}
      - {all: [fever@note, respiratory_sign@note], none: [other_opacity_cause:possible, pneumonia_term:negated@note]}
      - {all: [antibiotic@nearby, started@nearby], none: [other_opacity_cause:possible, pneumonia_term:negated@note]}
      - {all: [infection:possible]}
    examples:
      - {text: "Febrile, with crackles. New right basal infiltrate.", expect: [pneumonia_evidence]}
      - {text: Basal infiltrate from pulmonary edema., expect: []}
  unexplained_opacity:
    from: [lung_opacity:possible]
    none: [other_opacity_cause:possible, pneumonia_term:negated@note]
    examples:
      - {text: Left lower lobe consolidation., expect: [unexplained_opacity]}
      - {text: Atelectasis or infiltrate at the base., expect: []}
  airway_growth:
    description: An organism from the airways, with fever and treatment.
    from: organism
    about: [airway_specimen:any]
    rivals: [urine_specimen:any, blood_specimen:any, other_specimen:any]
    all: [fever@note, antibiotic@note]
    none: [not_infecting:possible@nearby]
    examples: [{text: Febrile. Sputum grew Serratia; start cefepime., expect: [airway_growth]}]
  urine_growth:
    from: [organism, positive_result]
    about: [urine_specimen:any]
    rivals: [blood_specimen:any, airway_specimen:any, other_specimen:any]
    none: [not_infecting:possible@nearby]
    examples:
      - {text: Urine culture grew E. coli., expect: [urine_growth]}
      - {text: Urine culture grew E. coli. Asymptomatic bacteriuria., expect: []}
  uti_evidence:
    description: A UTI by name, or growth from urine with signs or treatment.
    from: [uti_term, urine_growth]
    any: [uti_term:any@here, urinary_sign@note, fever@note, antibiotic@nearby]
    examples:
      - {text: Dysuria. Urine culture positive., expect: [uti_evidence]}
      - {text: Urine culture positive., expect: []}
  blood_growth:
    from: [organism, positive_result]
    about: [blood_specimen:any]
    rivals: [urine_specimen:any, airway_specimen:any, other_specimen:any, c_difficile_term:any]
    none: [not_infecting:possible@nearby, no_growth:any@phrase]
    examples:
      - {text: Blood cultures are growing Klebsiella., expect: [blood_growth]}
      - {text: "Blood cultures negative, sputum grew Klebsiella.", expect: []}
  bloodstream_evidence:
    from: [bloodstream_term, blood_growth]
    examples: [{text: No bacteremia., expect: ["bloodstream_evidence:negated"]}]
  tip_growth:
    from: organism
    about: [line_specimen:any]
    rivals: [urine_specimen:any, airway_specimen:any, other_specimen:any]
    none: [not_infecting:possible@nearby]
    examples: [{text: Catheter tip culture grew MSSA., expect: [tip_growth]}]
  line_evidence:
    description: A line infection by name, pus at a line, or a line that is blamed for a bloodstream infection.
    from: [line_term, pus, bloodstream_evidence]
    cases:
      - {all: [line_term:any@here]}
      - {all: [pus:any@here], about: [central_line:any], rivals: [incision:any, wound:any]}
      - {all: [bloodstream_evidence:any@here, central_line:any, line_blamed:possible]}
    examples:
      - {text: Pus at the PICC exit site., expect: [line_evidence]}
      - {text: "MRSA bacteremia, the source being his Hickman line.", expect: [line_evidence]}
      - {text: Bacteremia. PICC placed for antibiotics., expect: []}
  c_difficile_evidence:
    from: c_difficile_term
    none: [not_infecting:possible, no_growth:any@phrase]
    cases:  # beside a wound, CDI is "clean, dry and intact"
      - {none: [incision:any, wound:any]}
      - {any: [diarrhea, antibiotic, positive_result]}
    examples:
      - {text: C. difficile toxin positive., expect: [c_difficile_evidence]}
      - {text: C. difficile carrier., expect: []}
  infection_evidence:
    description: Evidence of any of the six kinds, with its flags.
    from: [pneumonia_evidence, uti_evidence, bloodstream_evidence, line_evidence, c_difficile_evidence, ssi_evidence]
    examples: [{text: Possible UTI., expect: ["infection_evidence:uncertain"]}]
  said_hospital_acquired:
    from: [pneumonia_evidence, uti_evidence, bloodstream_evidence, line_evidence, c_difficile_evidence, ssi_evidence, infection,
           sepsis_term]
    any: [hospital_origin:any@phrase]
    examples:
      - {text: Ventilator-associated pneumonia., expect: [said_hospital_acquired]}
      - {text: Admitted with pneumonia., expect: []}

documents:
  pneumonia:
    cases:
      - {label: positive, any: [pneumonia_evidence]}
      - {label: probable, any: ["pneumonia_evidence:uncertain", "unexplained_opacity:possible", airway_growth]}
    examples:
      - {text: Day 3 of ceftriaxone for pneumonia., expect: [positive]}
      - {text: The opacity may represent pneumonia., expect: [probable]}
      - {text: No focal consolidation. History of pneumonia., expect: [negative]}
  uti:
    cases:
      - {label: positive, any: [uti_evidence]}
      - {label: probable, any: ["uti_evidence:uncertain"]}
    examples:
      - {text: Catheter-associated UTI., expect: [positive]}
      - {text: Remove the Foley to prevent UTI., expect: [negative]}
  bloodstream:
    cases:
      - {label: positive, any: [bloodstream_evidence]}
      - {label: probable, any: ["bloodstream_evidence:uncertain", sepsis_term]}
    examples:
      - {text: Blood cultures positive for MSSA., expect: [positive]}
      - {text: Treated for sepsis., expect: [probable]}
      - {text: "Blood cultures: no growth.", expect: [negative]}
  line:
    cases:
      - {label: positive, any: [line_evidence]}
      - {label: probable, any: ["line_evidence:uncertain", tip_growth]}
    examples:
      - {text: PICC removed for line sepsis., expect: [positive]}
      - {text: CLABSI prevention bundle in place., expect: [negative]}
  c_difficile:
    cases:
      - {label: positive, any: [c_difficile_evidence]}
      - {label: probable, any: ["c_difficile_evidence:uncertain"], all: [diarrhea]}
    examples:
      - {text: Oral vancomycin for C. diff., expect: [positive]}
      - {text: "Watery stools, concerning for C. diff.", expect: [probable]}
      - {text: C. diff PCR negative., expect: [negative]}
  infection:
    description: Any of the six kinds.
    cases:
      - {label: positive, any: [infection_evidence, ssi.positive]}
      - {label: probable, any: [pneumonia.probable, uti.probable, bloodstream.probable, line.probable, c_difficile.probable, ssi.probable]}
    examples:
      - {text: Pyelonephritis., expect: [positive]}
      - {text: Afebrile and comfortable., expect: [negative]}
