# Part of ssi.yaml: concepts of infections, and of other explanations.
concepts:
  # Diagnoses
  ssi_diagnosis:
    description: Says by itself that an operation's site is infected.
    terms:
      - $surgical (site|wound|incision|bed) ($infection|$abscess|$cellulitis)
      - (incisional|incision|incison|incision site|peri-incisional|port site|trocar site) ($infection|$abscess|$cellulitis)
      - (sternal|sternotomy|laparotomy|stump|cuff|vault|harvest site|pocket) (wound|) ($infection|$abscess|$cellulitis)
      - (superficial|deep|incisional|organ space|organ/space|wound|$post_op) (ssi|ssis)
      - (organ space|organ/space) $infection
      - $post_op ..3 (wound|incision|site|spinal|joint|intra-abdominal|abdominal|pelvic|deep|superficial) $infection
      - $post_op ..2 ($abscess|mediastinitis|peritonitis|meningitis|endometritis|empyema|discitis|endophthalmitis)
      - $infection (following|after) (a|) (procedure|surgery)
      - (t81.4*|t84.5*|t84.6*|t84.7*|t82.7*|t85.7*|o86.0*|k68.11)
      - (dswi|sswi|pji|fracture-related infection|parietal suppuration|wound suppuration)
      - (amputation|excision|donor|extraction|graft|repair) site ($infection|$abscess|$cellulitis)
      - $infection (of|at|in|involving|around) (the|his|her|a|) ..2 ($implant|surgical site)
      - (prosthetic|peri-prosthetic) (joint|hip|knee|shoulder|valve|graft|mesh|) ($infection|endocarditis)
      - (bioprosthetic|bioprosthesis|mechanical) ..3 endocarditis
      - (septic arthritis|endocarditis) (of|in|on) (a|the|his|her) prosthetic
      - ($implant|flap) $infection
      - $implant (related|associated) (infection|infections)
      - $infection of (the|his|her|a|) ..1 flap
      - $infected ..4 $implant
      - $infected ..1 total (knee|hip|shoulder)
      - $infected (non-union|nonunion|fusion|repair|anastomosis)
      - sepsis (of|at|in) the ..2 (wound|$incision)
      - $infected ..2 ($incision|surgical (wound|site)|sternotomy|stump)
    unless: [non-$infected, (umbilical|cord) stump, (diff|difficile|chest|urinary|tract|urine|line|cannula|respiratory) $infection]
    examples:
      - {text: Superficial surgical site infection., expect: [ssi_diagnosis]}
      - {text: Infected hernia mesh., expect: [ssi_diagnosis]}
  ssi_abbreviation:
    terms: [ssi, ssis]
    examples: [{text: Treating an SSI., expect: [ssi_abbreviation]}]
  infected_wound:
    terms: [(wound|wnd|wd|woud|wond) ($infection|$abscess|$cellulitis), (wound|wnd|wd|wuond|wonud) ~infection, $infected ..2 (wound|wounds)]
    unless: [non-$infected]
    examples: [{text: Wound infxn., expect: [infected_wound]}]
  infection:
    terms: [$infection, $infected, ~infection, ~infected]
    unless:
      - (infection (control|prevention|preventionist|screen|markers|indicators|indices|indexes|parameters|disease)|septic (shock|screen|work-up|emboli))
      - (infect|infects|infected markers|infection index)
      - sepsis
      - (becomes|become|be|is|was|looks|not|appears|became|appearing) septic
    examples: [{text: It looks infected., expect: [infection]}]
  cellulitis:
    terms: [$cellulitis, necroti(z|s)ing (fasciitis|soft tissue infection)]
    examples: [{text: Spreading cellulitis., expect: [cellulitis]}]
  organ_infection:
    description: An infection of an organ or space, which is an SSI when it follows an operation there.
    terms:
      - (peritonitis|mediastinitis|endometritis|endomyometritis|metritis|empyema|meningitis|ventriculitis|endophthalmitis)
      - (~peritonitis|~mediastinitis|~endometritis|~osteomyelitis|~meningitis|~empyema)
      - (keratitis|blebitis|pyothorax|(pyogenic|bacterial|infectious) spondylitis|hypopyon|aortitis|arteritis|pyarthrosis|pyometra|cerebritis|chondritis|perichondritis)
      - (puerperal|pelvic|intra-abdominal|uterine) sepsis
      - (iaa|$infection (of|in) the (womb|uterus))
      - (osteomyelitis|discitis|diskitis|spondylodiscitis|osteitis|endocarditis|septic (arthritis|joint|knee|hip))
      - (intra-abdominal|abdominal|pelvic|intracranial|joint|bone|deep space|csf|cns|pleural|intra-ocular|womb|uterine) $infection
      - infected (left|right|r|l|) (knee|hip|joint|bone)
      - (bone|joint) (itself|) is infected
    unless: [infected ..2 (wound|$incision|scar|skin|staple*|stitch*|suture*|blister*|bursa), (chemical|aseptic|viral|cryptococcal|spontaneous bacterial|native valve|carcinomatous) (meningitis|peritonitis|endocarditis)]
    examples: [{text: Mediastinitis., expect: [organ_infection]}]
  organ_space_term:
    internal: true
    terms: [organ space, organ/space, tkr, thr, total (knee|hip), peri-prosthetic, aortic (graft|endograft), pji, dswi, deep sternal, shunt, (prosthetic|peri-prosthetic) (joint|hip|knee|valve), tka, tha,
            expander, peri-implant, breast implant, t84.5*]
    examples: [{text: Organ/space SSI., expect: [organ_space_term]}]
  deep_qualifier:
    internal: true
    terms: [(deep|deeper|systemic|organ space|organ/space|other) ..2 ($infection|ssi)]
    examples: [{text: No deep infection., expect: [deep_qualifier]}]
  stitch_abscess:
    terms: [(stitch|suture) ($abscess|granuloma|reaction|sinus), spitting (suture|stitch), (buried|suture|vicryl|monocryl) knot, pin (site|track|tract),
            (suture|stitch|staple) (hole|holes|point|points|puncture), (spitting|extruding|extruded|retained) (vicryl|monocryl|knot|silk),
            (knot|suture|stitch) ..1 (spitting|spat|extruding|poking|snipped)]
    examples: [{text: A stitch abscess., expect: [stitch_abscess]}]

  # What competes with an SSI as the explanation
  pneumonia:
    terms:
      - (pneumonia|pneumonitis|pna|vap|hap|bronchitis|tracheobronchitis|consolidation|lrti|purulent sputum|productive cough)
      - (chest|lung|respiratory|respiratory tract|pulmonary) $infection
    examples: [{text: Treated for pneumonia., expect: [pneumonia]}]
  urinary_infection:
    terms: [(uti|cauti|urosepsis|pyelonephritis|cystitis|pyuria|pyonephrosis), (urine|urinary|urinary tract) $infection]
    examples: [{text: E. coli UTI., expect: [urinary_infection]}]
  other_site:
    description: Where pus or an organism can come from, other than a wound.
    internal: true
    terms:
      - (lung|lungs|sputum|tracheal aspirate|ett|bal|secretions|phlegm|cough|coughing|trach|tracheostomy|throat|nose|ear|ears)
      - (urine|urinary|urinalysis|ua|dysuria|nitrite|nitrites|nitrofurantoin|macrobid|foley|urostomy|urethra|urethral|nephrostomy|stool|diarrhea|diarrhoea|eye|conjunctiva)
      - (ng|ngt|nasogastric|(ostomy|stoma|ileostomy) output|mucus fistula)
    unless: [urinary retention, (draining|drains|leaking) stool, stool-(tinged|stained|like)]
    examples: [{text: Purulent sputum., expect: [other_site]}]
  line_infection:
    terms:
      - (clabsi|crbsi|phlebitis|thrombophlebitis|cannula|picc|port-a-cath|central line|cvc|arterial line|peripheral iv|piv)
      - (ij|subclavian|a-line|art line|cordis|epidural|introducer|dialysis catheter|line) (insertion|) (site|sites|pulled|removed)
      - (pvc|venflon|midline catheter|tissued) (site|sites|infection|)
      - (iv|intravenous|line|catheter|injection|venipuncture|exit|peg|g-tube|drip|infusion) (site|sites|infection|sepsis)
    unless: [(via|through|need|place|by) (a|the|) picc, (from|through) the cannula]
    examples: [{text: Red IV site., expect: [line_infection]}]
  other_infection:
    terms:
      - (c|clostridium|clostridioides) (.|) (diff|difficile)
      - (colitis|gastroenteritis|sinusitis|otitis|pharyngitis|tonsillitis|mastitis|parotitis|conjunctivitis|thrush)
      - (covid|coronavirus|sars-cov-2|rsv|norovirus|virus|influenza|cmv|hiv|hpv|viral|yeast|herpes|zoster|shingles|dengue|hepatitis|opportunistic|pylori|uri)
      - (ear|sinus|throat|dental|tooth|bladder|kidney|nail|vaginal|eye|bloodstream) $infection
      - (cytomegalovirus|ebv|bk virus|stye|chalazion|blepharitis|preseptal|cryptococcal|pneumocystis|disseminated|candidal|fungal skin|tinea|campylobacter|hidradenitis|furuncle|carbuncle|prostatitis|sialadenitis|stensen*|vulval|vulvar|vaginitis|boil|boils|folliculitis|paronychia|impetigo|candidiasis|intertrigo|epididymitis)
    unless: [like (a|an) (boil|stye), (influenza|covid|zoster|shingles|hepatitis|hpv|rsv) ..2 (vaccin*|immuni*|shot|screen*|booster)]
    examples: [{text: C. diff colitis., expect: [other_infection]}]
  other_wound:
    description: A wound or a site that no surgeon made.
    terms:
      - (ulcer|ulcers|ulceration|decubitus|bedsore|pressure (injury|sore|wound)|diabetic foot|sacral wound|sacrum|coccyx|tailbone)
      - (laceration|lacerations|abrasion|abrasions|bite|bites|bit|bitten|scratch|burn|burns|splinter|skin tear)
      - (traumatic|puncture|gunshot|stab|blast|crush|chronic|heel|venous) (wound|wounds)
      - (graze|grazes|blister|insect|plantar (wound|wart|callus)|metatarsal head|road rash|degloving|tattoo|piercing|ingrown|sebaceous|epidermoid|pilonidal (abscess|cyst)|injection drug)
      - (tooth|teeth|gum|gums|periapical|dental|tonsil|tonsils|tonsillar|peritonsillar|nasal discharge|nares|rhinorrhea)
      - (axillary abscess|armpit|thorn|nail bed|nail fold|hangnail|fingernail|toenail|molar|lactational|perianal|perirectal|ischiorectal|bartholin*|gluteal|buttock|antecubital|unrelated)
    unless: [(via|through) the (left|right|) buttock, gluteal (layer|drain|approach),
             pressure (injury|sore|ulcer) (risk|prevention|precautions|screen*|prophylaxis|bundle), (risk|prevention) (of|for) pressure (injury|sore|ulcer),
             sacrum (is|) (intact|clear), ulcer prophylaxis, tonsillar (fossa|fossae|bed), gluteal (muscle|muscles|fascia|musculature), (a|little|wee) bit, bit (worse|better|more|less|of|sore|red), (non-healing|peptic|duodenal|gastric|marginal) ulcer]
    examples: [{text: A sacral pressure ulcer., expect: [other_wound]}]
  source_disease:
    description: A disease that gives rise to pus and abscesses without any operation.
    terms:
      - (appendicitis|diverticulitis|cholecystitis|pancreatitis|cholangitis|tenosynovitis|bursitis|mastoiditis|ethmoiditis)
      - (pelvic inflammatory disease|pid|mycotic aneurysm|crohn|crohn's|ludwig*|fournier*|perforated|perforation|ivdu|tuberculosis)
    examples: [{text: Acute appendicitis., expect: [source_disease]}]
  other_cause:
    description: A cause of redness or swelling that is not an infection.
    terms: [(dermatitis|allergic|allergy to|reactive|irritation|gout|radiation|ecchymosis|bruising|fat necrosis|pyoderma|fibrin),
            (dressing|adhesive|tape|glue|plaster|skin) (allergy|reaction|sensitivity|rash), reaction to]
    examples: [{text: Contact dermatitis., expect: [other_cause]}]
  other_ssi:
    description: What else "SSI" stands for, sliding scale insulin and Supplemental Security Income.
    internal: true
    terms:
      - (insulin|lantus|glargine|lispro|aspart|humalog|novolog|nph|metformin|glucose|glucoses|sugars|glycemic|a1c)
      - (sliding|accu-chek*|accucheck*|fingerstick*|qac|achs|ac/hs|units|dm|dm2|t2dm|diabetes|hyperglycemia|bg|fsbg)
      - (endo|endocrine|goal bg|bg goal|hypoglycemia|correctional|basal)
      - (income|benefits|disability|ssdi|medicaid|snap|social security|food stamps)
      - (low|medium|moderate|high) (dose|) ssi
      - (on|continue|cont|resume|start|hold|receives|gets|applied for|apply for|+) ssi
      - ssi (coverage|check|q6h|q6|q4h|prn|payment*|application|protocol)
    examples: [{text: Lantus plus SSI., expect: [other_ssi]}]
  primary_source:
    description: Says that an infection came before the operation, or from a disease.
    internal: true
    terms:
      - (present on admission|poa|on admission|pre-existing|pre-op|pre-operative|pre-operatively|spontaneous|primary source)
      - (original|index|presenting|underlying|initial) ($infection|$abscess)
      - (found|seen|noted|encountered|identified|present|drained|discovered) (at|during) ..2 (surgery|operation|laparotomy)
      - (found|seen|noted|encountered|identified|present|drained|discovered) (intra-op|intra-operatively|at laparoscopy)
      - (at the time of (surgery|operation)|patos|hinchey|community-acquired|hematogenous|parapneumonic|native)
      - (perforated|ruptured|gangrenous|complicated|perf|perf'd) ..1 (appendicitis|appendix|diverticulitis|gallbladder)
      - (diverticular|appendiceal|peri-appendiceal|tubo-ovarian|amebic|odontogenic|crohn's) ($abscess|phlegmon)
      - (present|there|as it (did|was)) (before|prior to) (the|his|her|) ..1 (surgery|operation|bypass|procedure)
      - (predating|predates|predated)
      - (fournier|fournier's|presented with which|he presented with|she presented with)
    unless: [not (present on admission|poa), (gp|gp's|doctor's) surgery, surgery (clinic|office), pre-op (diagnosis|diagnoses|dx), pre-operative (diagnosis|diagnoses|dx)]
    examples: [{text: Pus found at laparotomy., expect: [primary_source]}]
