# Surgical site infection (SSI): concepts, the evidence that they add up to, and the verdict for
# each note and each operation. The language is described in docs/rules.md.
format: 1
name: ssi
description: Surgical site infection
extends: [core]

lists:
  infection:
    - (infection|infections|infxn|infxns|infx|infn|infec|infect|infecton|infction|infeciton|infetion|inection|sepsis)
    - (superinfection|super-infection)
  infected: [(infected|infectd|infeced|superinfected|super-infected|septic)]
  abscess: [(abscess|abscesses|abcess|abcesses|absess|abscence formation|abces|absces|abscss)]
  cellulitis: [(cellulitis|celulitis|cellulitus|cellulits|cellullitis|cellulitic|erysipelas)]
  post_op: [(post-op|post-operative|post-operatively|post-surgical|post-surgery|post-procedural|post-procedure)]
  incision: [(incision|incisions|incisional|incison|incisons|incsion|insicion|incission|inscision)]
  implant:
    - (mesh|graft|endograft|stent graft|prosthesis|prostheses|prosthetic|endoprosthesis|implant|implants|hardware)
    - (metalwork|expander|instrumentation|avg|cranioplasty|bone flap|arthroplasty|hemiarthroplasty|tka|tha|tkr|thr)
    - (pacemaker|icd|ppm|cied|generator|lvad|driveline|stimulator|shunt|shunt system|gastric band|pocket)
    - (device|pump|neuromodulator|interstim|ipg|acetabular cup|liner|suburethral sling|mesh sling|(transobturator|vaginal) tape|buckle|artificial sphincter|allograft|anchors|spacer|electrode|valve prosthesis)
    - (hip|knee|shoulder|joint|valve) replacement
    - (replaced|artificial|new) (hip|knee|shoulder|joint|valve)
  operation:
    - "*(ectomy|ectomies|otomy|otomies|plasty|plasties|pexy|rrhaphy|odesis)"
    - (surgery|surgeries|operation|operations|operated|re-operation|surgical intervention|surgical procedure)
    - (resection|excision|repair|reconstruction|amputation|transplant|transplantation|txp|bypass|fusion|fixation)
    - (takedown|reversal|ablation|decompression|augmentation|implantation|implanted|replacement|revision)
    - (laparoscopy|arthroscopy|thoracoscopy|vats|ex-lap|fundoplication|whipple|hartmann|hartmanns|ivor lewis)
    - (cesarean|caesarean|cesarian|c-section|c/s|ltcs|lscs|lap chole|chole|appy|crani|lami|sleeve|tummy tuck)
    - (cabg|avr|mvr|tavr|evar|orif|tka|tha|tkr|thr|acdf|tlif|plif|alif|psif|lar|apr|tah|tlh|bka|aka|diep|rygb|dhs)
    - (unicompartmental knee|total (knee|hip|shoulder|ankle)|(knee|hip) done)
    - (burr hole|burr holes|cataract extraction|lens implant|cochlear implant|enucleation|marsupialization|cutdown)
    - (fem-pop|ileal conduit|free flap|nailing|plating|lasik|keratomileusis|phacoemulsification|cytoreduction|debulking|stenting|grafting|stoma closure|ileostomy closure|colostomy closure)
  surgical: [(surgical|sugical|surgcal|surigcal|surg|surgial|operative|operation|surgery|op)]
  fluid: [(drainage|drainge|discharge|fluid|exudate|material|secretion|secretions|ooze|output|liquid|aspirate)]
  pus_colour: [(yellow|yellowish|green|greenish|yellow-green|tan|brown|grey|gray)]
  pus_consistency: [(thick|milky|creamy|opaque|viscous)]
  time_span: [(day|days|d|week|weeks|wk|wks|month|months|mo|mos|fortnight)]
  body_cavity:
    - (intra-abdominal|abdominal|intra-peritoneal|peritoneal|pelvic|pelvis|presacral|subphrenic|subhepatic)
    - (paracolic|retroperitoneal|subdiaphragmatic|perihepatic|perisplenic|peripancreatic|perigastric|interloop)
    - (mediastinal|retrosternal|intrathoracic|pleural|intracranial|epidural|subdural|intra-articular|cuff|vault)
    - (douglas|cul-de-sac|perianastomotic|peritransplant|perinephric|hepatic|liver|psoas|rlq|luq|ruq|iliac fossa)
    - (rectovesical|uterine|adnexal|bladder flap|lesser sac|biloma|urinoma|subcapsular|intracerebral|brain)

cues:
  # After an operation "s/p" introduces the current episode, not past history.
  status_post: {add: {skips: [operation, implant, incision, washout, postoperative]}}

