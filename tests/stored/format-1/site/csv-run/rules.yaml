format: 1
name: ssi
concepts:
  abdomen:
    terms: [abdomen, abdominal, abd, belly, umbilicus, umbilical, flank, pannus]
    examples:
    - text: Abdomen soft.
      expect: [abdomen]
  pelvis:
    terms: [pelvis, pelvic, perineum, perineal, groin, inguinal]
    examples:
    - text: Left groin.
      expect: [pelvis]
  chest:
    terms: [sternum, sternal, chest wall, breast, mediastinum, axilla]
    examples:
    - text: Sternum stable.
      expect: [chest]
  joint:
    terms: [hip, knee, joint, synovial]
    examples:
    - text: Right knee.
      expect: [joint]
  body_cavity:
    internal: 'true'
    terms: [$body_cavity, all four quadrants, (gallbladder|splenic) fossa, (right|left)
        (upper|lower) quadrant]
    unless: [abdominal (wall|pain|binder|closure|exam), pelvic (pain|exam), $body_cavity
        (wound|incision|port)]
    examples:
    - text: Fluid in the subphrenic space.
      expect: [body_cavity]
  superficial_tissue:
    internal: 'true'
    terms: [(superficial|subcutaneous|subq|sub-q|subcut|skin only|limited to (the|)
        skin|abdominal wall)]
    unless: [(superficial|subcutaneous) (femoral|heparin|icd|insulin)]
    examples:
    - text: Subcutaneous fat.
      expect: [superficial_tissue]
  deep_tissue:
    internal: 'true'
    terms: [(deep|deep-seated|fascia|fascial|subfascial|muscle|muscles|muscular|sheath|paraspinal|platysma|necrotizing),
      (musculature|intramuscular|retrorectus|retromuscular|submuscular|subpectoral|gluteus|latissimus|non-union)]
    unless: [(above|superficial to|not|to intact|intact|over|overlying|down to intact)
        (the|) (intact|) (fascia|deep|muscle|platysma|sheath), (cm|mm) deep, (fascia|sheath)
        ..3 (intact|ok|okay|closed|not visible|holding|solid|secure), (deep (vein|venous|breath|breathing)|probe
        deep), (no|not|without|nor) ..4 (deep|fascia|fascial|subfascial|muscle)]
    examples:
    - text: Pus below the fascia.
      expect: [deep_tissue]
    - text: Fascia probed, intact.
      expect: []
  operation:
    terms: [$operation, (cut out|excised|resected|repaired|replaced|fused|revised|reconstructed|amputated|transplanted|underwent),
      (undergone|laparoscopically|laparoscopic|robotic|robotically|arthroscopically|thoracoscopically),
      $implant ..3 (placed|inserted|fitted|put in), (placement|insertion) of ..3 $implant,
      (removed|taken out|inserted|fixed|plated|pinned) ..7 ago, (ovary|ovaries|gallbladder|appendix|uterus|kidney|spleen|tumor|tumour|mass|cyst|lesion|lump)
        (was|were|) removed]
    unless: [(underwent|undergone) (an|a|) ($incision (and|&) drainage|i&d|drainage|aspiration|colonoscopy|endoscopy|biopsy),
      (underwent|undergone) ..2 (ct|mri|imaging|ultrasound|chemotherapy|radiation|radiotherapy|dialysis|testing),
      (potassium|magnesium|electrolytes|lytes|foley|catheter|dressing|packing|tube)
        ..1 replaced, '(anatomy|phlebotomy|dichotomy|angioplasty|fluid replacement|hormone
        replacement|sleeve of|aka :)', (general|plastic|vascular|thoracic|cardiac|colorectal|peds|pediatric|trauma|orthopedic|day)
        surgery, surgery (consult|consulted|clinic|team|service|attending|resident|daily|progress|office|note|to
        see), (for|needs|need|recommend|consider|schedule|scheduled for|plan|planned|await|awaiting|before|prior
        to) surgery]
    examples:
    - text: Underwent right hemicolectomy.
      expect: [operation]
    - text: Normal anatomy.
      expect: []
  postoperative:
    description: Places the note, or an event, some time after an operation.
    terms: [$post_op, (pod|pod1*|pod2*|pod3*|pod4*|pod5*|pod6*|pod7*|pod8*|pod9*|s/p|status
        post|operated (level|side|site)), $time_span (after|post|following|since|from|out|later|ago|earlier|previously|back|before|afterwards),
      (year|years) (after|post|following|later|out), at (two|three|four|five|six|eight|ten|2|3|4|5|6|8|10)
        (days|weeks|months), (day|week) $digit, (second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|twelfth|fourteenth)
        (day|week|month), (after|following|since|aftermath of) (the|his|her|this|a|an|)
        (surgery|operation|procedure|discharge|going home), after hospital discharge,
      post-(cesarean|caesarean|partum|transplant|cabg|craniotomy|sternotomy|laparotomy|hysterectomy|cholecystectomy),
      (re-admitted|re-admission|re-admit|re-hospitalised|re-hospitalized|recent|recently|last
        (week|month)|earlier this (week|month)), (d3|d4|d5|d6|d7|d8|d9|d10|d11|d12|d13|d14)]
    unless: [$post_op (diagnosis|diagnoses|dx|instructions|orders|plan|condition|care),
      recent (uti|travel|labs)]
    examples:
    - text: Ten days after surgery.
      expect: [postoperative]
  just_operated:
    description: Too soon after the operation for a deep infection to be its result.
    internal: 'true'
    terms: [(pod|ppd|$post_op day) (#|) (0|1|2|zero|one|two), (pod0|pod1|pod2|post-op
        check|evening of surgery|night of surgery|day of surgery), (day|d) (0|1|2|one|two)
        (after|post|following|from|s/p|$post_op), (d1|d2|one day|two days|1 day|2
        days|hours|hrs) (after|post|following|from|s/p)]
    examples:
    - text: POD 1 from appendectomy.
      expect: [just_operated]
  healing:
    internal: 'true'
    terms: [(healed|healing (well|nicely|normally|beautifully|appropriately|as expected)|well-approximated|c/d/i|cdi),
      (clean|dry|healthy|neat|pristine|unremarkable|benign|quiet|(look|looks|is|are)
        (good|fine|great|well|ok))]
    unless: [(not|poorly|never|non) (yet|fully|) (healed|clean|dry|healthy), (wet|moist)
        to dry, dry (dressing|gauze|gangrene), (keep|kept) ..3 (clean|dry)]
    examples:
    - text: Incision c/d/i.
      expect: [healing]
  incision:
    terms: [$incision, ($surgical|$post_op|excision|amputation|harvest|donor|extraction|resection|operated|implant|recipient)
        (site|sites|area), (surgical|operative|$post_op|laparotomy|sternal|sternotomy|midline|thoracotomy|perineal)
        (wound|wounds), (port|trocar|stoma|ostomy|ileostomy|colostomy|graft|repair|closure|cesarean|c-section|evh)
        (site|sites), (staple line|suture line|pfannenstiel|sternotomy|stump|scar|midline|inc|msi|surgical
        cut|umbilical port), (pacemaker|device|generator|icd|ppm) (pocket|site), '*(ectomy|otomy|plasty)
        (site|sites|wound|wounds|bed)', (mohs|surgical|excision) defect, tonsillar
        (fossa|fossae|bed)]
    unless: [$incision ..4 (made|performed|carried|created|extended|deepened|fashioned),
      (made|make|making|through a|via a|using a) ..3 $incision, $incision (and|&)
        (drainage|drained|debridement), (incisional (hernia|biopsy)|(phlebotomy|tracheotomy)
        site|stab incision|midline (shift|catheter|iv|structures)|(the|is|trachea|uvula)
        in midline|(off|in|across|to) the midline), (duodenal|appendiceal|rectal|bronchial|cystic
        duct|pancreatic) stump]
    examples:
    - text: The port site is dry.
      expect: [incision]
    - text: An incision was made.
      expect: []
  wound:
    terms: [wound, wounds, wnd, woud, wond, peri-wound]
    unless: [wound (class|protector|care (consult|nurse|clinic|team))]
    examples:
    - text: The wound is dry.
      expect: [wound]
  closure:
    terms: [(the|skin) closure, nylons, staple, staples, clips, sutures, stitches,
      steri-strips, dermabond, skin glue]
    examples:
    - text: Staples intact.
      expect: [closure]
  implant:
    terms: [$implant, peri-prosthetic, peri-graft, peri-implant, rods, screws, (the|femoral|tibial|locking|infected|to)
        (plate|miniplate)]
    unless: [(icd-9|icd-10|icd 9|icd 10|pus pocket|pocket of|a pocket|abscess pocket|to-left
        shunt|to-right shunt), (negative|positive) rods, (insulin|infusion|proton|breast|pca|pain|iv)
        pump, (assistive|compression|vac) device]
    examples:
    - text: Fluid around the mesh.
      expect: [implant]
  surgical_bed:
    terms: [(surgical|operative|resection|laminectomy|thyroid|gallbladder|tumor|tumour|prostatic)
        (bed|cavity|field), (anastomosis|anastomotic|anastamosis|anastamotic|vaginal
        cuff|cut surface|transection margin|operated level), (gallbladder|splenic|nephrectomy)
        fossa, (duodenal|appendiceal|rectal|bronchial|pancreatic) stump]
    examples:
    - text: Fluid by the anastomosis.
      expect: [surgical_bed]
  drain:
    terms: [(jp|jackson-pratt|blake|hemovac|penrose|redivac|pigtail|chest tube|drains),
      drain]
    unless: [(to|will|would|and|not) drain]
    examples:
    - text: JP serous.
      expect: [drain]
  operative_note:
    description: Wording that shows that the note describes an operation as it happens.
    internal: 'true'
    terms: [(prepped and draped|draped in|prepped in|estimated blood loss|ebl|wound
        class|counts (were|) correct), (pre-op|pre-operative) (diagnosis|diagnoses|dx),
      (operative|op|operation) (note|report|summary|findings), (in theatre|on (entry|entering|opening
        the)|surgical situs|under (ga|general (anesthesia|anaesthesia|anaesthetic))),
      (during|at) (the|) (dissection|surgical exploration|exploration|laparotomy|laparoscopy|thoracotomy),
      (emergency|urgent|diagnostic|exploratory) (laparoscopy|laparotomy|exploration)
        (showed|revealed|found|disclosed), (during (the|) (surgery|operation)|(exploration|explored)
        for|simultaneous drainage), $incision ..4 (made|performed|created)]
    examples:
    - text: The abdomen was prepped and draped.
      expect: [operative_note]
  imaging:
    internal: 'true'
    terms: ['(exam|examination|study|technique) (:|) (ct|mri|us|ultrasound)', (with|without|iv|oral)
        contrast, (ct|mri|us) (a/p|abdomen|pelvis)]
    examples:
    - text: CT abdomen.
      expect: [imaging]
  reoperation:
    description: Shows that an operation came before whatever the note describes.
    terms: [(re-laparotomy|re-laparoscopy|re-exploration|re-explored|re-look|re-operation|re-opening|take-back|re-opened|re-entered|re-incised),
      (old|previous|prior|original|existing|recent) ..1 ($incision|portals|wound|suture
        line|staple line), (back|return|returned|returns) to (the|) (or|theatre|theater|operating
        room), (pod|$post_op day|$post_op course|$post_op period|re-admitted|re-admission),
      (days|week|weeks|month|months|years) (after|post|following|status post|s/p|out
        from), (days|weeks|months) from, (after|following) (this|that|his|her) (operation|surgery),
      day $digit (after|post|following|status post|s/p|from)]
    unless: [prior to ..1 ($incision|wound), (days|weeks|months) from (now|today)]
    examples:
    - text: Taken back to the OR.
      expect: [reoperation]
  erythema:
    terms: [(erythema|erythematous|erythmea|erythem|eyrthema|redness|red|redder|reddened|inflamed|angry)]
    unless: [red (blood|cell|cells|rubber|flags|granulation|reflex|meat), (beefy|dark)
        red, bright red blood]
    examples:
    - text: The site is red.
      expect: [erythema]
  warmth:
    terms: [warmth, warmer, hot, warm to (the|) touch, (red|erythematous|tender|pink)
        (and|) warm, '(,|and) warm (,|and)']
    examples:
    - text: Increased warmth.
      expect: [warmth]
  swelling:
    terms: [swelling, swollen, boggy]
    examples:
    - text: Local swelling.
      expect: [swelling]
  induration:
    terms: [(induration|indurated|induraton|fluctuance|fluctuant|fluctuence|fluctuation)]
    examples:
    - text: Indurated edges.
      expect: [induration]
  tenderness:
    terms: [tenderness, tender, ttp, throbbing]
    examples:
    - text: Tender to touch.
      expect: [tenderness]
  fever:
    terms: [(fever|fevers|febrile|pyrexia|pyrexial|rigors|chills), '(t|tm|tmax|temp|temperature)
        (of|to|:|) (38|39|40|101|102|103|104)']
    examples:
    - text: Tmax 38.9
      expect: [fever]
  dehiscence:
    terms: [(dehiscence|dehisced|dehisence|dehiscense|gaping|evisceration), wound
        (breakdown|separation), broken down]
    examples:
    - text: Fascial dehiscence.
      expect: [dehiscence]
  odor:
    terms: [(malodor|malodorous|malodour|malodourous|foul|smelly|offensive|fetid|putrid)]
    examples:
    - text: Foul smell.
      expect: [odor]
  drainage:
    terms: [(drainage|drainge|draining|exudate|oozing|weeping|discharging|sinus tract)]
    examples:
    - text: Serous drainage.
      expect: [drainage]
  pus:
    terms: [(pus|puss|purulence|purulent|purulant|purulance|prulent|purlent|puralent|purulent
        $fluid|suppuration), (sero-purulent|fibrino-purulent|sanguino-purulent|hemopurulent|haemopurulent|suppurating|suppurative),
      $pus_consistency ..2 $pus_colour ..2 $fluid, $pus_colour ..1 $pus_consistency
        ..2 $fluid, $fluid ..3 $pus_consistency ..2 $pus_colour, $fluid ..3 $pus_colour
        ..2 $pus_consistency, creamy $fluid]
    examples:
    - text: Thick, yellow drainage.
      expect: [pus]
    - text: Thin yellow drainage.
      expect: []
  turbid_fluid:
    terms: [(cloudy|murky|turbid|foul|foul-smelling|offensive|malodorous|dishwater|green|greenish)
        ..2 $fluid]
    examples:
    - text: Cloudy foul fluid.
      expect: [turbid_fluid]
  abscess:
    terms: [$abscess, phlegmon]
    unless: [(stitch|suture|sterile) $abscess]
    examples:
    - text: A pelvic abcess.
      expect: [abscess]
  collection:
    terms: [collection, collections, seroma, hematoma, haematoma, biloma, lymphocele,
      urinoma]
    unless: [(urine|specimen|data|blood|sputum) collection]
    examples:
    - text: A fluid collection.
      expect: [collection]
  leak:
    terms: [(anastomotic|anastamotic|staple line|stump|bile) (leak|leakage|dehiscence|breakdown|blow-out|disruption)]
    examples:
    - text: Anastomotic leak.
      expect: [leak]
  specimen:
    internal: 'true'
    terms: [(aspirate|aspirated|aspiration of|swab|swabs|tap|taps|punctured|csf|cerebrospinal
        fluid|sonication|joint fluid|specimens|(joint|intra-op|intra-operative|deep|fluid|or)
        cultures|tissue (culture|cultures)|synovial fluid|drain fluid)]
    examples:
    - text: Swab sent.
      expect: [specimen]
  culture:
    terms: [(culture|cultures|cultured|culturing|cx|cxs|gram stain|c&s|mc&s)]
    examples:
    - text: Culture sent.
      expect: [culture]
  growth:
    internal: 'true'
    terms: [(grew|growing|grows|grown|isolated|yielded|positive for|identified|recovered|found
        to contain)]
    examples:
    - text: It grew MRSA.
      expect: [growth]
  blood_culture:
    internal: 'true'
    terms: [blood (culture|cultures|cx), bcx, bacteremia, bacteraemia, bottles]
    examples:
    - text: Blood cultures sent.
      expect: [blood_culture]
  organism:
    terms: [(mrsa|mssa|vre|esbl|gpc|gpcs|gnr|gnrs|staph|strep|anaerobes|polymicrobial|gram
        (positive|negative) (cocci|rods)), (staphylococc|streptococc|enterococc|enterobacter|pseudomon|klebsiell|bacteroides|mycobacteri|clostridium)*,
      (proteus|serratia|candida|acinetobacter|citrobacter|morganella|cutibacterium|corynebacterium|aspergillus),
      (escherichia|listeria|nocardia|propionibacterium|finegoldia|mycoplasma|salmonella|haemophilus|prevotella),
      (fusobacterium|actinomyces|pasteurella|stenotrophomonas|burkholderia|aeromonas|peptostreptococcus|coliforms),
      (e|s|p|c|b|k) (.|) (coli|aureus|epidermidis|acnes|faecalis|faecium|aeruginosa|fragilis|cloacae|albicans)]
    unless: [clostridium difficile, (mrsa|mssa|vre) (screen|swab|nares|pcr|colonization|colonisation|carrier|coverage)]
    examples:
    - text: Grew S. aureus.
      expect: [organism]
  antibiotic:
    terms: [(antibiotic|antibiotics|abx|antimicrobial|antimicrobials|vanc|vanco|zosyn|tazocin|pip-tazo|unasyn|augmentin),
      (keflex|ancef|bactrim|septra|tmp-smx|co-trimoxazole|co-amox|co-amoxiclav|flagyl|metronidazole|linezolid),
      (cipro|levaquin|doxy|clinda|fluclox|rocephin|trimethoprim|rifampin|rifampicin|teicoplanin|gentamicin),
      (cef|ceph)(alexin|azolin|adroxil|triaxone|epime|uroxime|dinir|tazidime|oxitin|podoxime|taroline|aclor),
      '*(cillin|floxacin|mycin|cycline|penem)']
    unless: [antibiotic (ointment|cream|irrigation|solution|prophylaxis), (prophylactic|pre-op|peri-operative)
        (antibiotics|abx)]
    examples:
    - text: Started flucloxacillin.
      expect: [antibiotic]
  started:
    internal: 'true'
    terms: [(start|started|starting|begin|began|begun|commence|commenced|commencing|prescribe|prescribed|initiated),
      (rx|sent in|called in|course of|received|weeks of|days of|treat|treating|treated|placed
        on|put on|switched to|given|gave|x5d|x7d|x10d), (x|for) (5|7|10|14|five|seven|ten|a|one|two)
        (d|days|week|weeks)]
    examples:
    - text: Started cephalexin.
      expect: [started]
  wound_opened:
    terms: [(opened|laid open|unroofed|lanced|packed|wicked|probed open), (staples|clips|sutures)
        ..2 (removed|out) ..3 (bedside|drain|express*|releas*)]
    examples:
    - text: Opened at the bedside.
      expect: [wound_opened]
  washout:
    terms: [(wash-out|wash-outs|washed out|debridement|debrided|debridment|dair|i&d|i
        & d|lavage|explant|explantation), (incision|irrigation) (and|&) (drainage|debridement),
      (percutaneous|ir|ct-guided|image-guided) (drain|drainage)]
    examples:
    - text: Taken for washout.
      expect: [washout]
  ssi_diagnosis:
    description: Says by itself that an operation's site is infected.
    terms: [$surgical (site|wound|incision|bed) ($infection|$abscess|$cellulitis),
      (incisional|incision|incison|incision site|peri-incisional|port site|trocar
        site) ($infection|$abscess|$cellulitis), (sternal|sternotomy|laparotomy|stump|cuff|vault|harvest
        site|pocket) (wound|) ($infection|$abscess|$cellulitis), (superficial|deep|incisional|organ
        space|organ/space|wound|$post_op) (ssi|ssis), (organ space|organ/space) $infection,
      $post_op ..3 (wound|incision|site|spinal|joint|intra-abdominal|abdominal|pelvic|deep|superficial)
        $infection, $post_op ..2 ($abscess|mediastinitis|peritonitis|meningitis|endometritis|empyema|discitis|endophthalmitis),
      $infection (following|after) (a|) (procedure|surgery), (dswi|sswi|pji|fracture-related
        infection|parietal suppuration|wound suppuration), (amputation|excision|donor|extraction|graft|repair)
        site ($infection|$abscess|$cellulitis), $infection (of|at|in|involving|around)
        (the|his|her|a|) ..2 ($implant|surgical site), (prosthetic|peri-prosthetic)
        (joint|hip|knee|shoulder|valve|graft|mesh|) ($infection|endocarditis), (septic
        arthritis|endocarditis) (of|in|on) (a|the|his|her) prosthetic, $implant $infection,
      $infected ..4 $implant, $infected (non-union|nonunion|fusion|repair|anastomosis),
      sepsis (of|at|in) the ..2 (wound|$incision), $infected ..2 ($incision|surgical
        (wound|site)|sternotomy|stump)]
    examples:
    - text: Superficial surgical site infection.
      expect: [ssi_diagnosis]
    - text: Infected hernia mesh.
      expect: [ssi_diagnosis]
  ssi_abbreviation:
    terms: [ssi, ssis]
    examples:
    - text: Treating an SSI.
      expect: [ssi_abbreviation]
  infected_wound:
    terms: [(wound|wnd|woud|wond) ($infection|$abscess|$cellulitis), $infected ..2
        (wound|wounds)]
    examples:
    - text: Wound infxn.
      expect: [infected_wound]
  infection:
    terms: [$infection, $infected]
    unless: [(infection (control|prevention|preventionist|screen|markers|disease)|septic
        (shock|screen|work-up|emboli)), sepsis, (becomes|become|be|is|was|looks|not|appears|became|appearing)
        septic]
    examples:
    - text: It looks infected.
      expect: [infection]
  cellulitis:
    terms: [$cellulitis, necroti(z|s)ing (fasciitis|soft tissue infection)]
    examples:
    - text: Spreading cellulitis.
      expect: [cellulitis]
  organ_infection:
    description: An infection of an organ or space, which is an SSI when it follows
      an operation there.
    terms: [(peritonitis|mediastinitis|endometritis|endomyometritis|empyema|meningitis|ventriculitis|endophthalmitis),
      (keratitis|hypopyon|aortitis|arteritis|pyarthrosis|pyometra|cerebritis|chondritis|perichondritis),
      (osteomyelitis|discitis|diskitis|spondylodiscitis|osteitis|endocarditis|septic
        (arthritis|joint|knee|hip)), (intra-abdominal|abdominal|pelvic|intracranial|joint|bone|deep
        space|csf|cns|pleural|intra-ocular) $infection]
    unless: [(chemical|aseptic|viral|cryptococcal|spontaneous bacterial|native valve|carcinomatous)
        (meningitis|peritonitis|endocarditis)]
    examples:
    - text: Mediastinitis.
      expect: [organ_infection]
  organ_space_term:
    internal: 'true'
    terms: [organ space, organ/space, tkr, thr, peri-prosthetic, aortic (graft|endograft),
      pji, dswi, deep sternal, shunt, (prosthetic|peri-prosthetic) (joint|hip|knee|valve),
      tka, tha]
    examples:
    - text: Organ/space SSI.
      expect: [organ_space_term]
  deep_qualifier:
    internal: 'true'
    terms: [(deep|deeper|systemic|organ space|organ/space|other) ..2 ($infection|ssi)]
    examples:
    - text: No deep infection.
      expect: [deep_qualifier]
  stitch_abscess:
    terms: [(stitch|suture) ($abscess|granuloma|reaction|sinus), spitting (suture|stitch),
      pin (site|track|tract)]
    examples:
    - text: A stitch abscess.
      expect: [stitch_abscess]
  pneumonia:
    terms: [(pneumonia|pneumonitis|pna|vap|hap|bronchitis|tracheobronchitis|consolidation|lrti|purulent
        sputum|productive cough), (chest|lung|respiratory|respiratory tract|pulmonary)
        $infection]
    examples:
    - text: Treated for pneumonia.
      expect: [pneumonia]
  urinary_infection:
    terms: [(uti|cauti|urosepsis|pyelonephritis|cystitis|pyuria|pyonephrosis), (urine|urinary|urinary
        tract) $infection]
    examples:
    - text: E. coli UTI.
      expect: [urinary_infection]
  other_site:
    description: Where pus or an organism can come from, other than a wound.
    internal: 'true'
    terms: [(lung|lungs|sputum|tracheal aspirate|ett|bal|secretions|phlegm|cough|coughing|trach|tracheostomy|throat|nose|ear|ears),
      (urine|urinary|urinalysis|ua|foley|urostomy|urethra|urethral|nephrostomy|stool|diarrhea|diarrhoea|eye|conjunctiva)]
    unless: [urinary retention]
    examples:
    - text: Purulent sputum.
      expect: [other_site]
  line_infection:
    terms: [(clabsi|crbsi|phlebitis|thrombophlebitis|cannula|picc|central line|cvc|arterial
        line|peripheral iv|piv), (iv|intravenous|line|catheter|injection|venipuncture|exit|peg|g-tube|drip|infusion)
        (site|sites|infection|sepsis)]
    unless: [(via|through|need|place|by) (a|the|) picc, (from|through) the cannula]
    examples:
    - text: Red IV site.
      expect: [line_infection]
  other_infection:
    terms: [(c|clostridium|clostridioides) (.|) (diff|difficile), (colitis|gastroenteritis|sinusitis|otitis|pharyngitis|tonsillitis|mastitis|parotitis|conjunctivitis|thrush),
      (covid|sars-cov-2|rsv|norovirus|virus|influenza|cmv|hiv|hpv|viral|yeast|herpes|zoster|shingles|dengue|hepatitis|opportunistic|pylori|uri),
      (ear|sinus|throat|dental|tooth|bladder|kidney|nail|vaginal|eye|bloodstream)
        $infection, (cytomegalovirus|ebv|bk virus|stye|chalazion|blepharitis|preseptal|cryptococcal|pneumocystis|disseminated|candidal|fungal
        skin|tinea|campylobacter|hidradenitis|furuncle|carbuncle|prostatitis|sialadenitis|stensen*|vulval|vulvar|vaginitis|boil|boils|folliculitis|paronychia|impetigo|candidiasis|intertrigo|epididymitis)]
    examples:
    - text: C. diff colitis.
      expect: [other_infection]
  other_wound:
    description: A wound or a site that no surgeon made.
    terms: [(ulcer|ulcers|ulceration|decubitus|bedsore|pressure (injury|sore|wound)|diabetic
        foot|sacral wound|sacrum), (laceration|lacerations|abrasion|abrasions|bite|bites|bit|bitten|scratch|burn|burns|splinter|skin
        tear), (traumatic|puncture|gunshot|stab|blast|crush|chronic|heel|venous) (wound|wounds),
      (graze|grazes|blister|insect|plantar|metatarsal head|road rash|degloving|tattoo|piercing|ingrown|sebaceous|epidermoid|pilonidal
        (abscess|cyst)|injection drug), (tooth|teeth|gum|gums|periapical|dental|tonsil|tonsils|tonsillar|peritonsillar|nasal
        discharge|nares|rhinorrhea), (axillary abscess|armpit|thorn|nail bed|toenail|molar|lactational|perianal|perirectal|ischiorectal|bartholin*|gluteal|buttock|antecubital|unrelated)]
    unless: [tonsillar (fossa|fossae|bed), (a|little|wee) bit, bit (worse|better|more|less|of|sore|red),
      (non-healing|peptic|duodenal|gastric|marginal) ulcer]
    examples:
    - text: A sacral pressure ulcer.
      expect: [other_wound]
  source_disease:
    description: A disease that gives rise to pus and abscesses without any operation.
    terms: [(appendicitis|diverticulitis|cholecystitis|pancreatitis|cholangitis|tenosynovitis|bursitis|mastoiditis|ethmoiditis),
      (pelvic inflammatory disease|pid|mycotic aneurysm|crohn|crohn's|ludwig*|fournier*|perforated|perforation|ivdu|tuberculosis)]
    examples:
    - text: Acute appendicitis.
      expect: [source_disease]
  other_cause:
    description: A cause of redness or swelling that is not an infection.
    terms: [(dermatitis|allergic|allergy to|reactive|irritation|gout|radiation|ecchymosis|bruising|fat
        necrosis|pyoderma)]
    examples:
    - text: Contact dermatitis.
      expect: [other_cause]
  other_ssi:
    description: What else "SSI" stands for, sliding scale insulin and Supplemental
      Security Income.
    internal: 'true'
    terms: [(insulin|lantus|glargine|lispro|aspart|humalog|novolog|nph|metformin|glucose|glucoses|sugars|glycemic|a1c),
      (sliding|accu-chek*|accucheck*|fingerstick*|qac|achs|ac/hs|units|dm|dm2|t2dm|diabetes|hyperglycemia|bg|fsbg),
      (income|benefits|disability|ssdi|medicaid|snap|social security|food stamps),
      (low|medium|moderate|high) (dose|) ssi, (on|continue|cont|resume|start|hold|receives|gets|applied
        for|apply for|+) ssi, ssi (coverage|check|q6h|q6|q4h|prn|payment*|application|protocol)]
    examples:
    - text: Lantus plus SSI.
      expect: [other_ssi]
  primary_source:
    description: Says that an infection came before the operation, or from a disease.
    internal: 'true'
    terms: [(present on admission|poa|on admission|pre-existing|pre-op|pre-operative|pre-operatively|spontaneous|primary
        source), (original|index|presenting|underlying|initial) ($infection|$abscess),
      (found|seen|noted|encountered|identified|present|drained|discovered) (at|during)
        ..2 (surgery|operation|laparotomy), (found|seen|noted|encountered|identified|present|drained|discovered)
        (intra-op|intra-operatively|at laparoscopy), (at the time of (surgery|operation)|patos|hinchey|community-acquired|hematogenous|parapneumonic|native),
      (perforated|ruptured|gangrenous|complicated|perf|perf'd) ..1 (appendicitis|appendix|diverticulitis|gallbladder),
      (diverticular|appendiceal|peri-appendiceal|tubo-ovarian|amebic|odontogenic|crohn's)
        ($abscess|phlegmon), (fournier|fournier's|presented with which|he presented
        with|she presented with)]
    unless: [pre-op (diagnosis|diagnoses|dx), pre-operative (diagnosis|diagnoses|dx)]
    examples:
    - text: Pus found at laparotomy.
      expect: [primary_source]
  first_operation:
    internal: 'true'
    terms: [(no|without|denies|never had) (any|) (prior|previous|past|earlier) ..2
        (surgery|surgeries|operations|procedures), never (been|had|undergone|previously)
        ..3 (operated|surgery|operation|operations), (never operated|surgically naive|virgin
        abdomen|first (surgery|operation)|no (operations|surgery) before), (no surgical
        history|no history of surgery|was (his|her) first)]
    examples:
    - text: No prior abdominal surgery.
      expect: ['first_operation:any']
  reason_for:
    internal: 'true'
    terms: [(for|due to|because of|secondary to|2/2|failure of), to (treat|drain|evacuate|control|decompress),
      drainage of]
    examples:
    - text: Colectomy for cancer.
      expect: [reason_for]
  contrast:
    internal: 'true'
    terms: [but, however]
    examples:
    - text: Well but sore.
      expect: [contrast]
  needing_operation:
    internal: 'true'
    terms: [(requiring|required|necessitating|necessitated|needing|treated (by|with))
        ..4 (surgery|replacement|resection)]
    examples:
    - text: Endocarditis requiring valve replacement.
      expect: [needing_operation]
  new_event:
    description: Wording that introduces something that happened afterwards.
    internal: 'true'
    terms: [(c/b|complicated by|complicating|complication of|developed|develops|developing|followed
        by|subsequently|new|now), (re-admitted|re-admission|returns|returned|re-presents|re-presented|presents|presenting|recurrent|residual),
      (became|become|since|then|found to have|shows|showed|demonstrates|revealed|reveals|occurred|ensued|marked
        by)]
    examples:
    - text: Course c/b ileus.
      expect: [new_event]
  present_time:
    internal: 'true'
    terms: [(now|today|tonight|currently|presents|returns|recently|again|new|this
        (week|morning|admission))]
    examples:
    - text: Seen today.
      expect: [present_time]
  other_event:
    internal: 'true'
    terms: [(discharged|discharge|went home|removed|pulled|extubated|last seen|follow-up|appointment|until|through|born)]
    unless: [(purulent|wound|yellow|green|thick) discharge]
    examples:
    - text: Discharged on POD 4.
      expect: [other_event]
  past_time:
    internal: 'true'
    terms: [(in|since|of) (19|200|201|202)*, (years ago|years earlier|years previously|that
        year|at that time|at the time|originally|as a child|at age|amputee)]
    unless: [at the time of]
    examples:
    - text: Back in 2014.
      expect: [past_time]
  past_tense:
    internal: 'true'
    terms: [was, were, became, had, c/b, complicated by, required, needed]
    examples:
    - text: It became sore.
      expect: [past_tense]
  counselling:
    internal: 'true'
    terms: [(counselled|counseled|booklet|leaflet|handout|information sheet|discharge
        sheet|pre-op (visit|class|teaching)), (wants|wishes|wish|agrees|elects|keen|happy|would
        like) to (proceed|go ahead), (before|ahead of|prior to|after) your]
    examples:
    - text: She wishes to proceed.
      expect: [counselling]
  settled:
    internal: 'true'
    terms: [(healed|complete healing|resolved|cured|eradicated|settled|cleared|recovered|recalls|no
        recurrence|well since|no problems)]
    examples:
    - text: It healed completely.
      expect: [settled]
  unlikely:
    internal: 'true'
    terms: [unlikely, doubt, doubtful, improbable, less likely]
    unless: [(not|no|little|in) (unlikely|doubt|improbable)]
    examples:
    - text: This is unlikely.
      expect: [unlikely]
  own_worry:
    internal: 'true'
    terms: [(patient|pt|he|she|$relative) (is|was|called|rang|) (worried|concerned|afraid|anxious|thinks|fears|wonders|asks)]
    examples:
    - text: She is worried.
      expect: [own_worry]
  dismissed:
    description: Dismisses a suspicion without naming it again.
    internal: 'true'
    terms: [(this|it|that|both|these|which) (is|was|are|were|has been|have been) (now|since|)
        (excluded|ruled out|disproved), (exclude|excludes|excluded|rule out|rules
        out|ruled out) (both|this|it|these|that), work-up ..5 negative]
    unless: [(not|cannot|to) (exclude|rule out) (both|this|it|these|that)]
    examples:
    - text: This is now excluded.
      expect: ['dismissed:any']
  sequence:
    internal: 'true'
    terms: [after, following, post, s/p, status post, complicating, complication of,
      since]
    examples:
    - text: After a colectomy.
      expect: [sequence]
cues:
  absent:
    terms: [(no|without|w/o|w/out|wo|sans|minus|nil|neither|zero|absence of|lack of|lacks|lacking|free
        of|free from|devoid of), (denies|denied|deny|denying|negative for|neg for|-ve
        for|clear of|unremarkable for|none of|nothing to), (at no (time|point|stage)|never
        any|not any|nothing (suggesting|suggestive|concerning|that)), (ruled out|ruled
        out for|rules out|excludes|excluded (a|an|any)|(have|has|had|we|which|and)
        excluded), (clear for|screened negative for|tested negative for|shows none
        of|no longer has|stopped having), (argues|argue|arguing|evidence|speaks|goes)
        against, (resolution of|resolved with no|rather than|instead of|as opposed
        to|not consistent with|inconsistent with), (fails|failed) to (show|reveal|demonstrate|identify|detect|find|grow|yield),
      (low|little|minimal) (clinical|index of|) (suspicion|concern) (for|of), (pertinent|relevant|significant|important)
        negatives, '(negatives|absent|not present|not seen|not found|negative) (findings|symptoms|signs|):',
      (excluding|ruling out|refuting|thereby excluding|spared|escaped|avoided|unaccompanied
        by|uncomplicated by), nothing ..6 (points to|pointing to|suggests|suggested|indicates|indicated|supports|to
        suggest|resembling)]
    unless: [(without|before|after|needs|need|of|for|worth) (excluding|ruling out),
      ruled out (on|by|at|with|after|in|and|so|but|before|today|yesterday), 'without
        (antibiotics|abx|treatment|drainage|surgery|source control) (,|) (the|his|her|this)']
    regex: [s̄]
    sets: negated
    clears: uncertain
    examples:
    - text: No erythema, warmth, or drainage from the wound.
      target: drainage
      expect: [negated]
    - text: No fever, the wound is infected.
      target: infected
      expect: []
    - text: No fever, purulent drainage from the lower wound.
      target: purulent drainage
      expect: []
    - text: No findings to suggest an abscess.
      target: abscess
      expect: [negated]
    - text: 'Denies:

        - nausea

        - chills

        Reports:

        - pain'
      target: chills
      expect: [negated]
    - text: 'Denies:

        - nausea

        Reports:

        - pain'
      target: pain
      expect: []
  not_found:
    terms: [$not (really|yet|ever|currently|clearly|) (show|reveal|demonstrate|suggest|indicate|identif|detect|support)*,
      $not (really|yet|ever|currently|) (have|has|had|having|see|seeing|seen|find|found|notice|noticed|note|noted),
      $not (really|yet|ever|currently|) (develop|experienc|report|complain|endors|exhibit|appreciat|observ|encounter)*,
      $not (really|currently|) (think|believe|feel|felt|thought|suspect|consider|appear|seem|look|represent|meet)*,
      $not (currently|) (concern|worri|worrisome|suspicious|typical|convinc|associated|accompanied|complicated)*,
      $not (been|be) (any|a|an), $not (grow|grown|yield|contain|express|require any|involve)*,
      (nor|neither) (is|was|are|were|has|have|did|does|do), (unable to|could not|cannot)
        (express|elicit|appreciate|find|identify|see|detect|palpate)]
    unless: [$not (feel|feeling|look|looking|seem) (well|good|right|great|better)]
    sets: negated
    clears: uncertain
    examples:
    - text: CT did not show a leak or an abscess.
      target: abscess
      expect: [negated]
    - text: I do not think there is any wound infection.
      target: wound infection
      expect: [negated]
  not:
    terms: [$not (a|an|the|due to|from|become|been|yet|)]
    unless: [$not (treat|feeling|eating|sleeping|doing|taking|getting|drain|improv|resolv|respond|heal|clear|control|tolerat|open|cover|chang|better|worse)*]
    sets: negated
    clears: uncertain
    scope: phrase
    reach: '2'
    examples:
    - text: The wound is not red, warm or tender.
      target: tender
      expect: [negated]
    - text: Antibiotics did not clear the wound infection.
      target: wound infection
      expect: []
  minus:
    terms: [(-), (neg), -ve, ⊖, ', 0', neg, negative, non, absent, none, ø, ∅]
    unless: [(gram|coagulase|coag|culture|hiv|node|rh|mrsa|vre|smear|swab) (negative|neg|-ve),
      negative pressure, non-(healing|productive|specific|compliant|operative)]
    regex: ['-(?:(?<=[a-z,;:] -)(?=[a-z]{3})|(?<!\w-)(?=[a-z][^\n]{1,50}[ ,]\+[a-z]))']
    sets: negated
    scope: phrase
    reach: '1'
    examples:
    - text: (-) fever, (+) pus
      target: fever
      expect: [negated]
    - text: (-) fever, (+) pus
      target: pus
      expect: []
    - text: +erythema, -drainage
      target: drainage
      expect: [negated]
    - text: Gram negative infection of the wound
      target: infection
      expect: []
  absent_after:
    terms: [(is|are|was|were|been|remains|remained|both|all|now) (absent|denied|lacking|gone),
      (is|are|was|were|been|now|both|all|reliably|confidently|effectively|essentially|thus|therefore|subsequently|later)
        $excluded, (has|have|had|is|are|was|were) (now|since|fully|completely|all|)
        (resolved|disappeared|subsided|ceased|cleared), $not (been|currently|clinically|definitely|)
        $found, (did|has|have|had) not (occur|occurred|recur|recurred|materialize|materialise|eventuate),
      never (occurred|recurred|materialized|materialised), (could not|cannot|can't|couldn't)
        be $found, (was|were) (looked for|sought|checked for|searched for|tested for)
        (and|but) (not|none) $found, $not (been|) (an issue|a problem|a concern|a
        feature|in evidence|the (cause|problem|issue|diagnosis|culprit)), (is|are|was|were)
        (no longer|not) there, (has|have) (stopped|settled|dried up), (proved|turned
        out|was|were) (to be|) unfounded]
    unless: [$not (been|) $found (any|a|an|evidence|signs), (is|was|been|now|later)
        $excluded (for|a|an|any), (once|until|when) ..5 (resolved|disappeared|subsided|cleared|gone|eradicated|excluded|ruled
        out)]
    sets: negated
    clears: uncertain
    direction: backward
    examples:
    - text: Erythema, warmth and drainage are absent.
      target: Erythema
      expect: [negated]
    - text: Pus is present and crepitus is absent.
      target: Pus
      expect: []
    - text: An abscess was not identified on CT.
      target: abscess
      expect: [negated]
  absent_at_end:
    terms: [(negative|neg|-ve|ve|absent|denied|nil|none|none seen|none noted|resolved|excluded|ruled
        out|free|(-)), $not (develop|developed|appear|appeared|arise|form|formed),
      (negative|neg|absent|denied|resolved|excluded|ruled out) (today|so far|to date|x2|x3|clinically|again|now),
      (no growth|ngtd)]
    unless: [(gram|coagulase|coag|culture|cultures|cx) (negative|neg|ve), (not|partially|partly|mostly|nearly)
        resolved, (once|until|when) ..5 (resolved|excluded|ruled out|negative)]
    at: end
    sets: negated
    clears: uncertain
    direction: backward
    examples:
    - text: 'MRSA: admission screen negative.'
      target: MRSA
      expect: [negated]
    - text: Ileus, resolved.
      target: Ileus
      expect: [negated]
    - text: Pelvic abscess, blood cultures negative.
      target: abscess
      expect: []
  excluded_by:
    terms: [(ruled out|excluded|absent|denied|negative) (on|by|at|with|after|in|during|throughout)]
    unless: [(be|not|not been|yet been|never|fully|entirely|completely) (ruled out|excluded),
      (gram|culture|coagulase) negative]
    sets: negated
    clears: uncertain
    direction: backward
    scope: phrase
    reach: '3'
    examples:
    - text: Abscess ruled out on CT.
      target: Abscess
      expect: [negated]
  answered_no:
    terms: ['(:|?|-|=|..|>|\|) (no|n|none|nil|never|false|denies|denied|neg|negative|absent|not
        present|-|(-)|no growth)', '(:|?|-|=) (no|none) (signs|evidence|concerns|noted|seen|reported|observed|today|present|identified)',
      (no|n), ': n/a', '(:|?|-|=) (patient|pt) (denies|denied|says no|states no)',
      '? (a|ans|answer|response|patient|pt): (no|none|denies|never)', '(:|?|-|=) (not
        (seen|noted|observed|identified|detected|found|reported|evident|suspected)|ruled
        out|excluded)']
    regex: [':(?<=[a-z]:) 0(?![\d.:/])']
    unless: ['(:|?|-|=|) (no|n) ($empty_box|$ticked_box) (yes|y)']
    at: end
    sets: negated
    clears: uncertain
    direction: backward
    examples:
    - text: 'Swelling: No [ ] Yes [x]'
      target: Swelling
      expect: []
    - text: 'Wound infection: No

        Seroma: Yes'
      target: Wound infection
      expect: [negated]
    - text: 'Dehiscence: No Seroma: Yes'
      target: Seroma
      expect: []
    - text: Any redness or drainage? No
      target: redness
      expect: [negated]
    - text: 'Purulent drainage: no odor'
      target: Purulent drainage
      expect: []
  ticked_no:
    terms: [$empty_box (yes|y|present) $ticked_box (no|n|absent), $ticked_box (no|n|absent)
        $empty_box (yes|y|present), (yes|y|present) $empty_box (no|n|absent) $ticked_box,
      (no|n|absent) $ticked_box (yes|y|present) $empty_box]
    sets: negated
    stops: negated
    direction: backward
    examples:
    - text: Fever  [ ] Yes  [X] No
      target: Fever
      expect: [negated]
    - text: 'Fever: Yes ☐ No ☑'
      target: Fever
      expect: [negated]
  ticked_yes:
    terms: [$ticked_box (yes|y|present) $empty_box (no|n|absent), $empty_box (no|n|absent)
        $ticked_box (yes|y|present), (yes|y|present) $ticked_box (no|n|absent) $empty_box,
      (no|n|absent) $empty_box (yes|y|present) $ticked_box]
    examples:
    - text: 'Odor: ( ) no (x) yes'
      target: Odor
      expect: []
  unticked:
    terms: [$empty_box]
    sets: negated
    scope: sentence
    examples:
    - text: ☐ Abscess  ☑ Seroma
      target: Abscess
      expect: [negated]
    - text: ☐ Abscess  ☑ Seroma
      target: Seroma
      expect: []
  blank_before:
    regex: ['_(?<![\w]_)_{1,4}(?= [a-z])']
    sets: negated
    scope: phrase
    until: [_]
    examples:
    - text: _x_ Hematoma  ___ Cellulitis
      target: Cellulitis
      expect: [negated]
  unticked_after:
    terms: [$empty_box]
    at: end
    sets: negated
    direction: backward
    scope: phrase
    examples:
    - text: 'Seroma [x]

        Abscess [ ]'
      target: Abscess
      expect: [negated]
  ruled_out_around:
    terms: [(ruled|rules) ..4 out]
    sets: negated
    direction: between
    examples:
    - text: The scan ruled an abscess out.
      target: abscess
      expect: [negated]
  not_negation:
    terms: [(no|without) (significant|interval|appreciable|real|much|further|any|substantial|major|obvious|)
        (change|changes|improvement), (no|without) (significant|interval|appreciable|further|any|)
        (increase|decrease|reduction|progression|worsening), (no|without) ..1 (enlargement|growth|extension|expansion|spread|shrinkage|regression|deterioration)
        (of|in) the, (no|without) ..1 (alteration|let-up|reprieve|end|control|drop|decline|progress|problem|trouble)
        (of|in|with|to) the, $not ..1 free (of|from|yet), $not (yet|) (infection|pain|symptom|fever|disease)-free,
      (wrong|untrue|incorrect|false|not true|inaccurate|not correct|not the case)
        ..4 (no|not), (nobody|no one|no-one|none of us) ..2 (deny|denies|doubt|doubts|dispute|disputes|miss),
      $not (doubt|dispute|question|ignore|miss|overlook)*, (little|no|beyond|without
        a|without any) doubt, no (shortage|lack|absence|escaping|getting away from|disputing|longer
        any doubt), (no|without) (significant|complete|any|) (response|relief|resolution|benefit|difference|effect|better|worse),
      (no|without) (doubt|question|denying|mistaking|wonder|surprise|delay|difficulty|incident|success|hesitation),
      (at no (time|point|stage)|never|not once|not one|not a single|rarely|seldom|hardly
        ever) ..6 (free of|free from|without|clear of), $not ..2 (resolution|absence|clearance|eradication)
        of, $cannot be (denied|ignored|doubted|disputed|missed), (hardly|scarcely|far
        from|anything but|by no means) (free of|free from|without|clear of|absent|resolved|gone),
      no (one|body) (noticed|saw|told|mentioned|spotted|recognized|recognised|treated),
      no (stranger|sooner|less|fewer|surprise that|end to|luck|accident|coincidence|exaggeration),
      no (longer responding|matter|choice|option|alternative|sign of (improvement|resolution|settling)),
      no (antibiotics|abx|treatment|drainage procedure|intervention|surgery|need)
        (for|needed for|given for), no (other|further|clear|obvious|) (cause|explanation|reason)
        (for|of) (the|his|her|this), (not|non) (only|just|merely|simply|surprisingly|uncommon|to
        mention|limited to|to be limited to), $not (yet|entirely|completely|been|)
        (without|free of|free from|clear of|deny|denies|denying|absent|negative),
      $not (been|had|gone|) (a|one|a single) (day|night|week|time|visit|shift|dressing
        change) without, $not (yet|been|yet been|fully|completely|entirely|) (resolved|cleared|gone|eradicated|subsided|disappeared),
      (whether or not|if not|lack of (improvement|response)|absence of (improvement|response)),
      (incomplete|partial|slow|near|until|awaiting|for|ensure|confirm) resolution
        of, (with or without|with and without|w/ and w/o|without contrast|w/o contrast)]
    unless: [(change|changes) in (vision|hearing|appetite|weight|bowel|bladder|mental
        status|voice|taste|mood|sleep)]
    examples:
    - text: No change in the pelvic abscess.
      target: abscess
      expect: []
    - text: The incision is not without erythema.
      target: erythema
      expect: []
    - text: The cellulitis has not resolved.
      target: cellulitis
      expect: []
  possible:
    terms: [(possible|possibly|poss|prob|potential|potentially|probable|probably|likely|presumed|presumably|presumptive|questionable|perhaps|maybe),
      (suspect|suspected|suspecting|suspects|susp|query|queried|querying|equivocal|doubt|doubtful|apparent|putative|borderline),
      (concern|concerns|concerned|concerning|worry|worried|worrisome|worrying|suspicious|suspicion)
        (for|of|about|that), (concern|suspicion|worry) (is|remains|was|exists|raised|is
        raised) (for|of|that), (c/f|question of|question|possibility of|possibility
        that|suggestive of|suggesting|suggests|suggestion of), (may|might|could|can)
        (well|also|still|possibly|) (be|have|represent|reflect|indicate|suggest|mean|signify),
      (may|might|could) (be due to|be from|be caused by|be secondary to|relate to|be
        related to|or may not be|or may not have), (wonder|wondering|wondered|thinking)
        about, (some|clinical|high|strong|ongoing|my|our|with) (concern|suspicion),
      (rule out|r/o|ro|to exclude|to be sure there is no|favor|favour|favors|favours|favoring|favouring|favored
        to), (evaluate|evaluation|eval|assess|assessment|look|looking|check|work-up|investigate|screen|test|scan)
        for, $open_question (if|whether), (not|n't) (yet|entirely|at all|completely|)
        (sure|certain|clear|convinced|proven|established) (that|this|it|about), (not|hardly)
        (inconceivable|impossible|unlikely|implausible|unreasonable|out of the question)
        (that|to|for), (make sure|ensure|be sure|be certain|to confirm|to check) ..4
        (not|no|n't) (a|an|the|), (either|interpreted as either|raise(|s|d) the question
        of|raising the possibility|index of suspicion for), (thinks|thought|fears|feared|believes|worried|concerned|afraid|suspicious)
        (that|it|this|the|he|she|his|her|there), (looks|look|seems|sounds|appears)
        (as if|as though|like it (may|might|could)), (x-ray|xr|ct|mri|ultrasound|us|scan|imaging|aspirate|aspiration|tap|echo|tee)
        (ordered|requested|planned) for, (sent in|referred|referred in|sent|transferred)
        ..4 (as|as a|as an|with a query|with query), (whether|consider|considering|considered|equivocal
        for|indeterminate for|thought to (be|have|represent)), (empiric|empirical|empirically)
        (treatment|therapy|coverage|cover|antibiotics|abx|) for, (unlikely|less likely)
        (to be|to represent|to have|that|a|an)]
    unless: [(as (soon|much|far) as|if|when|where|whenever|not) possible, (on|at|in|to|from|of)
        either, (some|clinical|with) concern (about|regarding|over) (the|his|her),
      (is|was|are|were|be|being) considered (to|a|an|), (concern|concerns|concerned|worry|worried)
        about (the|his|her|this|their), (sent|transferred|referred) ..4 as (an|a)
        (emergency|inpatient|outpatient|urgent|routine), (may|might|could|can) be
        (discharged|removed|treated|managed|seen|drained|expressed|used|given|taken)]
    sets: uncertain
    examples:
    - text: The collection may represent an abscess.
      target: abscess
      expect: [uncertain]
    - text: Definite wound infection, possibly staph.
      target: wound infection
      expect: []
    - text: r/o abscess
      target: abscess
      expect: [uncertain]
  hedged:
    description: Leaves the whole sentence's diagnosis open.
    terms: [(unproven|not proven|unconfirmed|not (yet|) confirmed|not diagnostic|not
        (yet|) convinced|inconclusive), (on (my|our) mind|(thing|diagnosis|one) to
        (exclude|rule out)|until proven otherwise|working diagnosis), (cannot|can't)
        tell which, (sampling|time|culture|aspiration|imaging|ct) will tell]
    sets: uncertain
    direction: both
    scope: sentence
    examples:
    - text: Device infection is on my mind.
      target: Device infection
      expect: [uncertain]
  wants_excluded:
    terms: [(want|wants|wanted|need|needs|get|like|must have) ..5 (ruled out|excluded)]
    sets: uncertain
    clears: negated
    direction: between
    examples:
    - text: She wants an abscess ruled out first.
      target: abscess
      expect: [uncertain]
  differential:
    terms: [(possible|potential|likely) (causes|sources|explanations|etiologies|aetiologies),
      differential, differentials, ddx, d/dx, diff dx, considerations (include|are),
      possibilities (include|are)]
    unless: [(with|and|w/|manual|count) differential]
    sets: uncertain
    scope: sentence
    examples:
    - text: 'Differential diagnosis:

        - abscess

        - ileus'
      target: abscess
      expect: [uncertain]
  cannot_exclude:
    terms: [$cannot ..4 (exclude|rule out|r/o|discount|dismiss), $cannot (say|tell|state|claim|be
        sure|be certain|confirm|guarantee|promise) (that|if|whether|there is no),
      $cannot (say|state|be sure|be certain|confirm|guarantee|promise) ..4 (no|not|free
        of), $cannot (distinguish|differentiate|deny the possibility|ignore the possibility),
      (no|not a) (guarantee|proof|assurance|certainty) ..4 (no|not), $cannot (mean|prove|imply|establish|guarantee|show
        that) ..4 (no|not|absence of), no (way|means) (to|of) (know|knowing|tell|telling|say|exclude|excluding|rule
        out|ruling out), (nothing|no test|no scan|neither) ..3 (rules out|excludes|can
        exclude|can rule out), (would not|wouldn't) (be surprised|bet against|discount|dismiss),
      (never|not) (been|) (excluded|ruled out) (a|an|the), (have|has|had) not (yet|)
        (excluded|ruled out), (without being able to|not been able to) (exclude|rule
        out|distinguish|differentiate), (need|needs|needed|must|should|want|have|important)
        (to|) exclude]
    sets: uncertain
    clears: negated
    stops: negated
    examples:
    - text: The images do not allow us to exclude a leak.
      target: leak
      expect: [uncertain]
    - text: We cannot say that there is no infection.
      target: infection
      expect: [uncertain]
  cannot_rule_around:
    terms: [$cannot rule ..5 out, (to rule|must rule|should rule) ..5 out]
    sets: uncertain
    direction: between
    examples:
    - text: I cannot rule an abscess out.
      target: abscess
      expect: [uncertain]
  possible_after:
    terms: [(cannot|can't|couldn't|not|yet to|needs to|need to|must|should|has to|have
        to) ..2 (excluded|ruled out|discounted|dismissed|be r/o), to be $excluded,
      (by no means|far from|hardly|never|in no way) $excluded, (is|are|was|remains|remain|seems|appears)
        (also|still|now|very|quite|strongly|highly|) (suspected|possible), (is|are|was|remains|remain|seems|appears)
        (also|still|very|more|most|less|) (likely|probable|unlikely|doubtful), (is|are|remains|remain)
        (also|still|) (a|one|another|the|my|our) ($weighty|) (possibility|concern|consideration|worry),
      (is|are|was|remains) (being|also|still|) (considered|queried|questioned|favored|favoured|entertained|feared),
      (is|are|remains|also|still|high|stays) (on|in) (the|my|our|) (differential|ddx|list),
      (is|are) not (impossible|improbable|implausible|inconceivable|off the table|unlikely|out
        of the question|certain|confirmed|yet confirmed|proven), (may|might|could)
        be (present|developing|brewing|forming|the cause|responsible|to blame|starting),
      (should|must|has to|needs to) (also|) be (considered|suspected|entertained|kept
        in mind|borne in mind), (was|were|is|are) (initially|first|clinically|therefore|then|)
        (suspected|feared|presumed|postulated|hypothesized), (would|could|might) (also|)
        (explain|account for|fit), (now|) (is|seems|remains) the (likeliest|most likely|most
        probable|presumed|suspected|leading), (is|was|were|are|remains|has been) (raised|suggested|debated|in
        doubt|in play|on the table|a worry|the worry), (is|remains) (uncertain|unclear|unconfirmed|equivocal|questionable|in
        question)]
    unless: [(is|are|was|seems|appears) (also|very|more|most|) (likely|probable) (due|from|secondary|related|caused|to|a|an|the),
      (is|was) (also|) (suspected|possible|likely|considered) (to|that)]
    sets: uncertain
    direction: backward
    examples:
    - text: A leak has not been excluded.
      target: leak
      expect: [uncertain]
    - text: Cellulitis remains a possibility.
      target: Cellulitis
      expect: [uncertain]
    - text: The abscess is likely due to a leak.
      target: abscess
      expect: []
  possible_at_end:
    terms: [(suspected|possible|probable|likely|unlikely|questionable|queried|equivocal|uncertain|unclear|unsure|maybe),
      '(:|?|-) (query|queried|suspected|possible|probable|possibly|unsure|not sure|unknown|maybe|indeterminate|questionable|?)',
      '(:|?|-) (not excluded|cannot exclude|pending|under investigation|to be determined|tbd)',
      '?']
    unless: ['? (a|answer|yes|no|y|n|$empty_box|$ticked_box)', (as|if|when|where|whenever|not)
        possible, (cause|source|etiology|aetiology|organism) (unclear|uncertain)]
    at: end
    sets: uncertain
    direction: backward
    scope: phrase
    examples:
    - text: Mesh infection suspected.
      target: Mesh infection
      expect: [uncertain]
    - text: 'Deep SSI: suspected'
      target: Deep SSI
      expect: [uncertain]
  queried:
    regex: ['\?(?<![\w)]\?)']
    sets: uncertain
    scope: phrase
    reach: '4'
    examples:
    - text: 'Imp: ?wound infection'
      target: wound infection
      expect: [uncertain]
  versus:
    terms: [versus, vs, v/s]
    sets: uncertain
    direction: both
    scope: phrase
    reach: '5'
    examples:
    - text: Hematoma vs early infection.
      target: Hematoma
      expect: [uncertain]
  history_of:
    terms: [(history|hx|pmh|pmhx|psh|background) (of|significant for|is significant
        for|notable for|is notable for), (history|hx|pmh|pmhx|background) (includes|including|included|positive
        for|is positive for|remarkable for), (sequela of|sequelae of|residua of|residuals
        of|late effects of), (h/o|hx|pmh|pmhx|past history|medical history|surgical
        history|remote history|in the past|previously had), (recovered from|survivor
        of|successfully treated for|cured of), (years|decades|a year|long) (earlier|before|previously|prior),
      had been treated for, (recalls|remembers|recollects|once had|used to (have|get))]
    unless: [$duration_unit('|'s|) (history|hx|h/o) (of|), / (7|52|24) (history|hx|h/o)
        (of|), (recent|short|brief|acute|family|fam) (history|hx|h/o) (of|significant
        for|includes|), (history|hx) of (the|) (present|presenting|current)]
    until: [on (monday|tuesday|wednesday|thursday|friday|saturday|sunday), last week,
      developed, underwent, was (found|diagnosed|noted), sustained, experienced, suffered]
    sets: historical
    scope: sentence
    examples:
    - text: History of diabetes, gout and MRSA abscess.
      target: abscess
      expect: [historical]
    - text: History of diabetes, presents with pus.
      target: pus
      expect: []
    - text: A 2 day history of fever.
      target: fever
      expect: []
  former:
    terms: [prior, previous, previously, remote, former, past, old, childhood, distant,
      healed, earlier episode of]
    unless: [(prior to|(prior|previous) (day|night|note|visit|exam|examination|study|scan|ct|mri|imaging|week|dressing)),
      (year|years|yr|day|days|week|weeks|month|months) old, (the|extending|spreading|extends|spread|just|well)
        past, previously (noted|seen|described|identified|documented|drained|diagnosed|reported|marked),
      (is|are|has|have|was|well|fully|now|and) healed]
    sets: historical
    scope: phrase
    reach: '3'
    examples:
    - text: Prior mediastinitis, fully treated.
      target: mediastinitis
      expect: [historical]
    - text: Prior to discharge pus was seen.
      target: pus
      expect: []
  status_post:
    terms: [status post, s/p]
    until: [c/b, complicated, with, w/, for, of, developed, then, $digit]
    sets: historical
    scope: phrase
    reach: '4'
    examples:
    - text: Status post hysterectomy.
      target: hysterectomy
      expect: [historical]
    - text: s/p LAR c/b pelvic abscess
      target: abscess
      expect: []
    skips: [operation, implant, incision, washout, postoperative]
  long_ago:
    terms: ['(last year|years back|long ago|in the (sixties|seventies|eighties|nineties|70s|80s|90s)|,
        remote|(winters|summers|decades) ago|(that|the) (same|next|following) year|dates
        from|decade ago|many moons ago|years previously|in the (distant|remote|) past|decades
        ago|at the time|back then)', (as|when|while) (a|he was a|she was a) (child|teenager|teen|kid|baby|young
        (man|woman|adult)|student|boy|girl), (in|during) (childhood|infancy|adolescence|college|high
        school|(his|her) (youth|teens|twenties|thirties|20s|30s)), when (he|she) was
        (only|just|) ($digit|five|six|seven|eight|nine|ten|eleven|twelve|young|little|small|younger),
      (at age|that year|as an infant|long since|fully treated|long resolved|long healed|last
        (spring|summer|fall|autumn|winter))]
    unless: [(in|over|for|during) the past ..2 $duration_unit, when (he|she) was $digit
        ($duration_unit|%), (at the time of|since last year)]
    older_than: 90d
    sets: historical
    direction: both
    scope: sentence
    examples:
    - text: She had a wound infection in 2011.
      target: wound infection
      expect: [historical]
    - text: Mesh infection eight years ago.
      target: Mesh infection
      expect: [historical]
    - text: Knee replaced in 2015, now with an abscess.
      target: abscess
      expect: []
    - text: Abscess on 3/4/2021.
      note_time: '2024-05-01'
      target: Abscess
      expect: [historical]
    - text: Abscess on 4/28/2024.
      note_time: '2024-05-01'
      target: Abscess
      expect: []
  long_standing:
    description: A chronic condition that is a sentence by itself is an entry in a
      problem list, not a new event.
    terms: [(essential|) (hypertension|htn|hyperlipidemia|hypercholesterolemia|dyslipidemia|high
        (blood pressure|cholesterol)), (type (1|2|i|ii)|) (diabetes|diabetes mellitus|dm),
      (hypothyroid|hypothyroidism|hyperthyroidism|adrenal insufficiency|obesity|morbid
        obesity|osteoporosis|gout), (coronary artery disease|cad|chf|cardiomyopathy|atrial
        fibrillation|afib|peripheral vascular disease|pvd), (copd|asthma|emphysema|(obstructive|)
        sleep apnea|gerd|gastroesophageal reflux disease|cirrhosis|diverticulosis),
      (chronic (kidney disease|renal insufficiency|renal failure)|ckd|esrd|bph|benign
        prostatic hypertrophy), (osteoarthritis|rheumatoid arthritis|arthritis|degenerative
        joint disease|fibromyalgia|psoriasis|lupus), (dementia|parkinson's disease|multiple
        sclerosis|epilepsy|seizure disorder|cataracts|glaucoma|migraines), (depression|anxiety|bipolar
        disorder|schizophrenia|tobacco (use|abuse))]
    at: both
    sets: historical
    direction: between
    examples:
    - text: 2. Hypothyroidism.
      target: Hypothyroidism
      expect: [historical]
    - text: Admitted with gout.
      target: gout
      expect: []
  lately:
    newer_than: 90d
    clears: historical
    direction: backward
    scope: phrase
    reach: '6'
    examples:
    - text: History of wound infection 5 days ago.
      target: wound infection
      expect: []
  current:
    terms: [(current|currently|ongoing|active|new|now with|now has)]
    clears: historical
    stops: historical
    scope: phrase
    reach: '4'
    examples:
    - text: 'PMH: gout, current wound infection'
      target: wound infection
      expect: []
  if:
    terms: [(if|unless|in case|in the event|in case of|lest|suppose|supposing|were
        to|whenever|provided that), should (he|she|they|you|there|it|this|any|the|a|an|symptoms|signs|patient|pt|her|his|your)]
    unless: ['(even if|if anything|if needed|if possible|if necessary|if tolerated|if
        any ,)', $open_question if]
    sets: hypothetical
    clears: [uncertain, negated]
    scope: sentence
    examples:
    - text: Call if you have fever, the wound is red, or pus drains.
      target: pus
      expect: [hypothetical]
    - text: The incision has cellulitis; call if it spreads.
      target: cellulitis
      expect: []
  should_arise:
    terms: [should ..6 $arise, were (a|an|any|he|she|there|it|the) ..4 to $arise]
    unless: [should not ..6 $arise]
    sets: hypothetical
    direction: between
    examples:
    - text: Should fever or pus develop, come back.
      target: pus
      expect: [hypothetical]
  watch_for:
    terms: [$get_help ..5 (for|with|at) (any|signs|symptoms|s/s|worsening|increasing|increased|new|the
        first), (call|return|come back|rtc|rted|seek care|seek attention|seek medical
        attention|notify md|notify provider) for, (notify|inform|alert|advise|tell)
        ..3 (of|about|re) (any|signs|new|increased|increasing), (assess|inspect|check|examine|observe|evaluate)
        (the|your|) (wound|wounds|incision|incisions|site|dressing) for, (pt|patient)
        (ed|education|teaching), (call|return|come back|go|notify|contact) ..4 (ed|er|office|clinic|department|room|us|surgeon|md|also|sooner)
        for, (watch|watching|monitor|monitoring|monitored|observe|observing|look out|watch
        out|alert|vigilant) ..3 for, (check|inspect|assess) ..3 (daily|every day|each
        day|regularly|each shift|q shift) for, (followed|follow|followed up|screened|watched)
        (closely|) for (signs|symptoms|evidence) of, '(precautions|warning signs|red
        flags|safety-netted|safety-netting) ..3 (for|include|including|such as|re|regarding|:)',
      (educated|education|counseled|counselled|counseling|instructed|taught|teaching|warned|cautioned)
        ..3 (on|about), (educated|education|counseled|counselled|instructed|taught|teaching|warned|advised)
        ..3 (regarding|re|of), (reviewed|discussed|explained|taught|understands|verbalized)
        ..3 (signs|s/s|s/sx|symptoms|warning), (report|to report) (any|signs|immediately),
      '(,|:|and|please) report', (when|what) to (report|call|return|seek), (how to|what
        to|able to|learn to) (recognize|recognise|spot|identify|watch for|look for|detect|notice),
      (tell us|let us know|let me know|tell your|ask about|will be asked about|on
        the lookout for|be aware of|beware), (seek|get|obtain) ..2 (care|help|attention|advice|review),
      (knows|aware|advised|instructed|told|understands|agrees|encouraged|asked) to
        $get_help, (can|may|could) be (a sign|signs|a symptom|symptoms) of, (stay
        away from|avoid people with|prn)]
    unless: [(call|phone|ring|contact|return|report|present|page) (from|was|received|today|visit)
        ..6 (for|with|at), (not|no|did not|does not|didn't|doesn't) report any, (monitor|monitoring|watch|observe)
        ..3 for (improvement|resolution|response)]
    sets: hypothetical
    clears: [uncertain, negated]
    scope: sentence
    examples:
    - text: Return to the ED for pus or worsening pain.
      target: pus
      expect: [hypothetical]
    - text: He returned to the ED today with pus.
      target: pus
      expect: []
    - text: Monitor closely for signs of infection.
      target: infection
      expect: [hypothetical]
  risk:
    terms: [(risk|risks|chance|chances|likelihood|probability|odds|danger|rate|rates|incidence)
        (of|for), risks, risk ..3 (include|includes|including), complications ..4
        (include|including|such as), (potential|possible|rare|known|recognized|recognised)
        (complications|complication|side effects|adverse), (consent|discussion|counselling|counseling)
        (covered|included|includes|covers|addressed), (went over|talked through|warned
        of|warned about|quoted), (predispose|predisposes|predisposing|vulnerable|liable)
        ..2 to, (more|less) likely to (get|develop), (potential for|prone to|susceptible
        to|predispose(|s) to|not limited to), consented for ..6 including, (may|might|could|can|would)
        (develop|get|cause|lead to|result in|become|occur|seed|experience|notice),
      (any future|future|theoretical|risk factors such as|high risk|increased risk|elevated
        risk), (so|so that) (it|they|the wound|the incision|you|he|she) (does not|doesn't|do
        not|don't|will not|won't), (would|low threshold to|low threshold for) ..3
        for any, (come back|return|rtc|call|be seen) (sooner|earlier|immediately|right
        away|at once|promptly) (with|for), (signs|symptoms|s/s) of ..2 (include|includes|are
        as follows|to watch), (complications|risks) ..2 (discussed|reviewed|explained|quoted|outlined|listed),
      (in|out of) (100|1000|ten|twenty|fifty|a hundred) (patients|people|cases|new|operations|will|get),
      (%|percent|per cent) of (patients|people|cases|operations|women|men|these),
      (outcome|endpoint|end point|outcomes) (is|are|of|will be|measure|measures),
      (some|most|many|few) (patients|people)]
    unless: [(post-operative|post-op|his|her) complications (include|including)]
    sets: hypothetical
    clears: uncertain
    scope: sentence
    examples:
    - text: We discussed the risks of bleeding, infection and hernia.
      target: infection
      expect: [hypothetical]
    - text: 'Risks include:

        1. Bleeding

        2. Abscess'
      target: Abscess
      expect: [hypothetical]
  prevention:
    terms: [(minimize|minimise|reduce|reduces|reducing|lower|lowers|decrease) (the|his|her|your|)
        (risk|chance), to (minimize|minimise), (prevent|prevents|preventing|prevention
        of|avoid|avoiding|to ward off|guard against|protect against), (prophylaxis|prophylactic|prophylactically|ppx)
        ..2 (for|against|of)]
    sets: hypothetical
    examples:
    - text: Cefazolin to prevent wound infection.
      target: wound infection
      expect: [hypothetical]
  risk_after:
    terms: [(prophylaxis|ppx|prevention|precautions|risk|risks|bundle|surveillance|education|teaching|rate|rates)]
    sets: hypothetical
    direction: backward
    scope: phrase
    reach: '1'
    examples:
    - text: SSI prevention bundle completed.
      target: SSI
      expect: [hypothetical]
  explained:
    terms: [(possibility|possibilities|potential) (of|for) ..20 (discussed|explained|reviewed),
      (signs|symptoms|s/s) of ..2 (include|includes|reviewed|discussed|explained|taught),
      (signs|symptoms|s/s) of ..14 (were|was|have been|has been) (also|all|) (reviewed|discussed|explained|taught|covered)]
    sets: hypothetical
    clears: uncertain
    direction: between
    examples:
    - text: The possibility of infection was discussed.
      target: infection
      expect: [hypothetical]
  if_it_persists:
    description: What may persist or worsen is already there.
    terms: [if (the|his|her|this) ..4 (does not|fails to|has not|is not|persists|worsens|spreads|enlarges|gets
        worse), in case (his|her|the) ..3 (persists|worsens|returns|continues), if
        the ..3 (you|he|she) (are having|is having|have now|has now|already)]
    clears: hypothetical
    direction: between
    examples:
    - text: If the abscess does not shrink, we will drain it.
      target: abscess
      expect: []
  named_as_risk:
    terms: [(is|are|as|remains) (a|an|the|among the|) (known|recognized|recognised|small|rare|potential|$weighty|)
        (risk|risks), (were|was) (all|also|thoroughly|fully|) explained to, (are|as)
        (possible|potential|known|recognized|recognised) complications, is a (possible|potential|known|recognized|recognised|rare)
        complication, (may|might|could|can) (occur|happen|develop|arise|result|follow),
      (happens|occurs|happen|occur|runs) (in|after|at) (about|around|roughly|approximately|less|fewer|under|up
        to|one|$digit), (nearly always|almost always|usually|often|sometimes|rarely|typically)
        (has|have|needs|requires|means|occurs), (is|are) (rare|uncommon|very rare),
      would be (unusual|rare|surprising|unexpected|a disaster|serious), (would|should)
        (require|need|mean|prompt|warrant|necessitate|be treated|be reported|trigger)]
    sets: hypothetical
    direction: backward
    examples:
    - text: Infection and bleeding are known risks.
      target: Infection
      expect: [hypothetical]
  relative:
    terms: ['$relative (also|currently|recently|once|still|now|too|) (has|had|have|is|was|are|were|with|w/|who|both|,
        who)', $relative (also|recently|once|) (died|passed|developed|got|suffered|suffers|contracted|caught|carries|tested),
      $relative (also|recently|once|) (lost|needed|required|underwent|experienced|battled|being|diagnosed|treated),
      '$relative (''s|''|:|-|hx|h/o|history)', $relative (in hospital|hospitalized|hospitalised|sick|ill|recovering|at
        home (has|with|is)), (family|fam) (history|hx|h/o), (fh|fhx|sick contact with|sick
        contacts with)]
    unless: ['$relative (has|had|have|is|was|are|were|who|who is|who has|has been|had
        been|''s|:|-) (also|very|not|) $reports', $relative ('s|') (concern|report|account|request|help|house|home|observation|photo)*,
      (by|with|per|to|from) $whose $relative (with|is|has), (brought in|brought|accompanied|driven)
        by $relative with, '(by|with|per|to|from) $whose $relative (,|) who $reports',
      '(reviewed|updated|took|obtained) (the|his|her|) family history (and|,|.)',
      $relative (has|had) (power of attorney|poa|questions|concerns|to)]
    sets: family
    clears: historical
    scope: sentence
    examples:
    - text: Her husband is in hospital with a wound infection.
      target: wound infection
      expect: [family]
    - text: His wife noticed pus at the incision.
      target: pus
      expect: []
    - text: Daughter is worried about the redness.
      target: redness
      expect: []
  in_relative:
    terms: [(in|affecting|affected) ($whose|both|two|several|one) (maternal|paternal|older|younger|)
        $relative, in (a|an|the|) (maternal|paternal) $relative, in (a|an|the|) (mother|father|sister|brother|son|daughter|aunt|uncle|cousin|sibling|parent|relative),
      ( $relative ), (run|runs|ran) in (the|his|her|their) family]
    sets: family
    clears: historical
    direction: backward
    examples:
    - text: MRSA in her brother.
      target: MRSA
      expect: [family]
  contrast:
    terms: [(but|however|although|though|yet|whereas|nevertheless|nonetheless|except|apart
        from|aside from|other than), (besides|save for|with the exception of|otherwise|despite|in
        spite of|instead|only|just)]
    unless: [but not limited, but are not limited, but is not limited, (not|no|as)
        yet, not only, not just]
    stops: [negated, uncertain, family]
    examples:
    - text: No fever, but there is pus.
      target: pus
      expect: []
  turn:
    terms: [(but|however|although|though|whereas|nevertheless|unfortunately)]
    unless: [but not limited, but (are|is|were) not limited]
    stops: [historical, hypothetical]
    examples:
    - text: We warned of the risks, but he now has an abscess.
      target: abscess
      expect: []
  clause:
    terms: [;, \|, $ticked_box, '- -', ->, =>]
    unless: [': ..3 ;', ; ..2 ;, ; (or|nor)]
    stops: [negated, uncertain, historical, hypothetical, family]
    examples:
    - text: No fever; pus at the incision.
      target: pus
      expect: []
  dash:
    regex: ['-(?<=[a-z] -) (?=[a-z])']
    stops: negated
    direction: forward
    examples:
    - text: No PE - abscess in the pelvis
      target: abscess
      expect: []
  reason:
    terms: [(because|due to|secondary to|2/2|owing to|on account of|as a result of|given|since|so|therefore|hence|thus),
      (in the setting of|in view of|in light of|despite|after|following|until|while|when|which|who|whose|where),
      as (the|he|she|there|it|this|they|we|his|her), (for|of|from|to|with|about) (his|her|their|this|the
        known|the existing|the ongoing), (for|about|despite|site of|size of|cause
        of|source of|treatment of|drainage of|treat|treating|explain) the]
    unless: [(the|as|for the) following, for the (past|last|presence), (signs|evidence|recurrence|sign)
        of (his|her|this), so far]
    stops: [negated, uncertain]
    direction: forward
    examples:
    - text: No appetite because of the wound infection.
      target: wound infection
      expect: []
  affirmed:
    terms: [(positive for|pos for|+ve|(+)|notable for|significant for|remarkable for|complains
        of|c/o|endorses|admits to), (does (have|report|endorse|note|show)|did (have|report|show)|confirmed|definite|definitely|proven|c/b),
      '(and|,) (with|now|then|subsequently|still|today)']
    unless: [(no|not|without|any) (confirmed|definite|definitely|proven|c/o), not
        positive for]
    regex: ['\+(?<!\w\+)(?= ?[a-z])']
    stops: [negated, uncertain]
    direction: forward
    examples:
    - text: Negative for fever and positive for chills.
      target: chills
      expect: []
  subject:
    terms: [$empty_box, with, w/, that, which, who, when, where, while, so, because,
      since, after, then, given, as, but]
    stops: [negated, uncertain]
    direction: backward
    examples:
    - text: Abscess with drain output now negative.
      target: Abscess
      expect: []
  present:
    terms: [(now|today|tonight|this (morning|afternoon|evening|week|admission|visit)|yesterday|overnight|last
        night), (presents|presenting|presented|re-presents|returns|returned|comes|came|here|admitted|re-admitted|transferred),
      (brought in|brought to|is seen|referred|found to have|noted to have|complains|complaining|c/o|reports|recent|recently|pod),
      (who (is|has|had|underwent|developed)|has developed|is being|on exam|is on|remains|still|continues|since),
      '(and|,) (has|is|he has|she has|he is|she is|the patient (has|is))']
    stops: [historical]
    examples:
    - text: History of gout, admitted with an abscess.
      target: abscess
      expect: []
  already:
    terms: [(now has|now with|currently has|has developed|did develop|developed|was
        found|found to have|known|existing), (is being treated|on exam|on examination|there
        is now|did so|today with|(leaving|treating|draining) (his|her|the)|(for|of)
        (his|her|this|the (known|current|existing)))]
    unless: [(if|should) ..3 (developed|has developed), (known|existing) (risk|complication)*,
      risk(|s) of (his|her|this)]
    stops: [hypothetical]
    direction: forward
    examples:
    - text: At high risk of failure given his known abscess.
      target: abscess
      expect: []
  patient:
    terms: [(patient|pt), '(and|that|,|says|said) (he|she|his own|her own)']
    stops: [family]
    examples:
    - text: Mother has asthma and the patient has a fever.
      target: fever
      expect: []
description: Surgical site infection
documents:
  ssi:
    cases:
    - label: positive
      any: [ssi_evidence]
    - label: probable
      any: ['open_suspicion:uncertain']
    - label: positive
      any: [treated_sign]
    default: negative
    not_onset: [operation, present_time, other_event]
    attributes:
      depth:
        cases:
        - label: organ_space
          any: ['organ_space_evidence:possible']
          none: [ssi.negative]
        - label: deep
          any: ['deep_evidence:possible']
          none: [ssi.negative]
        - label: superficial
          any: [ssi.positive, ssi.probable]
      patos:
        cases:
        - label: 'true'
          any: [infection_at_surgery]
        default: 'false'
    examples:
    - text: POD 6. Incision red, 10 mL of pus expressed.
      expect: [positive, depth.superficial]
    - text: 'Colectomy ten days ago. CT: possible pelvic abscess.'
      expect: [probable, depth.organ_space]
    - text: Incision clean, dry and intact. Call if you see pus.
      expect: [negative]
episodes:
  ssi:
    window: {from: 0d, through: 30d}
    treatments: [wash-out, debridement, i&d, (incision|irrigation) (and|&) (drainage|debridement),
      dair, $abscess, $infected]
    cases:
    - label: positive
      any: [ssi.positive]
    - label: probable
      any: [ssi.probable]
    default: negative
    attributes:
      depth:
        cases:
        - label: organ_space
          any: [depth.organ_space]
        - label: deep
          any: [depth.deep]
        - label: superficial
          any: [depth.superficial]
      patos:
        window: {from: 0d, through: 1d}
        cases:
        - label: 'true'
          any: [patos.true]
        default: 'false'
    examples:
    - notes:
      - {day: '30', text: Wound infection.}
      expect: [positive]
    - notes:
      - {day: '31', text: Wound infection.}
      expect: [negative]
    - operations: ['0', '12']
      notes:
      - {day: '11', text: Deep wound infection.}
      - {day: '15', text: Wound infection is improving.}
      expect: [positive, negative]
layout:
  abbreviations: [(dr|drs|mr|mrs|ms|prof|st|vs|approx|appt|e.g|i.e|eg|ie|cf|fig|incl|esp|poss|susp|pt|pts|abd|lt|rt|neg|pos|h.o),
    (staph|strep). (aureus|epi|epidermidis|pyogenes|anginosus|milleri|lugdunensis|species|infection|viridans),
    (e|s|c|p|k|b|h|m). (coli|aureus|diff|difficile|faecalis|faecium|aeruginosa|pneumoniae|fragilis|acnes|albicans)]
  continues: [(a|an|the|any|some|no|not|nor|or|and|of|for|to|in|on|at|by|with|without|from|into|as|than|that|which|if|but),
    (is|are|was|were|be|been|has|have|had|does|did|may|might|could|should|would|will|can|cannot|her|his|their),
    (denies|denied|possible|probable|suspected|likely|obvious|significant|overt|frank|further|other|purulent),
    (including|include|includes|following|regarding|about|around|under|over|versus|vs|w/|w/o|h/o|r/o|s/p|c/f|e/o),
    (develop|notice|notices|experience|such|either|neither|remote|prior|previous|exclude|represent|suggest)]
  resumes: [(or|nor|and|of|is|are|was|were|has|have|had|that|which|than|been|be|cannot|from|but|were)]
  answers: [(yes|no|y|n|none|nil|neg|negative|pos|positive|absent|present|denies|denied|never|suspected|possible|unknown),
    (not present|not seen|none seen|none noted|ruled out|unsure|true|false|maybe|possibly|not
      sure), '(a|ans|answer|response|patient|pt): (yes|no|none|denies|never|unsure|maybe)']
  verbs: [(is|was|are|were|has|have|had|remains|remained|appears|appeared|looks|looked|feels|seems|does|did|will|would),
    (shows|showed|reveals|revealed|demonstrates|demonstrated|confirms|confirmed|grew|grows|growing|noticed),
    (continues|continued|persists|persisted|developed|develops|began|started|became|reports|notes|complains),
    (drains|drained|opened|required|requires|needs|underwent|presents|presented|returned|admitted|treated)]
  openers: [(the|he|she|they|we|i|it|there|this|his|her|patient|pt|some|just|only|now|still|new|with|w/|on|+|positive),
    (mild|moderate|severe|marked|slight|minimal|small|large|scant|copious|trace|faint|ongoing|persistent|stable),
    (increasing|worsening|spreading|improving|resolving|known|continue|cont|start|plan|likely|probable|possible),
    (wound|incision|inc|site|midline|abdomen|abd|skin|stump|groin) (red|erythematous|open|warm|hot|with|w/|draining),
    (wound|incision|inc|site|midline|abdomen|abd|skin|stump|groin) (infected|indurated|tender|clean|dry|soft|intact),
    $digit]
  conjunctions: [and, '&']
  alternatives: [or, nor]
lists:
  relative: [(mother|father|mom|mum|dad|parent|parents|sister|sisters|brother|brothers|sibling|siblings|twin),
    (son|sons|daughter|daughters|children|kids|wife|husband|spouse|partner|boyfriend|girlfriend|fiance|fiancee),
    (aunt|uncle|niece|nephew|cousin|cousins|relative|relatives|family member|family
      members), grand(mother|father|ma|pa|parent|parents|son|daughter|child|children),
    (friend|roommate|room mate|neighbor|neighbour|coworker|co-worker|colleague|housemate|household
      contact), (his|her|their) (child|baby|toddler|infant)]
  whose: [his, her, their, my, patient's, the patient's, pt's]
  reports: [(report|state|notice|note|observe|describe|mention|confirm|believe|think|feel|say|tell|call|phone|ask)*,
    (said|told|saw|seen|found|felt|thought|brought|brings|rang|sent|took|denies|denied|endorses|adds),
    (concerned|worried|worries|anxious|aware|updated|informed|present|here|visiting|taught|shown|instructed),
    (changing|changes|changed|packing|packs|dressing|dresses|helping|helps|caring|cares|doing|managing|able),
    (at bedside|at the bedside|in the room|with (him|her|the patient)|a nurse|an rn)]
  cannot: [(cannot|can not|can't|cant|could not|couldn't|unable to|not able to|am
      not able to|difficult to|hard to|impossible to), (does not|doesn't|do not|don't|did
      not|didn't|would not|will not|fails to|failed to|insufficient to), (not possible
      to|too early to|too soon to|not enough to)]
  not: [not, never, no longer, (isn|wasn|aren|weren|hasn|haven|hadn|doesn|didn|don)'t,
    doesnt, didnt, isnt]
  excluded: [excluded, ruled out, r/o, r/o'd, discounted, dismissed]
  found: [(seen|noted|found|present|identified|detected|demonstrated|observed|appreciated|evident|apparent|visible),
    (visualized|visualised|encountered|elicited|palpable|palpated|expressed|expressible|reported|isolated),
    (obtained|shown|documented|suspected|supported|felt|confirmed on|discovered|grown|recovered|a
      feature)]
  empty_box: ['[ ]', '[_]', '[__]', '[-]', '[n]', ( ), (_), ☐]
  ticked_box: ['[x]', '[xx]', (x), '[✓]', (✓), '[y]', '[+]', '[\*]', _x_, __x__, ☑]
  get_help: [(call|phone|ring|contact|notify|page|alert|tell|inform|return|come back|come
      in|go to|seek|report|present|rtc)]
  arise: [(develop|occur|arise|appear|recur|happen|worsen|persist|increase|ensue|emerge|form)(|s)]
  open_question: [(unclear|uncertain|unsure|not clear|not sure|not certain|unknown|wonder|wonders|wondering|wondered|determine),
    (see|know|tell|say|decide|establish|clarify|ask|asks|asked|asking|find out|question|doubt|assess|evaluate)]
  weighty: [(real|strong|distinct|main|major|leading|remote|serious|ongoing|likely|top|chief|further|definite|big)]
  duration_unit: [(minute|hour|hr|day|week|wk|month|night)(|s)]
  digit: [(1|2|3|4|5|6|7|8|9)*]
  infection: [(infection|infections|infxn|infxns|infx|infn|infec|infect|infecton|infction|infeciton|infetion|inection|sepsis),
    (superinfection|super-infection)]
  infected: [(infected|infectd|infeced|superinfected|super-infected|septic)]
  abscess: [(abscess|abscesses|abcess|abcesses|absess|abscence formation|abces|absces|abscss)]
  cellulitis: [(cellulitis|celulitis|cellulitus|cellulits|cellullitis|cellulitic|erysipelas)]
  post_op: [(post-op|post-operative|post-operatively|post-surgical|post-surgery|post-procedural|post-procedure)]
  incision: [(incision|incisions|incisional|incison|incisons|incsion|insicion|incission|inscision)]
  implant: [(mesh|graft|endograft|stent graft|prosthesis|prostheses|prosthetic|endoprosthesis|implant|implants|hardware),
    (metalwork|expander|instrumentation|avg|cranioplasty|bone flap|arthroplasty|hemiarthroplasty|tka|tha|tkr|thr),
    (pacemaker|icd|ppm|cied|generator|lvad|driveline|stimulator|shunt|shunt system|gastric
      band|pocket), (device|pump|neuromodulator|interstim|ipg|acetabular cup|liner|suburethral
      sling|mesh sling|(transobturator|vaginal) tape|buckle|artificial sphincter|allograft|anchors|spacer|electrode|valve
      prosthesis), (hip|knee|shoulder|joint|valve) replacement, (replaced|artificial|new)
      (hip|knee|shoulder|joint|valve)]
  operation: ['*(ectomy|ectomies|otomy|otomies|plasty|plasties|pexy|rrhaphy|odesis)',
    (surgery|surgeries|operation|operations|operated|re-operation|surgical intervention|surgical
      procedure), (resection|excision|repair|reconstruction|amputation|transplant|transplantation|txp|bypass|fusion|fixation),
    (takedown|reversal|ablation|decompression|augmentation|implantation|implanted|replacement|revision),
    (laparoscopy|arthroscopy|thoracoscopy|vats|ex-lap|fundoplication|whipple|hartmann|hartmanns|ivor
      lewis), (cesarean|caesarean|cesarian|c-section|c/s|ltcs|lscs|lap chole|chole|appy|crani|lami|sleeve|tummy
      tuck), (cabg|avr|mvr|tavr|evar|orif|tka|tha|tkr|thr|acdf|tlif|plif|alif|psif|lar|apr|tah|tlh|bka|aka|diep|rygb|dhs),
    (unicompartmental knee|total (knee|hip|shoulder|ankle)|(knee|hip) done), (burr
      hole|burr holes|cataract extraction|lens implant|cochlear implant|enucleation|marsupialization|cutdown),
    (fem-pop|ileal conduit|free flap|nailing|plating|lasik|keratomileusis|phacoemulsification|cytoreduction|debulking|stenting|grafting|stoma
      closure|ileostomy closure|colostomy closure)]
  surgical: [(surgical|sugical|surgcal|surigcal|surg|surgial|operative|operation|surgery|op)]
  fluid: [(drainage|drainge|discharge|fluid|exudate|material|secretion|secretions|ooze|output|liquid|aspirate)]
  pus_colour: [(yellow|yellowish|green|greenish|yellow-green|tan|brown|grey|gray)]
  pus_consistency: [(thick|milky|creamy|opaque|viscous)]
  time_span: [(day|days|d|week|weeks|wk|wks|month|months|mo|mos|fortnight)]
  body_cavity: [(intra-abdominal|abdominal|intra-peritoneal|peritoneal|pelvic|pelvis|presacral|subphrenic|subhepatic),
    (paracolic|retroperitoneal|subdiaphragmatic|perihepatic|perisplenic|peripancreatic|perigastric|interloop),
    (mediastinal|retrosternal|intrathoracic|pleural|intracranial|epidural|subdural|intra-articular|cuff|vault),
    (douglas|cul-de-sac|perianastomotic|peritransplant|perinephric|hepatic|liver|psoas|rlq|luq|ruq|iliac
      fossa), (rectovesical|uterine|adnexal|bladder flap|lesser sac|biloma|urinoma|subcapsular|intracerebral|brain)]
mentions:
  surgical_wound:
    description: A plain "wound" is surgical unless another kind of wound is the nearer
      subject.
    internal: 'true'
    from: wound
    none: ['other_wound:any@phrase']
    cases:
    - none: ['other_wound:ever@note', stitch_abscess@sentence, drained_abscess@earlier]
    - about: ['incision:any', 'operation:any', 'closure:any']
      rivals: ['other_wound:ever']
      look_back: '4'
    examples:
    - text: The wound is dry.
      expect: [surgical_wound]
    - text: Dog bite to the hand. The wound is dry.
      expect: []
  drained_abscess:
    description: An abscess that is drained with no operation before it leaves a wound,
      but not a surgical one.
    internal: 'true'
    from: abscess
    all: ['washout:ever@nearby']
    none: ['operation:ever@note', 'postoperative:any@note', 'incision:any@note', 'wound:any@before',
      'infected_wound:any@here']
    examples:
    - text: Breast abscess, I&D in clinic.
      expect: [drained_abscess]
  never_operated:
    description: Weeks after an operation, "no prior surgery" only means none before
      that one.
    internal: 'true'
    from: first_operation
    cases:
    - none: [reoperation@note]
    - any: [just_operated@note, primary_source@note]
    examples:
    - text: No prior surgery. CT shows an abscess.
      expect: [never_operated]
    - text: 'Readmitted 9 days after colectomy. PSH: no prior surgery. Pus in the
        wound.'
      expect: [ssi.positive]
  healthy_site:
    internal: 'true'
    from: [incision, surgical_wound]
    all: ['healing:ever@phrase']
    none: [pus, abscess, cellulitis, infection, erythema, induration, turbid_fluid]
    examples:
    - text: The incision is healing well.
      expect: [healthy_site]
  treated_by_operation:
    description: An infection that is the reason for a first operation came before
      it.
    internal: 'true'
    from: [abscess, organ_infection, infection, cellulitis, pus]
    all: ['operation:ever@before']
    about: ['reason_for:any@before']
    rivals: ['new_event:any@before', 'operation:ever@before', 'washout:any@before',
      'contrast:any@before']
    none: ['washout:any@before', 'implant:any@phrase']
    cases:
    - none: [reoperation@before]
    - any: ['just_operated:any', 'source_disease:any@phrase']
    examples:
    - text: Hartmann procedure for diverticulitis with abscess.
      expect: [treated_by_operation]
    - text: Colectomy for cancer c/b abscess.
      expect: []
  primary_infection:
    description: An infection that was there before the operation, or that the operation
      found.
    from: ['abscess:possible', 'organ_infection:possible', 'pus:possible', 'infection:possible',
      'cellulitis:possible']
    none: ['ssi_diagnosis:any@here']
    cases:
    - all: ['treated_by_operation:any@here']
    - all: ['needing_operation:any@phrase']
      none: ['operation:ever@earlier', 'postoperative:any@earlier', 'postoperative:any']
    - about: ['primary_source:any']
      rivals: ['new_event:any@before', 'postoperative:any@before']
      none: ['sequence:any@before']
    - all: ['primary_source:any@phrase']
      none: ['new_event:any@before']
    - all: ['operative_note:any@note']
      none: ['implant:any@phrase', 'reoperation:ever@note', ssi_diagnosis@note]
    - all: ['never_operated:any@note']
      none: ['new_event:any@before', 'postoperative:any@before']
    - all: ['just_operated:any@note']
      none: ['new_event:any@before', 'incision:any', 'surgical_wound:any', leak@note,
        'organ_infection:uncertain@here']
    - all: [source_disease@nearby]
      none: ['postoperative:any@note', new_event@note, sequence@note, 'implant:any']
    - all: [source_disease@before]
      none: ['new_event:any@before', 'postoperative:any@before', 'sequence:any@before',
        'incision:any']
    - any: [operation@later, washout@later]
      none: ['operation:any@earlier', 'postoperative:any@earlier', 'sequence:any',
        'postoperative:any', 'incision:any@earlier', 'incision:any', 'surgical_wound:any',
        'implant:any', 'surgical_bed:any']
    examples:
    - text: Purulent peritonitis was found at laparotomy.
      expect: [primary_infection]
    - text: She presented with a liver abscess. Hepatectomy was done.
      expect: [primary_infection]
  unrelated:
    description: A finding whose nearest subject is another infection, another wound
      or a stitch.
    internal: 'true'
    from: [infection, cellulitis, abscess, pus, organism, organ_infection]
    none: ['ssi_diagnosis:any@here']
    cases:
    - about: ['pneumonia:possible', 'urinary_infection:possible', 'line_infection:possible',
        'other_infection:possible', 'other_wound:ever', stitch_abscess]
      rivals: ['troubled_site:any', 'implant:any', 'surgical_bed:any', 'closure:any',
        body_cavity, 'drain:any@before', 'collection:any']
      look_back: '3'
      none: ['organ_infection:any@here']
    - about: [other_site]
      rivals: ['troubled_site:any', 'implant:any', 'surgical_bed:any', 'closure:any',
        body_cavity, 'drain:any@before', 'collection:any']
      none: ['organ_infection:any@here', 'incision:any@phrase']
    - about: ['other_wound:ever']
      rivals: ['troubled_site:any', 'implant:any', 'surgical_bed:any', 'closure:any',
        body_cavity, 'drain:any@before', 'collection:any']
      look_back: '2'
    - all: [stitch_abscess, 'pus:any@here']
      none: [abscess, cellulitis]
    examples:
    - text: He has pneumonia. Incision clean. The infection is improving.
      expect: [unrelated]
    - text: Pus at the IV site near the elbow.
      expect: [unrelated]
  troubled_site:
    description: A surgical site that the sentence does not call healthy.
    internal: 'true'
    from: [incision, surgical_wound]
    none: ['healthy_site:any@here']
    examples:
    - text: The incision is sore.
      expect: [troubled_site]
  remote:
    description: Part of a story from long ago, which the note then leaves behind.
    internal: 'true'
    from: [infection, cellulitis, abscess, pus, organ_infection, ssi_diagnosis, infected_wound]
    any: [settled@later, present_time@later]
    about: ['operation:historical', past_time]
    rivals: [postoperative@before, present_time@before]
    look_back: '2'
    none: [present_time@before]
    cases:
    - any: [past_tense, past_time, settled]
    examples:
    - text: Colectomy in 2015. Recovery was slowed by a wound infection. It healed.
      expect: [remote]
    - text: Knee replaced in 2015. Prosthetic joint infection. Washout today.
      expect: []
  in_general:
    description: Named while a patient is counselled about an operation that is yet
      to come.
    internal: 'true'
    from: [infection, cellulitis, abscess, pus, organ_infection, ssi_diagnosis, infected_wound]
    all: [counselling@note]
    none: [present_time@before, new_event@before, reoperation@note, wound_sign@note,
      washout@note, antibiotic@later]
    examples:
    - text: Counselled about the implant. An infected implant has to come out.
      expect: [in_general]
  acquired:
    description: A finding that is neither the reason for the operation nor about
      something else.
    internal: 'true'
    from: ['infection:actual', 'cellulitis:actual', 'abscess:actual', 'pus:actual',
      'organ_infection:actual', 'organism:possible']
    none: ['unrelated:any@here', 'primary_infection:any@here', 'remote:any@here',
      'in_general:any@here']
    cases:
    - none: ['primary_infection:possible@note', 'never_operated:any@note']
    - any: ['new_event:any@before', 'troubled_site:any', reoperation@before]
      none: ['operative_note:any@note', 'just_operated:any@note']
    examples:
    - text: POD 6. CT shows an abscess.
      expect: [acquired]
    - text: Appendectomy for perforated appendicitis with abscess. Antibiotics continue
        for the abscess.
      expect: []
  after_operation:
    description: A finding that the note places after an operation.
    internal: 'true'
    from: acquired
    cases:
    - any: [reoperation@earlier]
      none: ['just_operated:any@note']
    - about: [operation, implant]
      look_back: '6'
      all: ['postoperative:any@note']
      any: [operation@earlier, 'sequence:any', implant@nearby]
    - about: [operation]
      look_back: '5'
      all: [operation@earlier]
      any: ['new_event:any']
    - about: [operation]
      look_back: '4'
      all: [operation@earlier]
      none: [operation@sentence, other_wound@note]
    - all: ['implant:any']
      any: ['new_event:any']
    - all: ['organ_infection:any@here', 'operation:historical', 'implant:any@nearby']
      none: [primary_source@note]
    - all: ['sequence:any', 'operation:ever']
    - all: ['sequence:any', new_event@before, 'postoperative:any']
    - any: ['postoperative:any@phrase']
      none: [other_wound@note, 'just_operated:any']
    examples:
    - text: She had a colectomy last week. CT shows a pelvic abscess.
      expect: [after_operation]
    - text: CT shows a pelvic abscess. She will have a colectomy.
      expect: []
  ssi_stated:
    from: [ssi_diagnosis, ssi_abbreviation, infected_wound]
    none: ['remote:any@here', 'in_general:any@here']
    cases:
    - all: ['ssi_diagnosis:any@here']
    - all: ['ssi_abbreviation:any@here']
      none: [other_ssi@nearby]
    - all: ['ssi_abbreviation:any@here']
      none: [other_ssi]
      any: [wound_sign@note, antibiotic@note, pus@note, wound_opened@note]
    - all: ['infected_wound:any@here', 'surgical_wound:any@here']
      none: ['primary_infection:any@here']
    - all: ['infected_wound:any@here']
      none: ['other_wound:ever@note', 'never_operated:any@note']
    examples:
    - text: Superficial SSI.
      expect: [ssi_stated]
    - text: Continue Lantus and SSI.
      expect: []
    - text: Cat bite with wound infection.
      expect: []
  site_infection:
    description: Infection, cellulitis or an abscess at a site that an operation made.
    from: acquired
    any: ['infection:any@here', 'cellulitis:any@here', 'abscess:any@here']
    cases:
    - any: ['troubled_site:any', 'implant:any@phrase', 'closure:any@phrase', 'surgical_bed:any']
    - any: [section.wound]
      none: [pneumonia@note, other_source@note]
    - all: ['after_operation:any@here']
      any: ['collection:any@phrase', 'deep_tissue:any@phrase', 'body_cavity:any@phrase']
    - none: [pneumonia@note, other_wound@note, other_source@note]
      about: ['troubled_site:any', 'implant:any', 'surgical_bed:any']
      rivals: ['healthy_site:any']
      look_back: '2'
    - all: ['postoperative:any@phrase', 'after_operation:any@here']
      none: [pneumonia, other_source, other_site]
    - all: ['after_operation:any@here']
      none: [pneumonia@note, other_wound@note, other_source@note, healthy_site@note]
    examples:
    - text: The incision has become infected.
      expect: [site_infection]
    - text: Cellulitis of the shin around a venous ulcer. Neck incision healed.
      expect: []
  other_source:
    internal: 'true'
    from: ['urinary_infection:possible', 'line_infection:possible', 'other_infection:possible',
      'source_disease:possible']
    none: ['reason_for:any@before']
    examples:
    - text: He also has a UTI.
      expect: [other_source]
  wound_pus:
    from: acquired
    all: ['pus:any@here']
    cases:
    - any: ['incision:any', 'surgical_wound:any', 'closure:any', 'implant:any', section.wound]
    - about: ['troubled_site:any', 'closure:any']
      rivals: ['healthy_site:any']
      look_back: '3'
    - all: ['after_operation:any@here']
      any: ['drain:any', 'collection:any@nearby', 'body_cavity:any', 'specimen:any',
        'surgical_bed:any']
    - all: ['after_operation:any@here']
      none: [healthy_site@note, other_wound@note, other_source@nearby]
    examples:
    - text: Pus from the incision.
      expect: [wound_pus]
    - text: No pus at the incision.
      expect: []
    - text: 'Midline incision:

        - edges apart

        - thick green drainage'
      expect: [wound_pus]
    - text: POD 3. Incision dry. Purulent sputum.
      expect: []
  deep_infection:
    description: An abscess or an organ infection that follows an operation, in one
      sentence or several.
    from: after_operation
    any: ['abscess:any@here', 'organ_infection:any@here']
    examples:
    - text: She had a colectomy last week. CT shows a pelvic abscess.
      expect: [deep_infection]
  site_culture:
    description: An organism from a wound, a collection, a joint or an implant after
      an operation.
    from: acquired
    all: ['organism:any@here']
    cases:
    - any: ['culture:any@nearby', growth]
    any: ['after_operation:any@here', 'incision:any@nearby', 'implant:any@nearby',
      reoperation@note]
    about: ['troubled_site:any', 'collection:any', 'specimen:any', pus, 'implant:any',
      'drain:any', turbid_fluid]
    rivals: ['healthy_site:any', 'blood_culture:any']
    look_back: '1'
    examples:
    - text: POD 9. Wound culture grew MRSA.
      expect: [site_culture]
  wound_sign:
    from: ['erythema:possible', 'induration:possible', 'turbid_fluid:possible', 'warmth:possible',
      'odor:possible']
    none: [other_site@phrase]
    cases:
    - about: ['troubled_site:any', 'closure:any', 'implant:any']
      rivals: ['pneumonia:possible', 'urinary_infection:possible', 'line_infection:possible',
        'other_infection:possible', 'other_wound:ever', stitch_abscess]
      look_back: '1'
    - any: [section.wound]
    examples:
    - text: 'Incision:

        Site color: red'
      expect: [wound_sign]
  treated_sign:
    description: Signs at the wound, for which it was opened or antibiotics were started.
    from: wound_sign
    none: [other_cause@note, stitch_abscess@note, 'operative_note:any@note', 'ssi_denied:negated@later']
    cases:
    - all: [antibiotic@later, started@note]
      none: [pneumonia@later, other_source@later, primary_infection@note]
    - any: [wound_opened@later, washout@later]
      none: [collection@note]
    examples:
    - text: The incision is red and indurated. Started cephalexin.
      expect: [treated_sign]
    - text: The incision is a little red. Started ceftriaxone for pneumonia.
      expect: []
  ssi_evidence:
    description: Whatever would show an SSI by itself, with its flags.
    from: [ssi_stated, site_infection, wound_pus, deep_infection, site_culture]
    examples:
    - text: No wound infection.
      expect: ['ssi_evidence:negated']
  ssi_denied:
    internal: 'true'
    from: ['ssi_stated:negated', 'infection:negated', 'cellulitis:negated']
    none: ['unrelated:any@here', deep_qualifier@here, 'organ_infection:any@here']
    examples:
    - text: Wound infection was ruled out.
      expect: ['ssi_denied:negated']
  deep_finding:
    internal: 'true'
    from: [abscess, organ_infection]
    examples:
    - text: No abscess.
      expect: ['deep_finding:negated']
  unfounded_worry:
    description: A patient's own worry, in a note with no sign to support it.
    internal: 'true'
    from: ['ssi_evidence:uncertain']
    all: [own_worry@before]
    none: ['wound_sign:possible@note', erythema@note, 'pus:possible@note', fever@note,
      drainage@note, swelling@note]
    examples:
    - text: She is worried the wound might be infected. No redness.
      expect: ['unfounded_worry:uncertain']
  open_suspicion:
    description: A suspected SSI that the rest of the note does not dismiss.
    from: ['ssi_evidence:uncertain']
    none: ['ssi_denied:negated@later', 'dismissed:any@later', unlikely@phrase, 'unfounded_worry:any@here']
    cases:
    - none: ['deep_finding:any@here']
    - none: ['deep_finding:negated@later', 'collection:negated@later']
    examples:
    - text: Wound infection is unlikely.
      expect: [ssi.negative]
    - text: Possible incisional infection. No abscess.
      expect: ['open_suspicion:uncertain']
    - text: Possible wound infection.
      expect: ['open_suspicion:uncertain']
  organ_space_evidence:
    from: ['ssi_evidence:possible']
    cases:
    - any: ['organ_infection:possible@note', 'leak:possible@note', organ_space_term@phrase]
    - any: [body_cavity@phrase]
      none: ['wound:any@phrase', deep_tissue, superficial_tissue]
    - any: [body_cavity, 'surgical_bed:any', 'drain:any@phrase']
      none: ['incision:any@phrase', 'wound:any@phrase', deep_tissue]
    - any: ['deep_infection:any@here', 'collection:any', 'site_culture:any@here']
      none: ['incision:any@nearby', 'wound:any@nearby', deep_tissue@nearby, superficial_tissue@note,
        'implant:any']
    - any: ['implant:any@phrase', specimen]
      all: ['joint:any@note']
      none: ['incision:any', 'wound:any']
    examples:
    - text: POD 8. Pelvic abscess.
      expect: [organ_space_evidence]
    - text: Organ/space surgical site infection.
      expect: [organ_space_evidence]
  deep_evidence:
    from: ['ssi_evidence:possible']
    any: [deep_tissue, 'implant:any@phrase']
    none: [superficial_tissue@phrase]
    examples:
    - text: Pus beneath the fascia of the incision.
      expect: [deep_evidence]
    - text: Wound infection, rectus sheath intact.
      expect: []
  infection_at_surgery:
    description: Infection seen during an operation.
    from: ['abscess:possible', 'pus:possible', 'organ_infection:possible', 'ssi_stated:possible']
    cases:
    - all: ['operative_note:any@note']
    - all: [section.findings]
      none: [imaging@note]
    - all: [primary_infection@here]
      any: ['operation:ever@note', 'postoperative:any@note']
    examples:
    - text: 'Operative note. Findings: pus in the pelvis.'
      expect: [infection_at_surgery]
sections:
  present_illness:
    terms: [(history|hx) of (the|) (present|presenting|current) (illness|complaint|problem),
      (hpi|hpc|present illness|interval history|interval events|subjective|overnight|overnight
        events|events), (chief|presenting) (complaint|complaints|concern), (cc|reason
        for (visit|consult|consultation|admission|referral)|history|clinical history|background)]
    examples:
    - text: 'History of present illness: fever since Monday.'
      target: fever
      expect: []
    - text: 'HPI

        Fever since Monday.'
      expect: [present_illness]
  past_history:
    terms: [(past|previous|prior) (medical|surgical|medical and surgical|medical/surgical|health|ob|gyn|)
        (history|hx), (medical|surgical) (history|hx), (pmh|pmhx|psh|pshx|pmh/psh|pmsh|past|hx|past
        problems|resolved problems|inactive problems|past illnesses), (past|previous|prior)
        (surgeries|operations|procedures|admissions|hospitalizations|infections)]
    sets: historical
    keeps: [medical, surgical, illnesses, operations, surgeries, childhood, other]
    until: [(presents|presenting|presented today|here for|here with|comes in|admitted
        with|today|tonight|this morning), (on exam|on examination|o/e|exam shows|exam
        reveals|examination shows|now with|now has|pod)]
    examples:
    - text: 'PMH:

        - diabetes

        - wound infection'
      target: wound infection
      expect: [historical]
    - text: 'PMH: diabetes

        Abdomen: wound infection'
      target: wound infection
      expect: []
    - text: 'PMH: gout, asthma. Presents with a wound infection.'
      target: wound infection
      expect: []
    - text: Her past medical history was reviewed. Pus is draining.
      expect: []
  family_history:
    terms: [family (history|hx|medical history), fh, fhx, fam hx, fmh]
    sets: family
    keeps: [$relative, maternal, paternal]
    until: [(presents|presenting|presented today|here for|here with|comes in|admitted
        with|today|tonight|this morning), (on exam|on examination|o/e|exam shows|exam
        reveals|examination shows|now with|now has|pod)]
    examples:
    - text: 'Family history:

        Mother: MRSA'
      target: MRSA
      expect: [family]
    - text: 'FH: gout  Exam: cellulitis of the wound'
      target: cellulitis
      expect: []
  social_history:
    terms: [(his|her|) social (history|hx), shx, habits, personal history]
    sets: historical
    until: [(presents|presenting|presented today|here for|here with|comes in|admitted
        with|today|tonight|this morning), (on exam|on examination|o/e|exam shows|exam
        reveals|examination shows|now with|now has|pod)]
    examples:
    - text: 'Social history: lives alone.'
      expect: [social_history]
  allergies:
    terms: [allergies, allergy, drug allergies, adverse reactions]
    sets: historical
    until: [(presents|presenting|presented today|here for|here with|comes in|admitted
        with|today|tonight|this morning), (on exam|on examination|o/e|exam shows|exam
        reveals|examination shows|now with|now has|pod)]
    examples:
    - text: 'ALLERGIES: none'
      expect: [allergies]
  medications:
    terms: [(current|home|discharge|admission|outpatient|inpatient|) (medications|meds),
      medication list]
    examples:
    - text: 'Home meds: aspirin'
      expect: [medications]
  review_of_systems:
    terms: [review of systems, ros, systems review]
    examples:
    - text: ROS  Negative for chills
      expect: [review_of_systems]
  examination:
    terms: [(physical|clinical|) (exam|examination), pe, o/e, on examination, objective,
      vitals, vital signs]
    examples:
    - text: 'Physical Exam:

        Afebrile.'
      expect: [examination]
  wound:
    terms: [(surgical|operative|abdominal|midline|sternal|) (wound|wounds|incision|incisions),
      (wound|incision|surgical site) (assessment|exam|examination|check|description|status|review|appearance),
      (surgical|operative|op|incision) site]
    keeps: [(site|wound|skin|drainage|exudate|discharge|) (color|colour|appearance|type|amount|size|status|description),
      (location|site|drainage|exudate|discharge|odor|odour|edges|margins|bed|wound
        bed|base|periwound|peri-wound), (erythema|redness|warmth|swelling|induration|tenderness|pain|closure|dressing|approximation|tunneling),
      (depth|length|width|surrounding skin|skin|temperature|signs of infection|infection|fluctuance|pus|healing)]
    examples:
    - text: 'Incision:

        Site color: red

        Drainage: purulent'
      expect: [wound]
    - text: She cleans the wound  daily.
      expect: []
  results:
    terms: [(labs|laboratory|laboratory data|lab results|results|data|micro|microbiology|cultures|pathology),
      (imaging|radiology|studies|investigations)]
    examples:
    - text: 'Labs: WBC 12'
      expect: [results]
  indication:
    terms: [(clinical|) (indication|indications), indication(|s) for (surgery|procedure|operation|the
        procedure)]
    examples:
    - text: 'INDICATION: pain'
      expect: [indication]
  question:
    terms: [clinical question, question, query, reason for (exam|study|examination|scan)]
    sets: uncertain
    examples:
    - text: 'Clinical question: abscess. FINDINGS: none.'
      target: abscess
      expect: [uncertain]
  diagnosis:
    terms: [(pre-op|pre-operative|post-op|post-operative|admission|admitting|discharge|final|)
        (diagnosis|diagnoses|dx), (principal|primary|secondary|transfer|working) (diagnosis|diagnoses|dx),
      (active problems|problem list|problems|active issues|complications)]
    examples:
    - text: 'POSTOP DX: hernia'
      expect: [diagnosis]
  procedure:
    terms: [(procedure|procedures|operation|operations|surgery) (performed|in detail|details|note|),
      (description|details) of (the|) (procedure|operation|surgery), (technique|operative
        note|op note|operative report|operative technique)]
    examples:
    - text: 'Procedure: colectomy'
      expect: [procedure]
  findings:
    terms: [(operative|intra-operative|intra-op|) findings]
    examples:
    - text: 'Findings: adhesions'
      expect: [findings]
  course:
    terms: [(brief|) (hospital|clinical|post-operative|post-op|ed|) course]
    examples:
    - text: 'Hospital course: uneventful'
      expect: [course]
  assessment:
    terms: [(assessment|impression|impressions|imp|conclusion|conclusions|summary|mdm|medical
        decision making), (assessment|impression) (and|&|/) plan, (a/p|a&p)]
    examples:
    - text: 'A/P: doing well'
      expect: [assessment]
  plan:
    terms: [plan, plans, recommendation, recommendations, recs, disposition, dispo,
      follow-up]
    examples:
    - text: Plan - home tomorrow
      expect: [plan]
  precautions:
    terms: [(return|ed|er|discharge) precautions, (warning|danger) (signs|symptoms|signs
        and symptoms), (red flags|safety-netting|safety net advice|things to watch
        for|what to watch for|what to look out for), (when|reasons) to (call|seek|return|get|contact|come|go|worry),
      (when|reasons) to (call|seek|return|get|contact|come|go) ..4 (care|help|attention|advice|doctor|surgeon|us),
      (when|reasons) to (call|seek|return|get|contact|come|go) ..4 (office|clinic|hospital|provider|team|back|ed|er),
      when should (i|you) ..4 (help|care|doctor|surgeon|call), (signs|symptoms|signs
        and symptoms) ..3 to (watch for|look for|report|look out for), (patient|discharge|wound
        care|home care|after-care|post-op|post-operative) (education|teaching|information)]
    sets: hypothetical
    until: [(on exam|on examination|exam shows|exam reveals|today|this morning|at
        present|addendum)]
    examples:
    - text: WHEN TO SEEK CARE  Your wound is red.  Pus is draining.
      target: Pus
      expect: [hypothetical]
    - text: 'Return precautions: fever, pus.


        The wound is infected.'
      target: infected
      expect: []
  instructions:
    terms: [(discharge|patient|post-op|post-operative|wound care|home|home care|care|)
        instructions]
    examples:
    - text: 'Instructions: keep dry'
      expect: [instructions]
  risks:
    terms: [(surgical|operative|procedure|specific|general|material|) risks (discussed|reviewed|explained|),
      'risks (and|&|/|,) (benefits|complications|benefits and alternatives)', (possible|potential)
        (complications|risks|side effects), (informed|) consent]
    sets: hypothetical
    until: [(was taken|was brought|was placed|was prepped|on exam|on examination|today)]
    examples:
    - text: 'Risks discussed: bleeding, infection, leak.'
      target: infection
      expect: [hypothetical]
