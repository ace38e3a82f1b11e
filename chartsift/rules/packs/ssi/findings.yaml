# Part of ssi.yaml: concepts of signs, drainage, cultures and treatment.
concepts:
  # Signs
  erythema:
    terms: [(erythema|erythematous|erythmea|erythem|eyrthema|redness|red|redder|reddened|inflamed|angry)]
    unless: [red (blood|cell|cells|rubber|flags|granulation|reflex|meat), (beefy|dark) red, bright red blood]
    examples: [{text: The site is red., expect: [erythema]}]
  warmth:
    terms: [warmth, warmer, hot, warm to (the|) touch, (red|erythematous|tender|pink) (and|) warm, "(,|and|incision|wound) warm (,|and)"]
    examples: [{text: Increased warmth., expect: [warmth]}]
  swelling:
    terms: [swelling, swollen, boggy, puffy]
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
    includes: [body_temperature > 38]
    examples:
      - {text: Tmax 38.9, expect: [fever = 38.9]}
      - {text: Temp 100.8, expect: [fever]}
      - {text: Tmax 101F, expect: [fever]}
      - {text: "Temp 100.4, pulse 102", expect: []}
  body_temperature:
    terms: [t, tm, tc, t-max, tcurrent, temp, temps, temperature, temperatures, (t|tm|tmax|temp)(3|4|10)*]
    value: temperature
    internal: true
    examples: [{text: Tmax 38.6 overnight., expect: [fever]}]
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
      - (faeculopurulent|feculopurulent|hemopurulent|haemopurulent|sero-purulent|fibrino-purulent|sanguino-purulent|suppurating|suppurative)
      - $pus_consistency ..2 $pus_colour ..2 $fluid
      - $pus_colour ..1 $pus_consistency ..2 $fluid
      - $fluid ..3 $pus_consistency ..2 $pus_colour
      - $fluid ..3 $pus_colour ..2 $pus_consistency
      - creamy $fluid
      - $pus_colour $fluid (,|which is|that is) $pus_consistency
      - (jp|drain|blake) ..7 $pus_consistency (,|and|) $pus_colour
      - $fluid (type|description|appearance|character|) (?|:) ($pus_consistency (;|,|/|and|) $pus_colour|$pus_colour (;|,|/|and|) $pus_consistency)
      - $pus_consistency ..2 $pus_colour ..2 $lay_fluid
      - $pus_colour ..1 $pus_consistency ..2 $lay_fluid
      - $pus_colour $lay_fluid ..4 $pus_consistency
      - $lay_fluid ..4 $pus_consistency ..2 $pus_colour
      - (~purulent|~purulence)
      - (pussy|pus-like|puss-like|muco-purulent)
    unless: [pus cells]
    examples:
      - {text: "Thick, yellow drainage.", expect: [pus]}
      - {text: Thin yellow drainage., expect: []}
  turbid_fluid:
    terms: [(cloudy|murky|turbid|foul|foul-smelling|offensive|malodorous|dishwater|green|greenish) ..2 $fluid,
            $fluid ..2 (cloudy|murky|turbid|feculent|faeculent)]
    examples: [{text: Cloudy foul fluid., expect: [turbid_fluid]}]
  abscess:
    terms: [$abscess, phlegmon, ~abscess]
    unless: [(stitch|suture|sterile) $abscess]
    examples: [{text: A pelvic abcess., expect: [abscess]}]
  collection:
    terms: [collection, collections, seroma, hematoma, haematoma, biloma, lymphocele, urinoma]
    unless: [(urine|specimen|data|blood|sputum) collection]
    examples: [{text: A fluid collection., expect: [collection]}]
  leak:
    terms: [(anastomotic|anastamotic|staple line|stump|bile) (leak|leakage|dehiscence|breakdown|blow-out|disruption),
            (leak|leaking|leakage|extravasation) (from|at) the ..2 (anastomosis|join), (hole|defect) in the anastomosis, extraluminal contrast]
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
  needle_sample:
    internal: true
    terms: [aspirate, needle (sample|aspiration)]
    unless: [(tracheal|bronchial|endotracheal|nasopharyngeal|gastric) aspirate]
    examples: [{text: Subcutaneous aspirate., expect: [needle_sample]}]
  sample:
    internal: true
    terms: [sample, samples, specimens, tissues]
    examples: [{text: In all five samples., expect: [sample]}]
  blood_culture:
    internal: true
    terms: [blood (culture|cultures|cx), bcx, bacteremia, bacteraemia, bottles]
    examples: [{text: Blood cultures sent., expect: [blood_culture]}]
  organism:
    terms:
      - $all_organism_names
      - (esbl|polymicrobial|gram (positive|negative) (cocci|rods))
    unless: [clostridium difficile, (mrsa|mssa|vre) (screen|swab|nares|pcr|colonization|colonisation|carrier|coverage)]
    examples: [{text: Grew S. aureus., expect: [organism]}]

  # Treatment
  antibiotic:
    terms:
      - (antibiotic|antibiotics|abx|antimicrobial|antimicrobials)
      - $wound_antibiotic_names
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
      - (popped|spread|teased|laid|probed|cut) ..3 open
      - (spread|parted|re-opened) (the|) (skin|wound|incision|edges)
      - (i|we|surgeon) re-opened
      - (a wick|wick (placed|inserted)|nicked)
      - (staples|clips|sutures|stitches) ..2 (removed|out|released|cut) ..3 (bedside|drain|express*|releas*)
    examples: [{text: Opened at the bedside., expect: [wound_opened]}]
  closure_released:
    description: A few of the staples come out. That may be routine, so it only counts where treatment follows.
    internal: true
    terms:
      - (removed|took out|popped|popped out|released|pulled) ($digit|two|three|four|five|a few|several|a couple of) ..1 (staples|clips|sutures|stitches)
      - ($digit|two|three|four|five|few|several) ..1 (staples|clips|sutures|stitches) (were|) (removed|out|taken out|released)
    examples: [{text: Took out three clips., expect: [closure_released]}]
  washout:
    terms:
      - (wash-out|wash-outs|washed out|debridement|debrided|debridment|dair|i&d|i & d|lavage|explant|explantation)
      - (incision|irrigation) (and|&) (drainage|debridement)
      - (percutaneous|ir|ct-guided|image-guided) (drain|drainage)
    examples: [{text: Taken for washout., expect: [washout]}]

  # What only the episode rule needs
  new_pain:
    terms: [(new|increasing|increased|worsening|worse|severe|escalating) ..1 pain, painful]
    examples: [{text: Increasing incisional pain., expect: [new_pain]}]
  sinus_to_implant:
    terms: [(sinus|sinus tract|tract|probe|probes|probing|communicat*) ..5 (to|with) (the|) (left|right|) (hip|knee|) (joint|$implant|metal|bone)]
    unless: [(neg|negative|not|no|doesn't) (probe|probing|tract|sinus|communicat*)]
    examples: [{text: A sinus down to the mesh., expect: [sinus_to_implant]}]
  retraction:
    description: Takes back an earlier note.
    terms: [(note|entry|documentation|assessment|charting|charted) ..8 (entered in error|in error|by mistake|wrong (patient|chart)),
            (disregard|ignore) ..3 (note|entry|documentation|assessment), (wrong|incorrect) (patient|pt|chart|veteran|record|mrn|uhid|id|file|folder|client),
            (belongs to|meant for|is for|intended for|was for|relates to|refers to) (a different|another) (patient|pt|veteran|client|resident),
            (note|entry|assessment) ..3 (retracted|struck)]
    examples: [{text: Yesterday's note was entered in error., expect: ["retraction:any"]}]
  infected_look:
    terms: [(rim|ring|peripherally|wall)-enhancing, enhancing (wall|rim|collection), (rim|peripheral) enhancement,
            (thick|enhancing)-walled, walled-off, gas-containing, containing (gas|air), (locules|bubbles|foci) of (gas|air),
            (gas|air) and fluid, air-fluid level]
    examples: [{text: It is rim enhancing., expect: [infected_look]}]
  deep_specimen:
    internal: true
    terms: [(aspirate|aspirated|aspiration of|tapped|$abscess|collection|tissue|tissues|bone|sonicate|sonication|csf|capsule|synovium|$implant),
            (synovial|joint|body|peritoneal|drain|pleural|cerebrospinal|pelvic|abdominal|periprosthetic) fluid,
            (fossa|bed|cavity|subhepatic|subphrenic|pocket) fluid, "(source|specimen) : fluid",
            (deep|joint|intra-op|intra-operative|theatre|fluid|peri-prosthetic) (culture|cultures|cx|swab|sample|samples|specimen|specimens)]
    unless: [(tracheal|bronchial|endotracheal) aspirate, collection (date|time|method|info), (date|time|specimen|urine) (of|) collection]
    examples: [{text: Synovial fluid., expect: [deep_specimen]}]
  specimen_label:
    description: Starts the line of a laboratory report that says where the specimen came from.
    internal: true
    terms: [specimen, source, src, sample, site, "location :", culture]
    takes: [site, side, level]
    examples: [{text: "Specimen: Knee, left", expect: [specimen_label with site=knee]}]
  wound_specimen:
    internal: true
    terms: [wound, $incision, pus, (port|surgical|operative|harvest) site, sternotomy]
    unless: [pus cells]
    examples: [{text: Wound swab., expect: [wound_specimen]}]
  contaminant:
    internal: true
    terms: [(contaminant|contaminants|colonization|colonisation|coloniser|colonizer|colonized|colonised|skin flora|commensal|commensals),
            (doubtful|uncertain|no) (clinical|) significance]
    unless: [(mrsa|mssa|vre|esbl|gbs) ..1 coloni*, (distinguish|differentiate|versus|vs|or|may|can) ..3 (colonization|colonisation|contaminant|contaminants|commensals)]
    examples: [{text: Likely a contaminant., expect: [contaminant]}]
  screening:
    internal: true
    terms: [screen, screening, surveillance, decolonization, decolonisation, nares]
    examples: [{text: MRSA screen., expect: [screening]}]
  no_growth_reported:
    internal: true
    terms: [no growth, "(serous|clear|was|proved) (,|and|) sterile", sterile (seroma|hematoma|haematoma|collection), (culture|cultures) (was|were|is|are|) negative]
    unless: [(urine|blood|sputum|stool|throat) (culture|cultures|cx) ..4 (no growth|negative)]
    examples: [{text: Cultures negative., expect: [no_growth_reported]}]
  joint_space:
    internal: true
    terms: [(the|knee|hip|shoulder|glenohumeral|in|within|from) joint, intra-articular, capsule, arthrotomy, synovium, synovial, peri-prosthetic, prosthesis, expander,
            the (stem|cup|components|cement|liner|hemi)]
    unless: [(joint|capsule|arthrotomy) ..3 $sound]
    examples: [{text: Pus in the joint., expect: [joint_space]}]
  abdominal_wall:
    internal: true
    terms: [abdominal wall, mesh, hardware, metalwork]
    examples: [{text: In the abdominal wall., expect: [abdominal_wall]}]
  fascia_intact:
    internal: true
    terms: [(fascia|sheath|(deep|deeper) (layer|layers|closure|sutures|suture line)|galea|oblique|aponeurosis|platysma|retinaculum) ..3 $sound, intact (fascia|sheath), (just|only) (under|below|beneath) the skin, shallow,
            skin (level|deep|layer), (does not|doesn't|not) (probe|track|tunnel|extend) ..3 (deep|deeply|fascia)]
    unless: [(fascia|sheath) ..2 (not|no longer) (intact|holding|closed|sound|secure)]
    examples: [{text: Fascia is intact., expect: [fascia_intact]}]
  drain_exit:
    internal: true
    terms: [(drain|jp|tube|wire) (exit|insertion|stab|) (site|sites|hole), stab site, drain (stab|wound|tract), around the (drain|jp|tube), exit site,
            where the (drain|jp|tube|wires) (was|were|came out|had been|went in), separate stab]
    examples: [{text: At the drain site., expect: [drain_exit]}]
  scan:
    internal: true
    terms: [ct, ctap, mri, ultrasound, scan, scanned on, imaging, uss]
    examples: [{text: CT today., expect: [scan]}]
  drained:
    internal: true
    terms: [percutaneous, percutaneously, transhepatic, pigtail*, (by|in) (ir|radiology), (ir|radiology) (placed|put|drained), guided (aspiration|drainage), (ir|ct|us|image|ultrasound)-(guided|drain|drainage), radiologically, aspirated]
    examples: [{text: For IR drain., expect: [drained]}]
  percutaneous:
    internal: true
    terms: [percutaneous, ir, guided]
    examples: [{text: Percutaneous drainage., expect: [percutaneous]}]
  bedside:
    internal: true
    terms: [bedside, in (the|) (clinic|office|ed), on the ward, under local, sharp, sharply]
    examples: [{text: At the bedside., expect: [bedside]}]
  in_theatre:
    description: Shows that a debridement was an operation, and not one in a clinic.
    internal: true
    terms: [(wash-out|washed out|dair|explant*|theatre|theater|operating room|operative|re-admitted|re-admission|general an*|ga), (to|in) (the|) or]
    examples: [{text: Taken to the OR., expect: [in_theatre]}]
  left_open:
    internal: true
    terms: [left open, secondary intention, delayed primary]
    examples: [{text: Skin left open., expect: [left_open]}]
  prophylaxis:
    internal: true
    terms: [prophylaxis, prophylactic, prophylactically, ppx, at induction, pre-op, peri-operative, before (the|) incision]
    examples: [{text: Given as prophylaxis., expect: [prophylaxis]}]
  pathology_wording:
    internal: true
    terms: [surgical pathology (report|final), (gross|microscopic|macroscopic) description, received in formalin, histopathology report]
    examples: [{text: Gross description., expect: [pathology_wording]}]
  form_row:
    description: The label of a row in a wound chart.
    internal: true
    terms: ["(drainage|exudate|discharge|periwound|peri-wound|skin|edges|odor|odour|appearance|description|type) :",
            (drainage|exudate) (type|description|appearance|amount|level|character*)]
    examples: [{text: "Exudate type: serous", expect: [form_row]}]
  bruising:
    internal: true
    terms: [ecchymosis, bruising, irritation, reactive]
    examples: [{text: Mild bruising., expect: [bruising]}]
  course_in_lay_words:
    description: A course of antibiotics, as a patient or a message tells of it.
    internal: true
    terms:
      - (week|weeks|course|days) of (tablets|capsules|pills|orals)
      - (on|gave (him|her|me)|given) (capsules|pills|tablets)
      - (tablets|capsules|pills) (four|three|4|3) times (a day|daily)
      - (oral|po) (coverage|cover)
      - (prescription|script) ..2 (called|sent|phoned) in
    examples: [{text: A week of capsules., expect: [course_in_lay_words]}]
  no_treatment_needed:
    terms: [(antibiotics|antibiotic|abx) (are|is|were|) not (needed|indicated|required|warranted)]
    examples: [{text: Antibiotics not needed., expect: [no_treatment_needed]}]
  course_length:
    description: Shows that an antibiotic is a course of treatment.
    internal: true
    terms: [(1|2|3|4|5|6|7|10|14) (/7|/52|days|day|d|wks|weeks|week), (x3|x5|x7|x10|x14) (days|d), (x1|x2) (wk|wks|week|weeks), (qid|tid|bid|qds|tds|bd), (x|for) (3|4|6) (days|weeks|wk|wks),
            script, (a|one|two) (week|weeks|fortnight) of, put (her|him) on, discharged on, home on]
    examples: [{text: Fluclox 1/52., expect: [course_length]}]
  drainage_colour:
    description: A form's row that gives one half of NHSN's definition of pus.
    regex: ['colou?r\W{1,60}(?:\w+\W{1,3})?(?:yellow|green)']
    examples: [{text: "Drainage color: Yellow", expect: [drainage_colour]}]
  drainage_consistency:
    regex: ['consistency\W{1,60}(?:thick|creamy|milky|opaque|viscous)']
    examples: [{text: Consistency ..... THICK, expect: [drainage_consistency]}]
  admission:
    internal: true
    terms: [(admitted|re-admitted|adm|admit|hospitali(s|z)ed|came to us|taken to|kept at|presented|first noticed), stay (:|from|1*|2*|3*|4*|5*|6*|7*|8*|9*|0*)]
    examples: [{text: Admitted on Monday., expect: [admission]}]
  visit:
    internal: true
    terms: [(seen|saw|went to|attended|visited)]
    unless: [last (seen|saw)]
    examples: [{text: Went to a walk-in., expect: [visit]}]
  this_visit:
    internal: true
    terms: [(today|tonight|this morning|yesterday|presents|returns|now (has|with)|since)]
    examples: [{text: Today it is red., expect: [this_visit]}]
  on_admission:
    internal: true
    terms: [on admission]
    unless: [present on admission]
    examples: [{text: The CT on admission., expect: [on_admission]}]
  dotted_location:
    description: The row of a printed form that says which wound the rows below describe.
    internal: true
    regex: ['location ?\.{4}']
    takes: [site, side]
    examples: [{text: Location ........ LEFT HEEL, expect: [dotted_location with side=left]}]
