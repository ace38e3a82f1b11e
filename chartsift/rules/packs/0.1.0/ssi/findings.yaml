# Part of ssi.yaml: concepts of signs, drainage, cultures and treatment.
concepts:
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