concepts:
  # Anatomy
  abdomen:
    terms: [abdomen, abdominal, abd, belly, umbilicus, umbilical, flank, pannus]
    examples: [{text: Abdomen soft., expect: [abdomen]}]
  pelvis:
    terms: [pelvis, pelvic, perineum, perineal, groin, inguinal]
    examples: [{text: Left groin., expect: [pelvis]}]
  chest:
    terms: [sternum, sternal, chest wall, breast, mediastinum, axilla]
    examples: [{text: Sternum stable., expect: [chest]}]
  joint:
    terms: [hip, knee, joint, synovial]
    examples: [{text: Right knee., expect: [joint]}]
  body_cavity:
    internal: true
    terms: [$body_cavity, all four quadrants, (gallbladder|splenic) fossa, (right|left) (upper|lower) quadrant]
    unless: [abdominal (wall|pain|binder|closure|exam), pelvic (pain|exam), $body_cavity (wound|incision|port)]
    examples: [{text: Fluid in the subphrenic space., expect: [body_cavity]}]
  superficial_tissue:
    internal: true
    terms: [(superficial|subcutaneous|subq|sub-q|subcut|skin only|limited to (the|) skin|abdominal wall)]
    unless: [(superficial|subcutaneous) (femoral|heparin|icd|insulin)]
    examples: [{text: Subcutaneous fat., expect: [superficial_tissue]}]
  deep_tissue:
    internal: true
    terms:
      - (deep|deep-seated|fascia|fascial|subfascial|muscle|muscles|muscular|sheath|paraspinal|platysma|necrotizing)
      - (musculature|intramuscular|retrorectus|retromuscular|submuscular|subpectoral|gluteus|latissimus|non-union)
    unless:
      - (above|superficial to|not|to intact|intact|over|overlying|down to intact) (the|) (intact|) (fascia|deep|muscle|platysma|sheath)
      - (cm|mm) deep
      - (fascia|sheath) ..3 (intact|ok|okay|closed|not visible|holding|solid|secure)
      - (deep (vein|venous|breath|breathing)|probe deep)
      - (no|not|without|nor) ..4 (deep|fascia|fascial|subfascial|muscle)
    examples:
      - {text: Pus below the fascia., expect: [deep_tissue]}
      - {text: "Fascia probed, intact.", expect: []}

  # Operations, and what they leave behind
  operation:
    terms:
      - $operation
      - (cut out|excised|resected|repaired|replaced|fused|revised|reconstructed|amputated|transplanted|underwent)
      - (undergone|laparoscopically|laparoscopic|robotic|robotically|arthroscopically|thoracoscopically)
      - $implant ..3 (placed|inserted|fitted|put in)
      - (placement|insertion) of ..3 $implant
      - (removed|taken out|inserted|fixed|plated|pinned) ..7 ago
      - (ovary|ovaries|gallbladder|appendix|uterus|kidney|spleen|tumor|tumour|mass|cyst|lesion|lump) (was|were|) removed
    unless:
      - (underwent|undergone) (an|a|) ($incision (and|&) drainage|i&d|drainage|aspiration|colonoscopy|endoscopy|biopsy)
      - (underwent|undergone) ..2 (ct|mri|imaging|ultrasound|chemotherapy|radiation|radiotherapy|dialysis|testing)
      - (potassium|magnesium|electrolytes|lytes|foley|catheter|dressing|packing|tube) ..1 replaced
      - (anatomy|phlebotomy|dichotomy|angioplasty|fluid replacement|hormone replacement|sleeve of|aka :)
      - (general|plastic|vascular|thoracic|cardiac|colorectal|peds|pediatric|trauma|orthopedic|day) surgery
      - surgery (consult|consulted|clinic|team|service|attending|resident|daily|progress|office|note|to see)
      - (for|needs|need|recommend|consider|schedule|scheduled for|plan|planned|await|awaiting|before|prior to) surgery
    examples:
      - {text: Underwent right hemicolectomy., expect: [operation]}
      - {text: Normal anatomy., expect: []}
  postoperative:
    description: Places the note, or an event, some time after an operation.
    terms:
      - $post_op
      - (pod|pod1*|pod2*|pod3*|pod4*|pod5*|pod6*|pod7*|pod8*|pod9*|s/p|status post|operated (level|side|site))
      - $time_span (after|post|following|since|from|out|later|ago|earlier|previously|back|before|afterwards)
      - (year|years) (after|post|following|later|out)
      - at (two|three|four|five|six|eight|ten|2|3|4|5|6|8|10) (days|weeks|months)
      - (day|week) $digit
      - (second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|twelfth|fourteenth) (day|week|month)
      - (after|following|since|aftermath of) (the|his|her|this|a|an|) (surgery|operation|procedure|discharge|going home)
      - after hospital discharge
      - post-(cesarean|caesarean|partum|transplant|cabg|craniotomy|sternotomy|laparotomy|hysterectomy|cholecystectomy)
      - (re-admitted|re-admission|re-admit|re-hospitalised|re-hospitalized|recent|recently|last (week|month)|earlier this (week|month))
      - (d3|d4|d5|d6|d7|d8|d9|d10|d11|d12|d13|d14)
    unless: [$post_op (diagnosis|diagnoses|dx|instructions|orders|plan|condition|care), recent (uti|travel|labs)]
    examples: [{text: Ten days after surgery., expect: [postoperative]}]
  just_operated:
    description: Too soon after the operation for a deep infection to be its result.
    internal: true
    terms:
      - (pod|ppd|$post_op day) (#|) (0|1|2|zero|one|two)
      - (pod0|pod1|pod2|post-op check|evening of surgery|night of surgery|day of surgery)
      - (day|d) (0|1|2|one|two) (after|post|following|from|s/p|$post_op)
      - (d1|d2|one day|two days|1 day|2 days|hours|hrs) (after|post|following|from|s/p)
    examples: [{text: POD 1 from appendectomy., expect: [just_operated]}]
  healing:
    internal: true
    terms:
      - (healed|healing (well|nicely|normally|beautifully|appropriately|as expected)|well-approximated|c/d/i|cdi)
      - (clean|dry|healthy|neat|pristine|unremarkable|benign|quiet|(look|looks|is|are) (good|fine|great|well|ok))
    unless: [(not|poorly|never|non) (yet|fully|) (healed|clean|dry|healthy), (wet|moist) to dry, dry (dressing|gauze|gangrene), (keep|kept) ..3 (clean|dry)]
    examples: [{text: Incision c/d/i., expect: [healing]}]
  incision:
    terms:
      - $incision
      - ($surgical|$post_op|excision|amputation|harvest|donor|extraction|resection|operated|implant|recipient) (site|sites|area)
      - (surgical|operative|$post_op|laparotomy|sternal|sternotomy|midline|thoracotomy|perineal) (wound|wounds)
      - (port|trocar|stoma|ostomy|ileostomy|colostomy|graft|repair|closure|cesarean|c-section|evh) (site|sites)
      - (staple line|suture line|pfannenstiel|sternotomy|stump|scar|midline|inc|msi|surgical cut|umbilical port)
      - (pacemaker|device|generator|icd|ppm) (pocket|site)
      - "*(ectomy|otomy|plasty) (site|sites|wound|wounds|bed)"
      - (mohs|surgical|excision) defect
      - tonsillar (fossa|fossae|bed)
    unless:
      - $incision ..4 (made|performed|carried|created|extended|deepened|fashioned)
      - (made|make|making|through a|via a|using a) ..3 $incision
      - $incision (and|&) (drainage|drained|debridement)
      - (incisional (hernia|biopsy)|(phlebotomy|tracheotomy) site|stab incision|midline (shift|catheter|iv|structures)|(the|is|trachea|uvula) in midline|(off|in|across|to) the midline)
      - (duodenal|appendiceal|rectal|bronchial|cystic duct|pancreatic) stump
    examples:
      - {text: The port site is dry., expect: [incision]}
      - {text: An incision was made., expect: []}
  wound:
    terms: [wound, wounds, wnd, woud, wond, peri-wound]
    unless: [wound (class|protector|care (consult|nurse|clinic|team))]
    examples: [{text: The wound is dry., expect: [wound]}]
  closure:
    terms: [(the|skin) closure, nylons, staple, staples, clips, sutures, stitches, steri-strips, dermabond, skin glue]
    examples: [{text: Staples intact., expect: [closure]}]
  implant:
    terms: [$implant, peri-prosthetic, peri-graft, peri-implant, rods, screws, (the|femoral|tibial|locking|infected|to) (plate|miniplate)]
    unless: [(icd-9|icd-10|icd 9|icd 10|pus pocket|pocket of|a pocket|abscess pocket|to-left shunt|to-right shunt),
             (negative|positive) rods, (insulin|infusion|proton|breast|pca|pain|iv) pump, (assistive|compression|vac) device]
    examples: [{text: Fluid around the mesh., expect: [implant]}]
  surgical_bed:
    terms:
      - (surgical|operative|resection|laminectomy|thyroid|gallbladder|tumor|tumour|prostatic) (bed|cavity|field)
      - (anastomosis|anastomotic|anastamosis|anastamotic|vaginal cuff|cut surface|transection margin|operated level)
      - (gallbladder|splenic|nephrectomy) fossa
      - (duodenal|appendiceal|rectal|bronchial|pancreatic) stump
    examples: [{text: Fluid by the anastomosis., expect: [surgical_bed]}]
  drain:
    terms: [(jp|jackson-pratt|blake|hemovac|penrose|redivac|pigtail|chest tube|drains), drain]
    unless: [(to|will|would|and|not) drain]
    examples: [{text: JP serous., expect: [drain]}]
  operative_note:
    description: Wording that shows that the note describes an operation as it happens.
    internal: true
    terms:
      - (prepped and draped|draped in|prepped in|estimated blood loss|ebl|wound class|counts (were|) correct)
      - (pre-op|pre-operative) (diagnosis|diagnoses|dx)
      - (operative|op|operation) (note|report|summary|findings)
      - (in theatre|on (entry|entering|opening the)|surgical situs|under (ga|general (anesthesia|anaesthesia|anaesthetic)))
      - (during|at) (the|) (dissection|surgical exploration|exploration|laparotomy|laparoscopy|thoracotomy)
      - (emergency|urgent|diagnostic|exploratory) (laparoscopy|laparotomy|exploration) (showed|revealed|found|disclosed)
      - (during (the|) (surgery|operation)|(exploration|explored) for|simultaneous drainage)
      - $incision ..4 (made|performed|created)
    examples: [{text: The abdomen was prepped and draped., expect: [operative_note]}]
  imaging:
    internal: true
    terms: [(exam|examination|study|technique) (:|) (ct|mri|us|ultrasound), (with|without|iv|oral) contrast, (ct|mri|us) (a/p|abdomen|pelvis)]
    examples: [{text: CT abdomen., expect: [imaging]}]
  reoperation:
    description: Shows that an operation came before whatever the note describes.
    terms:
      - (re-laparotomy|re-laparoscopy|re-exploration|re-explored|re-look|re-operation|re-opening|take-back|re-opened|re-entered|re-incised)
      - (old|previous|prior|original|existing|recent) ..1 ($incision|portals|wound|suture line|staple line)
      - (back|return|returned|returns) to (the|) (or|theatre|theater|operating room)
      - (pod|$post_op day|$post_op course|$post_op period|re-admitted|re-admission)
      - (days|week|weeks|month|months|years) (after|post|following|status post|s/p|out from)
      - (days|weeks|months) from
      - (after|following) (this|that|his|her) (operation|surgery)
      - day $digit (after|post|following|status post|s/p|from)
    unless: [prior to ..1 ($incision|wound), (days|weeks|months) from (now|today)]
    examples: [{text: Taken back to the OR., expect: [reoperation]}]

  # Signs
  erythema:
    terms: [(erythema|erythematous|erythmea|erythem|eyrthema|redness|red|redder|reddened|inflamed|angry)]
    unless: [red (blood|cell|cells|rubber|flags|granulation|reflex|meat), (beefy|dark) red, bright red blood]
    examples: [{text: The site is red., expect: [erythema]}]
  warmth:
    terms: [warmth, warmer, hot, warm to (the|) touch, (red|erythematous|tender|pink) (and|) warm, "(,|and) warm (,|and)"]
    examples: [{text: Increased warmth., expect: [warmth]}]
  swelling:
    terms: [swelling, swollen, boggy]
    examples: [{text: Local swelling., expect: [swelling]}]
  induration:
    terms: [(induration|indurated|induraton|fluctuance|fluctuant|fluctuence|fluctuation)]
    examples: [{text: Indurated edges., expect: [induration]}]
  tenderness:
    terms: [tenderness, tender, ttp, throbbing]
    examples: [{text: Tender to touch., expect: [tenderness]}]
  fever:
    terms:
      - (fever|fevers|febrile|pyrexia|pyrexial|rigors|chills)
      - (t|tm|tmax|temp|temperature) (of|to|:|) (38|39|40|101|102|103|104)
    examples: [{text: Tmax 38.9, expect: [fever]}]
  dehiscence:
    terms: [(dehiscence|dehisced|dehisence|dehiscense|gaping|evisceration), wound (breakdown|separation), broken down]
    examples: [{text: Fascial dehiscence., expect: [dehiscence]}]
  odor:
    terms: [(malodor|malodorous|malodour|malodourous|foul|smelly|offensive|fetid|putrid)]
    examples: [{text: Foul smell., expect: [odor]}]

  # Drainage and collections
  drainage:
    terms: [(drainage|drainge|draining|exudate|oozing|weeping|discharging|sinus tract)]
    examples: [{text: Serous drainage., expect: [drainage]}]
  pus:
    terms:
      - (pus|puss|purulence|purulent|purulant|purulance|prulent|purlent|puralent|purulent $fluid|suppuration)
      - (sero-purulent|fibrino-purulent|sanguino-purulent|hemopurulent|haemopurulent|suppurating|suppurative)
      - $pus_consistency ..2 $pus_colour ..2 $fluid
      - $pus_colour ..1 $pus_consistency ..2 $fluid
      - $fluid ..3 $pus_consistency ..2 $pus_colour
      - $fluid ..3 $pus_colour ..2 $pus_consistency
      - creamy $fluid
    examples:
      - {text: "Thick, yellow drainage.", expect: [pus]}
      - {text: Thin yellow drainage., expect: []}
  turbid_fluid:
    terms: [(cloudy|murky|turbid|foul|foul-smelling|offensive|malodorous|dishwater|green|greenish) ..2 $fluid]
    examples: [{text: Cloudy foul fluid., expect: [turbid_fluid]}]
  abscess:
    terms: [$abscess, phlegmon]
    unless: [(stitch|suture|sterile) $abscess]
    examples: [{text: A pelvic abcess., expect: [abscess]}]
  collection:
    terms: [collection, collections, seroma, hematoma, haematoma, biloma, lymphocele, urinoma]
    unless: [(urine|specimen|data|blood|sputum) collection]
    examples: [{text: A fluid collection., expect: [collection]}]
  leak:
    terms: [(anastomotic|anastamotic|staple line|stump|bile) (leak|leakage|dehiscence|breakdown|blow-out|disruption)]
    examples: [{text: Anastomotic leak., expect: [leak]}]

  # Cultures
  specimen:
    internal: true
    terms: [(aspirate|aspirated|aspiration of|swab|swabs|tap|taps|punctured|csf|cerebrospinal fluid|sonication|joint fluid|specimens|(joint|intra-op|intra-operative|deep|fluid|or) cultures|tissue (culture|cultures)|synovial fluid|drain fluid)]
    examples: [{text: Swab sent., expect: [specimen]}]
  culture:
    terms: [(culture|cultures|cultured|culturing|cx|cxs|gram stain|c&s|mc&s)]
    examples: [{text: Culture sent., expect: [culture]}]
  growth:
    internal: true
    terms: [(grew|growing|grows|grown|isolated|yielded|positive for|identified|recovered|found to contain)]
    examples: [{text: It grew MRSA., expect: [growth]}]
  blood_culture:
    internal: true
    terms: [blood (culture|cultures|cx), bcx, bacteremia, bacteraemia, bottles]
    examples: [{text: Blood cultures sent., expect: [blood_culture]}]
  organism:
    terms:
      - (mrsa|mssa|vre|esbl|gpc|gpcs|gnr|gnrs|staph|strep|anaerobes|polymicrobial|gram (positive|negative) (cocci|rods))
      - (staphylococc|streptococc|enterococc|enterobacter|pseudomon|klebsiell|bacteroides|mycobacteri|clostridium)*
      - (proteus|serratia|candida|acinetobacter|citrobacter|morganella|cutibacterium|corynebacterium|aspergillus)
      - (escherichia|listeria|nocardia|propionibacterium|finegoldia|mycoplasma|salmonella|haemophilus|prevotella)
      - (fusobacterium|actinomyces|pasteurella|stenotrophomonas|burkholderia|aeromonas|peptostreptococcus|coliforms)
      - (e|s|p|c|b|k) (.|) (coli|aureus|epidermidis|acnes|faecalis|faecium|aeruginosa|fragilis|cloacae|albicans)
    unless: [clostridium difficile, (mrsa|mssa|vre) (screen|swab|nares|pcr|colonization|colonisation|carrier|coverage)]
    examples: [{text: Grew S. aureus., expect: [organism]}]

  # Treatment
  antibiotic:
    terms:
      - (antibiotic|antibiotics|abx|antimicrobial|antimicrobials|vanc|vanco|zosyn|tazocin|pip-tazo|unasyn|augmentin)
      - (keflex|ancef|bactrim|septra|tmp-smx|co-trimoxazole|co-amox|co-amoxiclav|flagyl|metronidazole|linezolid)
      - (cipro|levaquin|doxy|clinda|fluclox|rocephin|trimethoprim|rifampin|rifampicin|teicoplanin|gentamicin)
      - (cef|ceph)(alexin|azolin|adroxil|triaxone|epime|uroxime|dinir|tazidime|oxitin|podoxime|taroline|aclor)
      - "*(cillin|floxacin|mycin|cycline|penem)"
    unless: [antibiotic (ointment|cream|irrigation|solution|prophylaxis), (prophylactic|pre-op|peri-operative) (antibiotics|abx)]
    examples: [{text: Started flucloxacillin., expect: [antibiotic]}]
  started:
    internal: true
    terms:
      - (start|started|starting|begin|began|begun|commence|commenced|commencing|prescribe|prescribed|initiated)
      - (rx|sent in|called in|course of|received|weeks of|days of|treat|treating|treated|placed on|put on|switched to|given|gave|x5d|x7d|x10d)
      - (x|for) (5|7|10|14|five|seven|ten|a|one|two) (d|days|week|weeks)
    examples: [{text: Started cephalexin., expect: [started]}]
  wound_opened:
    terms:
      - (opened|laid open|unroofed|lanced|packed|wicked|probed open)
      - (staples|clips|sutures) ..2 (removed|out) ..3 (bedside|drain|express*|releas*)
    examples: [{text: Opened at the bedside., expect: [wound_opened]}]
  washout:
    terms:
      - (wash-out|wash-outs|washed out|debridement|debrided|debridment|dair|i&d|i & d|lavage|explant|explantation)
      - (incision|irrigation) (and|&) (drainage|debridement)
      - (percutaneous|ir|ct-guided|image-guided) (drain|drainage)
    examples: [{text: Taken for washout., expect: [washout]}]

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
      - (dswi|sswi|pji|fracture-related infection|parietal suppuration|wound suppuration)
      - (amputation|excision|donor|extraction|graft|repair) site ($infection|$abscess|$cellulitis)
      - $infection (of|at|in|involving|around) (the|his|her|a|) ..2 ($implant|surgical site)
      - (prosthetic|peri-prosthetic) (joint|hip|knee|shoulder|valve|graft|mesh|) ($infection|endocarditis)
      - (septic arthritis|endocarditis) (of|in|on) (a|the|his|her) prosthetic
      - $implant $infection
      - $infected ..4 $implant
      - $infected (non-union|nonunion|fusion|repair|anastomosis)
      - sepsis (of|at|in) the ..2 (wound|$incision)
      - $infected ..2 ($incision|surgical (wound|site)|sternotomy|stump)
    examples:
      - {text: Superficial surgical site infection., expect: [ssi_diagnosis]}
      - {text: Infected hernia mesh., expect: [ssi_diagnosis]}
  ssi_abbreviation:
    terms: [ssi, ssis]
    examples: [{text: Treating an SSI., expect: [ssi_abbreviation]}]
  infected_wound:
    terms: [(wound|wnd|woud|wond) ($infection|$abscess|$cellulitis), $infected ..2 (wound|wounds)]
    examples: [{text: Wound infxn., expect: [infected_wound]}]
  infection:
    terms: [$infection, $infected]
    unless:
      - (infection (control|prevention|preventionist|screen|markers|disease)|septic (shock|screen|work-up|emboli))
      - sepsis
      - (becomes|become|be|is|was|looks|not|appears|became|appearing) septic
    examples: [{text: It looks infected., expect: [infection]}]
  cellulitis:
    terms: [$cellulitis, necroti(z|s)ing (fasciitis|soft tissue infection)]
    examples: [{text: Spreading cellulitis., expect: [cellulitis]}]
  organ_infection:
    description: An infection of an organ or space, which is an SSI when it follows an operation there.
    terms:
      - (peritonitis|mediastinitis|endometritis|endomyometritis|empyema|meningitis|ventriculitis|endophthalmitis)
      - (keratitis|hypopyon|aortitis|arteritis|pyarthrosis|pyometra|cerebritis|chondritis|perichondritis)
      - (osteomyelitis|discitis|diskitis|spondylodiscitis|osteitis|endocarditis|septic (arthritis|joint|knee|hip))
      - (intra-abdominal|abdominal|pelvic|intracranial|joint|bone|deep space|csf|cns|pleural|intra-ocular) $infection
    unless: [(chemical|aseptic|viral|cryptococcal|spontaneous bacterial|native valve|carcinomatous) (meningitis|peritonitis|endocarditis)]
    examples: [{text: Mediastinitis., expect: [organ_infection]}]
  organ_space_term:
    internal: true
    terms: [organ space, organ/space, tkr, thr, peri-prosthetic, aortic (graft|endograft), pji, dswi, deep sternal, shunt, (prosthetic|peri-prosthetic) (joint|hip|knee|valve), tka, tha]
    examples: [{text: Organ/space SSI., expect: [organ_space_term]}]
  deep_qualifier:
    internal: true
    terms: [(deep|deeper|systemic|organ space|organ/space|other) ..2 ($infection|ssi)]
    examples: [{text: No deep infection., expect: [deep_qualifier]}]
  stitch_abscess:
    terms: [(stitch|suture) ($abscess|granuloma|reaction|sinus), spitting (suture|stitch), pin (site|track|tract)]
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
      - (urine|urinary|urinalysis|ua|foley|urostomy|urethra|urethral|nephrostomy|stool|diarrhea|diarrhoea|eye|conjunctiva)
    unless: [urinary retention]
    examples: [{text: Purulent sputum., expect: [other_site]}]
  line_infection:
    terms:
      - (clabsi|crbsi|phlebitis|thrombophlebitis|cannula|picc|central line|cvc|arterial line|peripheral iv|piv)
      - (iv|intravenous|line|catheter|injection|venipuncture|exit|peg|g-tube|drip|infusion) (site|sites|infection|sepsis)
    unless: [(via|through|need|place|by) (a|the|) picc, (from|through) the cannula]
    examples: [{text: Red IV site., expect: [line_infection]}]
  other_infection:
    terms:
      - (c|clostridium|clostridioides) (.|) (diff|difficile)
      - (colitis|gastroenteritis|sinusitis|otitis|pharyngitis|tonsillitis|mastitis|parotitis|conjunctivitis|thrush)
      - (covid|sars-cov-2|rsv|norovirus|virus|influenza|cmv|hiv|hpv|viral|yeast|herpes|zoster|shingles|dengue|hepatitis|opportunistic|pylori|uri)
      - (ear|sinus|throat|dental|tooth|bladder|kidney|nail|vaginal|eye|bloodstream) $infection
      - (cytomegalovirus|ebv|bk virus|stye|chalazion|blepharitis|preseptal|cryptococcal|pneumocystis|disseminated|candidal|fungal skin|tinea|campylobacter|hidradenitis|furuncle|carbuncle|prostatitis|sialadenitis|stensen*|vulval|vulvar|vaginitis|boil|boils|folliculitis|paronychia|impetigo|candidiasis|intertrigo|epididymitis)
    examples: [{text: C. diff colitis., expect: [other_infection]}]
  other_wound:
    description: A wound or a site that no surgeon made.
    terms:
      - (ulcer|ulcers|ulceration|decubitus|bedsore|pressure (injury|sore|wound)|diabetic foot|sacral wound|sacrum)
      - (laceration|lacerations|abrasion|abrasions|bite|bites|bit|bitten|scratch|burn|burns|splinter|skin tear)
      - (traumatic|puncture|gunshot|stab|blast|crush|chronic|heel|venous) (wound|wounds)
      - (graze|grazes|blister|insect|plantar|metatarsal head|road rash|degloving|tattoo|piercing|ingrown|sebaceous|epidermoid|pilonidal (abscess|cyst)|injection drug)
      - (tooth|teeth|gum|gums|periapical|dental|tonsil|tonsils|tonsillar|peritonsillar|nasal discharge|nares|rhinorrhea)
      - (axillary abscess|armpit|thorn|nail bed|toenail|molar|lactational|perianal|perirectal|ischiorectal|bartholin*|gluteal|buttock|antecubital|unrelated)
    unless: [tonsillar (fossa|fossae|bed), (a|little|wee) bit, bit (worse|better|more|less|of|sore|red), (non-healing|peptic|duodenal|gastric|marginal) ulcer]
    examples: [{text: A sacral pressure ulcer., expect: [other_wound]}]
  source_disease:
    description: A disease that gives rise to pus and abscesses without any operation.
    terms:
      - (appendicitis|diverticulitis|cholecystitis|pancreatitis|cholangitis|tenosynovitis|bursitis|mastoiditis|ethmoiditis)
      - (pelvic inflammatory disease|pid|mycotic aneurysm|crohn|crohn's|ludwig*|fournier*|perforated|perforation|ivdu|tuberculosis)
    examples: [{text: Acute appendicitis., expect: [source_disease]}]
  other_cause:
    description: A cause of redness or swelling that is not an infection.
    terms: [(dermatitis|allergic|allergy to|reactive|irritation|gout|radiation|ecchymosis|bruising|fat necrosis|pyoderma)]
    examples: [{text: Contact dermatitis., expect: [other_cause]}]
  other_ssi:
    description: What else "SSI" stands for, sliding scale insulin and Supplemental Security Income.
    internal: true
    terms:
      - (insulin|lantus|glargine|lispro|aspart|humalog|novolog|nph|metformin|glucose|glucoses|sugars|glycemic|a1c)
      - (sliding|accu-chek*|accucheck*|fingerstick*|qac|achs|ac/hs|units|dm|dm2|t2dm|diabetes|hyperglycemia|bg|fsbg)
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
      - (fournier|fournier's|presented with which|he presented with|she presented with)
    unless: [pre-op (diagnosis|diagnoses|dx), pre-operative (diagnosis|diagnoses|dx)]
    examples: [{text: Pus found at laparotomy., expect: [primary_source]}]
  first_operation:
    internal: true
    terms:
      - (no|without|denies|never had) (any|) (prior|previous|past|earlier) ..2 (surgery|surgeries|operations|procedures)
      - never (been|had|undergone|previously) ..3 (operated|surgery|operation|operations)
      - (never operated|surgically naive|virgin abdomen|first (surgery|operation)|no (operations|surgery) before)
      - (no surgical history|no history of surgery|was (his|her) first)
    examples: [{text: No prior abdominal surgery., expect: ["first_operation:any"]}]
  reason_for:
    internal: true
    terms: [(for|due to|because of|secondary to|2/2|failure of), to (treat|drain|evacuate|control|decompress), drainage of]
    examples: [{text: Colectomy for cancer., expect: [reason_for]}]
  contrast:
    internal: true
    terms: [but, however]
    examples: [{text: Well but sore., expect: [contrast]}]
  needing_operation:
    internal: true
    terms: [(requiring|required|necessitating|necessitated|needing|treated (by|with)) ..4 (surgery|replacement|resection)]
    examples: [{text: Endocarditis requiring valve replacement., expect: [needing_operation]}]
  new_event:
    description: Wording that introduces something that happened afterwards.
    internal: true
    terms:
      - (c/b|complicated by|complicating|complication of|developed|develops|developing|followed by|subsequently|new|now)
      - (re-admitted|re-admission|returns|returned|re-presents|re-presented|presents|presenting|recurrent|residual)
      - (became|become|since|then|found to have|shows|showed|demonstrates|revealed|reveals|occurred|ensued|marked by)
    examples: [{text: Course c/b ileus., expect: [new_event]}]
  present_time:
    internal: true
    terms: [(now|today|tonight|currently|presents|returns|recently|again|new|this (week|morning|admission))]
    examples: [{text: Seen today., expect: [present_time]}]
  other_event:
    internal: true
    terms: [(discharged|discharge|went home|removed|pulled|extubated|last seen|follow-up|appointment|until|through|born)]
    unless: [(purulent|wound|yellow|green|thick) discharge]
    examples: [{text: Discharged on POD 4., expect: [other_event]}]
  past_time:
    internal: true
    terms:
      - (in|since|of) (19|200|201|202)*
      - (years ago|years earlier|years previously|that year|at that time|at the time|originally|as a child|at age|amputee)
    unless: [at the time of]
    examples: [{text: Back in 2014., expect: [past_time]}]
  past_tense:
    internal: true
    terms: [was, were, became, had, c/b, complicated by, required, needed]
    examples: [{text: It became sore., expect: [past_tense]}]
  counselling:
    internal: true
    terms:
      - (counselled|counseled|booklet|leaflet|handout|information sheet|discharge sheet|pre-op (visit|class|teaching))
      - (wants|wishes|wish|agrees|elects|keen|happy|would like) to (proceed|go ahead)
      - (before|ahead of|prior to|after) your
    examples: [{text: She wishes to proceed., expect: [counselling]}]
  settled:
    internal: true
    terms: [(healed|complete healing|resolved|cured|eradicated|settled|cleared|recovered|recalls|no recurrence|well since|no problems)]
    examples: [{text: It healed completely., expect: [settled]}]
  unlikely:
    internal: true
    terms: [unlikely, doubt, doubtful, improbable, less likely]
    unless: [(not|no|little|in) (unlikely|doubt|improbable)]
    examples: [{text: This is unlikely., expect: [unlikely]}]
  own_worry:
    internal: true
    terms: [(patient|pt|he|she|$relative) (is|was|called|rang|) (worried|concerned|afraid|anxious|thinks|fears|wonders|asks)]
    examples: [{text: She is worried., expect: [own_worry]}]
  dismissed:
    description: Dismisses a suspicion without naming it again.
    internal: true
    terms:
      - (this|it|that|both|these|which) (is|was|are|were|has been|have been) (now|since|) (excluded|ruled out|disproved)
      - (exclude|excludes|excluded|rule out|rules out|ruled out) (both|this|it|these|that)
      - work-up ..5 negative
    unless: [(not|cannot|to) (exclude|rule out) (both|this|it|these|that)]
    examples: [{text: This is now excluded., expect: ["dismissed:any"]}]
  sequence:
    internal: true
    terms: [after, following, post, s/p, status post, complicating, complication of, since]
    examples: [{text: After a colectomy., expect: [sequence]}]

mentions:
  # Where and when
  surgical_wound:
    description: A plain "wound" is surgical unless another kind of wound is the nearer subject.
    internal: true
    from: wound
    none: [other_wound:any@phrase]
    cases:
      - {none: [other_wound:ever@note, stitch_abscess@sentence, drained_abscess@earlier]}
      - {about: [incision:any, operation:any, closure:any], rivals: [other_wound:ever], look_back: 4}
    examples:
      - {text: The wound is dry., expect: [surgical_wound]}
      - {text: Dog bite to the hand. The wound is dry., expect: []}
  drained_abscess:
    description: An abscess that is drained with no operation before it leaves a wound, but not a surgical one.
    internal: true
    from: abscess
    all: [washout:ever@nearby]
    none: [operation:ever@note, postoperative:any@note, incision:any@note, wound:any@before, infected_wound:any@here]
    examples: [{text: "Breast abscess, I&D in clinic.", expect: [drained_abscess]}]
  never_operated:
    description: Weeks after an operation, "no prior surgery" only means none before that one.
    internal: true
    from: first_operation
    cases: [{none: [reoperation@note]}, {any: [just_operated@note, primary_source@note]}]
    examples:
      - {text: No prior surgery. CT shows an abscess., expect: [never_operated]}
      - {text: "Readmitted 9 days after colectomy. PSH: no prior surgery. Pus in the wound.", expect: [ssi.positive]}
  healthy_site:
    internal: true
    from: [incision, surgical_wound]
    all: [healing:ever@phrase]
    none: [pus, abscess, cellulitis, infection, erythema, induration, turbid_fluid]
    examples: [{text: The incision is healing well., expect: [healthy_site]}]
  treated_by_operation:
    description: An infection that is the reason for a first operation came before it.
    internal: true
    from: [abscess, organ_infection, infection, cellulitis, pus]
    all: [operation:ever@before]
    about: [reason_for:any@before]
    rivals: [new_event:any@before, operation:ever@before, washout:any@before, contrast:any@before]
    none: [washout:any@before, implant:any@phrase]
    cases:
      - {none: [reoperation@before]}
      - {any: [just_operated:any, source_disease:any@phrase]}
    examples:
      - {text: Hartmann procedure for diverticulitis with abscess., expect: [treated_by_operation]}
      - {text: Colectomy for cancer c/b abscess., expect: []}
  primary_infection:
    description: An infection that was there before the operation, or that the operation found.
    from: [abscess:possible, organ_infection:possible, pus:possible, infection:possible, cellulitis:possible]
    none: [ssi_diagnosis:any@here]
    cases:
      - {all: [treated_by_operation:any@here]}
      - {all: [needing_operation:any@phrase], none: [operation:ever@earlier, postoperative:any@earlier, postoperative:any]}
      - {about: [primary_source:any], rivals: [new_event:any@before, postoperative:any@before], none: [sequence:any@before]}
      - {all: [primary_source:any@phrase], none: [new_event:any@before]}
      - {all: [operative_note:any@note], none: [implant:any@phrase, reoperation:ever@note, ssi_diagnosis@note]}
      - {all: [never_operated:any@note], none: [new_event:any@before, postoperative:any@before]}
      - all: [just_operated:any@note]
        none: [new_event:any@before, incision:any, surgical_wound:any, leak@note, organ_infection:uncertain@here]
      - {all: [source_disease@nearby], none: [postoperative:any@note, new_event@note, sequence@note, implant:any]}
      - all: [source_disease@before]
        none: [new_event:any@before, postoperative:any@before, sequence:any@before, incision:any]
      - any: [operation@later, washout@later]
        none: [operation:any@earlier, postoperative:any@earlier, sequence:any, postoperative:any, incision:any@earlier,
               incision:any, surgical_wound:any, implant:any, surgical_bed:any]
    examples:
      - {text: Purulent peritonitis was found at laparotomy., expect: [primary_infection]}
      - {text: She presented with a liver abscess. Hepatectomy was done., expect: [primary_infection]}
  unrelated:
    description: A finding whose nearest subject is another infection, another wound or a stitch.
    internal: true
    from: [infection, cellulitis, abscess, pus, organism, organ_infection]
    none: [ssi_diagnosis:any@here]
    cases:
      - about: &competing
          [pneumonia:possible, urinary_infection:possible, line_infection:possible, other_infection:possible,
           other_wound:ever, stitch_abscess]
        rivals: &surgical
          [troubled_site:any, implant:any, surgical_bed:any, closure:any, body_cavity, drain:any@before, collection:any]
        look_back: 3
        none: [organ_infection:any@here]
      - {about: [other_site], rivals: *surgical, none: [organ_infection:any@here, incision:any@phrase]}
      - {about: [other_wound:ever], rivals: *surgical, look_back: 2}
      - {all: [stitch_abscess, pus:any@here], none: [abscess, cellulitis]}
    examples:
      - {text: He has pneumonia. Incision clean. The infection is improving., expect: [unrelated]}
      - {text: Pus at the IV site near the elbow., expect: [unrelated]}
  troubled_site:
    description: A surgical site that the sentence does not call healthy.
    internal: true
    from: [incision, surgical_wound]
    none: [healthy_site:any@here]
    examples: [{text: The incision is sore., expect: [troubled_site]}]
  remote:
    description: Part of a story from long ago, which the note then leaves behind.
    internal: true
    from: &findings [infection, cellulitis, abscess, pus, organ_infection, ssi_diagnosis, infected_wound]
    any: [settled@later, present_time@later]
    about: [operation:historical, past_time]
    rivals: [postoperative@before, present_time@before]
    look_back: 2
    none: [present_time@before]
    cases: [{any: [past_tense, past_time, settled]}]
    examples:
      - {text: Colectomy in 2015. Recovery was slowed by a wound infection. It healed., expect: [remote]}
      - {text: Knee replaced in 2015. Prosthetic joint infection. Washout today., expect: []}
  in_general:
    description: Named while a patient is counselled about an operation that is yet to come.
    internal: true
    from: *findings
    all: [counselling@note]
    none: [present_time@before, new_event@before, reoperation@note, wound_sign@note, washout@note, antibiotic@later]
    examples:
      - {text: Counselled about the implant. An infected implant has to come out., expect: [in_general]}
  acquired:
    description: A finding that is neither the reason for the operation nor about something else.
    internal: true
    from: [infection:actual, cellulitis:actual, abscess:actual, pus:actual, organ_infection:actual, organism:possible]
    none: [unrelated:any@here, primary_infection:any@here, remote:any@here, in_general:any@here]
    cases:
      - {none: [primary_infection:possible@note, never_operated:any@note]}
      - any: [new_event:any@before, troubled_site:any, reoperation@before]
        none: [operative_note:any@note, just_operated:any@note]
    examples:
      - {text: POD 6. CT shows an abscess., expect: [acquired]}
      - {text: Appendectomy for perforated appendicitis with abscess. Antibiotics continue for the abscess., expect: []}
  after_operation:
    description: A finding that the note places after an operation.
    internal: true
    from: acquired
    cases:
      - {any: [reoperation@earlier], none: [just_operated:any@note]}
      - {about: [operation, implant], look_back: 6, all: [postoperative:any@note], any: [operation@earlier, sequence:any, implant@nearby]}
      - {about: [operation], look_back: 5, all: [operation@earlier], any: [new_event:any]}
      - {about: [operation], look_back: 4, all: [operation@earlier], none: [operation@sentence, other_wound@note]}
      - {all: [implant:any], any: [new_event:any]}
      - {all: [organ_infection:any@here, operation:historical, implant:any@nearby], none: [primary_source@note]}
      - {all: [sequence:any, operation:ever]}
      - {all: [sequence:any, new_event@before, postoperative:any]}
      - {any: [postoperative:any@phrase], none: [other_wound@note, just_operated:any]}
    examples:
      - {text: She had a colectomy last week. CT shows a pelvic abscess., expect: [after_operation]}
      - {text: CT shows a pelvic abscess. She will have a colectomy., expect: []}

  # Evidence of SSI
  ssi_stated:
    from: [ssi_diagnosis, ssi_abbreviation, infected_wound]
    none: [remote:any@here, in_general:any@here]
    cases:
      - {all: [ssi_diagnosis:any@here]}
      - {all: [ssi_abbreviation:any@here], none: [other_ssi@nearby]}
      - {all: [ssi_abbreviation:any@here], none: [other_ssi], any: [wound_sign@note, antibiotic@note, pus@note, wound_opened@note]}
      - {all: [infected_wound:any@here, surgical_wound:any@here], none: [primary_infection:any@here]}
      - {all: [infected_wound:any@here], none: [other_wound:ever@note, never_operated:any@note]}
    examples:
      - {text: Superficial SSI., expect: [ssi_stated]}
      - {text: Continue Lantus and SSI., expect: []}
      - {text: Cat bite with wound infection., expect: []}
  site_infection:
    description: Infection, cellulitis or an abscess at a site that an operation made.
    from: acquired
    any: [infection:any@here, cellulitis:any@here, abscess:any@here]
    cases:
      - any: [troubled_site:any, implant:any@phrase, closure:any@phrase, surgical_bed:any]
      - {any: [section.wound], none: [pneumonia@note, other_source@note]}
      - {all: [after_operation:any@here], any: [collection:any@phrase, deep_tissue:any@phrase, body_cavity:any@phrase]}
      # With no site named, it is the wound's only if the note offers nothing else.
      - none: [pneumonia@note, other_wound@note, other_source@note]
        about: [troubled_site:any, implant:any, surgical_bed:any]
        rivals: [healthy_site:any]
        look_back: 2
      - {all: [postoperative:any@phrase, after_operation:any@here], none: [pneumonia, other_source, other_site]}
      - all: [after_operation:any@here]
        none: [pneumonia@note, other_wound@note, other_source@note, healthy_site@note]
    examples:
      - {text: The incision has become infected., expect: [site_infection]}
      - {text: Cellulitis of the shin around a venous ulcer. Neck incision healed., expect: []}
  other_source:
    internal: true
    from: [urinary_infection:possible, line_infection:possible, other_infection:possible, source_disease:possible]
    none: [reason_for:any@before]
    examples: [{text: He also has a UTI., expect: [other_source]}]
  wound_pus:
    from: acquired
    all: [pus:any@here]
    cases:
      - {any: [incision:any, surgical_wound:any, closure:any, implant:any, section.wound]}
      - {about: [troubled_site:any, closure:any], rivals: [healthy_site:any], look_back: 3}
      - {all: [after_operation:any@here], any: [drain:any, collection:any@nearby, body_cavity:any, specimen:any, surgical_bed:any]}
      - {all: [after_operation:any@here], none: [healthy_site@note, other_wound@note, other_source@nearby]}
    examples:
      - {text: Pus from the incision., expect: [wound_pus]}
      - {text: No pus at the incision., expect: []}
      - {text: "Midline incision:\n- edges apart\n- thick green drainage", expect: [wound_pus]}
      - {text: POD 3. Incision dry. Purulent sputum., expect: []}
  deep_infection:
    description: An abscess or an organ infection that follows an operation, in one sentence or several.
    from: after_operation
    any: [abscess:any@here, organ_infection:any@here]
    examples:
      - {text: She had a colectomy last week. CT shows a pelvic abscess., expect: [deep_infection]}
  site_culture:
    description: An organism from a wound, a collection, a joint or an implant after an operation.
    from: acquired
    all: [organism:any@here]
    cases: [{any: [culture:any@nearby, growth]}]
    any: [after_operation:any@here, incision:any@nearby, implant:any@nearby, reoperation@note]
    about: [troubled_site:any, collection:any, specimen:any, pus, implant:any, drain:any, turbid_fluid]
    rivals: [healthy_site:any, blood_culture:any]
    look_back: 1
    examples: [{text: POD 9. Wound culture grew MRSA., expect: [site_culture]}]
  wound_sign:
    from: [erythema:possible, induration:possible, turbid_fluid:possible, warmth:possible, odor:possible]
    none: [other_site@phrase]
    cases:
      - {about: [troubled_site:any, closure:any, implant:any], rivals: *competing, look_back: 1}
      - {any: [section.wound]}
    examples: [{text: "Incision:\nSite color: red", expect: [wound_sign]}]
  treated_sign:
    description: Signs at the wound, for which it was opened or antibiotics were started.
    from: wound_sign
    none: [other_cause@note, stitch_abscess@note, operative_note:any@note, ssi_denied:negated@later]
    cases:
      - all: [antibiotic@later, started@note]
        none: [pneumonia@later, other_source@later, primary_infection@note]
      - {any: [wound_opened@later, washout@later], none: [collection@note]}
    examples:
      - {text: The incision is red and indurated. Started cephalexin., expect: [treated_sign]}
      - {text: The incision is a little red. Started ceftriaxone for pneumonia., expect: []}
  ssi_evidence:
    description: Whatever would show an SSI by itself, with its flags.
    from: [ssi_stated, site_infection, wound_pus, deep_infection, site_culture]
    examples: [{text: No wound infection., expect: ["ssi_evidence:negated"]}]
  ssi_denied:
    internal: true
    from: [ssi_stated:negated, infection:negated, cellulitis:negated]
    none: [unrelated:any@here, deep_qualifier@here, organ_infection:any@here]
    examples: [{text: Wound infection was ruled out., expect: ["ssi_denied:negated"]}]
  deep_finding:
    internal: true
    from: [abscess, organ_infection]
    examples: [{text: No abscess., expect: ["deep_finding:negated"]}]
  unfounded_worry:
    description: A patient's own worry, in a note with no sign to support it.
    internal: true
    from: [ssi_evidence:uncertain]
    all: [own_worry@before]
    none: [wound_sign:possible@note, erythema@note, pus:possible@note, fever@note, drainage@note, swelling@note]
    examples: [{text: She is worried the wound might be infected. No redness., expect: ["unfounded_worry:uncertain"]}]
  open_suspicion:
    description: A suspected SSI that the rest of the note does not dismiss.
    from: [ssi_evidence:uncertain]
    none: [ssi_denied:negated@later, dismissed:any@later, unlikely@phrase, unfounded_worry:any@here]
    cases:
      - {none: [deep_finding:any@here]}
      - {none: [deep_finding:negated@later, collection:negated@later]}
    examples:
      - {text: Wound infection is unlikely., expect: [ssi.negative]}
      - {text: Possible incisional infection. No abscess., expect: ["open_suspicion:uncertain"]}
      - {text: Possible wound infection., expect: ["open_suspicion:uncertain"]}

  # Depth
  organ_space_evidence:
    from: [ssi_evidence:possible]
    cases:
      - {any: [organ_infection:possible@note, leak:possible@note, organ_space_term@phrase]}
      - {any: [body_cavity@phrase], none: [wound:any@phrase, deep_tissue, superficial_tissue]}
      - {any: [body_cavity, surgical_bed:any, drain:any@phrase], none: [incision:any@phrase, wound:any@phrase, deep_tissue]}
      - any: [deep_infection:any@here, collection:any, site_culture:any@here]
        none: [incision:any@nearby, wound:any@nearby, deep_tissue@nearby, superficial_tissue@note, implant:any]
      - {any: [implant:any@phrase, specimen], all: [joint:any@note], none: [incision:any, wound:any]}
    examples:
      - {text: POD 8. Pelvic abscess., expect: [organ_space_evidence]}
      - {text: Organ/space surgical site infection., expect: [organ_space_evidence]}
  deep_evidence:
    from: [ssi_evidence:possible]
    any: [deep_tissue, implant:any@phrase]
    none: [superficial_tissue@phrase]
    examples:
      - {text: Pus beneath the fascia of the incision., expect: [deep_evidence]}
      - {text: "Wound infection, rectus sheath intact.", expect: []}
  infection_at_surgery:
    description: Infection seen during an operation.
    from: [abscess:possible, pus:possible, organ_infection:possible, ssi_stated:possible]
    cases:
      - {all: [operative_note:any@note]}
      - {all: [section.findings], none: [imaging@note]}
      - {all: [primary_infection@here], any: [operation:ever@note, postoperative:any@note]}
    examples: [{text: "Operative note. Findings: pus in the pelvis.", expect: [infection_at_surgery]}]

documents:
  ssi:
    cases:
      - {label: positive, any: [ssi_evidence]}
      - {label: probable, any: ["open_suspicion:uncertain"]}
      - {label: positive, any: [treated_sign]}
    default: negative
    not_onset: [operation, present_time, other_event]
    attributes:
      depth:
        cases:
          - {label: organ_space, any: ["organ_space_evidence:possible"], none: [ssi.negative]}
          - {label: deep, any: ["deep_evidence:possible"], none: [ssi.negative]}
          - {label: superficial, any: [ssi.positive, ssi.probable]}
      patos:
        cases: [{label: "true", any: [infection_at_surgery]}]
        default: "false"
    examples:
      - {text: "POD 6. Incision red, 10 mL of pus expressed.", expect: [positive, depth.superficial]}
      - {text: "Colectomy ten days ago. CT: possible pelvic abscess.", expect: [probable, depth.organ_space]}
      - {text: "Incision clean, dry and intact. Call if you see pus.", expect: [negative]}

episodes:
  ssi:
    window: {from: 0d, through: 30d}
    treatments: [wash-out, debridement, i&d, (incision|irrigation) (and|&) (drainage|debridement), dair, $abscess, $infected]
    cases:
      - {label: positive, any: [ssi.positive]}
      - {label: probable, any: [ssi.probable]}
    default: negative
    attributes:
      depth:
        cases:
          - {label: organ_space, any: [depth.organ_space]}
          - {label: deep, any: [depth.deep]}
          - {label: superficial, any: [depth.superficial]}
      patos:
        window: {from: 0d, through: 1d}
        cases: [{label: "true", any: [patos.true]}]
        default: "false"
    examples:
      - {notes: [{day: 30, text: Wound infection.}], expect: [positive]}
      - {notes: [{day: 31, text: Wound infection.}], expect: [negative]}
      - operations: [0, 12]
        notes: [{day: 11, text: Deep wound infection.}, {day: 15, text: Wound infection is improving.}]
        expect: [positive, negative]
