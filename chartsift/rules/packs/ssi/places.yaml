# Part of ssi.yaml: where a finding is. An operation takes a finding only if their sites and sides agree.
note_types:
  imaging: [radiology, imaging, rad, ct, mri, ultrasound, interventional]
  pathology: [pathology, histology, histopathology]
  microbiology: [microbiology, micro, culture, cultures]
  information: [information, education, leaflet, handout, teaching, instructions, consent]
  operative: [operative, op note, operation, intraoperative, surgery note, surgical note, brief op]

attributes:
  site:
    description: The part of the body, in the words of `procedures`; `elsewhere` is no operation's site.
    fields: [location, site, wound location, wound site, incision location, incision/wound location, specimen,
             specimen information, specimen source, specimen type, source, body site, sample]
    values:
      head:
        terms: [scalp, craniotomy, craniectomy, cranioplasty, cranial, intracranial, bone flap, brain, cerebral,
                intracerebral, subgaleal, subdural, cerebritis, ventriculitis, burr hole, skull]
      meninges: {terms: [meningitis, csf, cerebrospinal]}
      eye: {terms: [eye, ocular, endophthalmitis, keratitis, cornea, corneal, vitreous]}
      neck:
        terms: [neck, thyroid, thyroidectomy, carotid, platysma]
        unless: [neck (stiffness|pain|supple|of femur), (femoral|bladder|stiff|the stem|aneurysm) neck, around the neck]
      chest:
        terms: [chest, sternum, sternal, sternotomy, retrosternal, presternal, substernal, mediastinum, mediastinal,
                mediastinitis, thoracotomy, pleural, intrathoracic, dswi, sswi, endocarditis, pacemaker,
                cabg ($incision|wound|scar)]
        unless: ["chest (pain|x-ray|xray|xr|film|clear|physio|infection|discomfort|tightness|ct|radiograph)", (ct|xr) chest]
      breast: {terms: [breast, mastectomy, lumpectomy, axilla, axillary, expander, nipple, inframammary]}
      abdomen:
        terms:
          - (abdomen|abdominal|abd|abdo|belly|tummy|umbilicus|umbilical|periumbilical|navel|epigastric|suprapubic|flank)
          - (laparotomy|pfannenstiel|bikini|c-section|cesarean|caesarean|lscs|subcostal|trocar|port site|extraction site)
          - (intra-abdominal|intra-peritoneal|peritoneal|peritoneum|peritonitis|retroperitoneal|pelvis|pelvic|presacral)
          - (subphrenic|subhepatic|perihepatic|paracolic|pericolic|interloop|rectovesical|perinephric|peripancreatic)
          - (rlq|llq|ruq|luq|(lower|upper) quadrant|iliac fossa|gallbladder|liver|hepatic|rectus|retrorectus|biloma)
          - (colectomy|hemicolectomy|cholecystectomy|appendectomy|appendicectomy|hysterectomy|nephrectomy|hernia) ($incision|wound|scar)
          - (perineum|perineal|cuff|vault|endometritis|endomyometritis|uterus|uterine|stoma|ileostomy|colostomy)
        unless: [(abdomen|abd|abdo) (is|) (soft|benign|snt), abdominal (pain|binder), abd (pad|pads|dressing), (bp|pressure|rotator) cuff, cranial vault]
      groin: {terms: [groin, groins, inguinal, scrotum, scrotal]}
      spine:
        terms: [spine, spinal, lumbar, paraspinal, laminectomy, discitis, diskitis, spondylodiscitis, vertebral,
                back (wound|incision|tissue), ($incision|wound) (on|in) (his|her|my|the) back, low back, lower back]
        unless: [lumbar (puncture|drain), spinal (anesthesia|anaesthesia|anaesthetic|tap), (low|lower) back pain]
      hip: {terms: [hip, tha, thr, thjr, trochanteric, acetabular, hemiarthroplasty, t84.51*, t84.52*, t8451*, t8452*]}
      knee: {terms: [knee, tka, tkr, tkjr, patellar, prepatellar, t84.53*, t84.54*, t8453*, t8454*], unless: [(below|above|by|near|beside) (the|) (left|right|) knee,
                                                                                                     (saphen*|harvest|evh|svg) ..5 knee]}
      shoulder: {terms: [shoulder], unless: [shoulder (tip|) pain]}
      arm: {terms: [arm, forearm, wrist, elbow, hand, finger, thumb, radial], unless: [hand (hygiene|washing), by hand, finger (sweep|passes|passed|probing|dissection|stick), (a|my|gloved) finger, (left|right) hand (side|end)]}
      leg:
        terms: [leg, thigh, calf, shin, ankle, foot, heel, toe, tibia, tibial, malleolus, saphen*, evh, svg,
                (vein|) harvest, bka, lle, rle, lower (extremity|limb), amputation]
        unless: [(leg|calf|ankle) (swelling|pain|edema|oedema), tibial (component|tray|insert), foot of the bed]
      elsewhere:
        terms:
          - (iv|piv|cannula|picc|cvc|line|catheter|peg|trach|tracheostomy|pin) (site|tip|exit|insertion)
          - (peripheral iv|piv|picc|venflon|central line|arterial line|cannula|venous catheter|port-a-cath|mediport|iv infiltrat*|injection site)
          - (ulcer|decubitus|pressure (injury|sore|area)|sacrum|sacral|coccyx|coccygeal|tailbone|skin tear|nail fold)
          - (urine|urinary|sputum|throat|nares|nasal|tooth|dental|stool|tracheal|bronchial|bal)
          - (perianal|ischiorectal|pilonidal|bartholin*|peritonsillar|paronychia|hidradenitis|furuncle|carbuncle)
        unless: [(via|through|by|has a|needs a|place|placed) (a|the|his|her|) picc, picc (placed|placement|line placed),
                 (draining|drains|leaking) stool]
  side:
    fields: [location, site, wound location, wound site, incision location, incision/wound location, specimen,
             specimen information, specimen source, source, body site, orientation, laterality, side]
    values:
      left:
        terms: [left, lt, lle, lue, (l|\(l\)) $paired_part]
        unless: [left $part_of_a_wound, (was|were|is|be|been|and|we|i|he|she|drain|has|had) left, left (open|in|to|a|the|message)]
      right:
        terms: [right, rt, rle, rue, (r|\(r\)) $paired_part]
        unless: [right $part_of_a_wound, right (away|now|after|at|under|next|on|in|by|where), (all|not|look|looks|feel) right]
  level:
    description: How deep a finding lies. These words are read in the names of specimens, and in diagnosis codes.
    values:
      superficial: [superficial, subcutaneous, subq, sub-q, subcut, skin, (incision|wound) aspirate, t81.41*, t8141*]
      deep: [deep, fascia, fascial, subfascial, muscle, rectus, sheath, paraspinal, abdominal wall, mesh, hardware, t81.42*, t8142*]
      organ_space:
        - (synovial|synovium|joint|capsule|peri-prosthetic|peritoneal|intra-abdominal|pelvic|pelvis|cuff|fossa|pleural)
        - (csf|cerebrospinal|mediastinal|mediastinum|bone|subphrenic|subhepatic|paracolic|presacral)
        - (t81.43*|t8143*)
  organ_site:
    description: NHSN's code for the site of an organ/space infection, where the words tell it.
    values:
      PJI: [pji, prosthetic joint, peri-prosthetic (joint|hip|knee)]
      MED: [mediastinitis, mediastinal, retrosternal]
      EMET: [endometritis, endomyometritis]
      VCUF: [cuff, vault]
      MEN: [meningitis, ventriculitis]
      BONE: [osteomyelitis, osteitis]
      DISC: [discitis, diskitis, spondylodiscitis]
      SA: [(spinal|) epidural $abscess]
      IC: [(brain|intracranial|cerebral) $abscess, subdural empyema]
      ENDO: [endocarditis]

lists:
  paired_part: [(knee|hip|leg|thigh|calf|shin|breast|axilla|groin|ankle|foot|arm|wrist|shoulder|tka|tha|tkr|thr|dhs|hemi|evh|bka)]
  # "The left end of the incision" says nothing of the side that was operated on.
  part_of_a_wound:
    - (hand|) (end|edge|corner|angle|margin|side of|half|third|lateral (end|edge|corner|aspect))
    - (lower|upper) (quadrant|abdomen)
    - (gutter|paracolic|flank|iliac fossa|pelvis|pelvic)
