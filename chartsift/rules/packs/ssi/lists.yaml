# Part of ssi.yaml: words that the other parts use as $name.
lists:
  infection:
    - (infection|infections|infxn|infxns|infx|infn|infec|infect|infecton|infction|infeciton|infetion|inection|sepsis)
    - (superinfection|super-infection)
  infected: [(infected|infectd|infeced|superinfected|super-infected|septic)]
  abscess: [(abscess|abscesses|abcess|abcesses|absess|abscence formation|abces|absces|abscss)]
  cellulitis: [(cellulitis|celulitis|cellulitus|cellulits|cellullitis|cellulitic|erysipelas)]
  post_op: [(post-op|post-operative|post-operatively|post-surgical|post-surgery|post-procedural|post-procedure)]
  incision: [(incision|incisions|incisional|incison|incisons|incsion|insicion|incission|inscision)]
  not_an_operation: [(admission|onset|presentation|administration|starting|initiation|symptom*|injury|trauma|diagnosis|birth|antibiotic*|finishing|identification|history)]
  inner_organ: [(cecal|caecal|appendiceal|appendix|gastric|sleeve|rectal|duodenal|bowel|colonic|colorectal|ileocolic|ileal|pancreatic|anastomotic|bronchial)]
  implant:
    - (mesh|graft|endograft|stent graft|prosthesis|prostheses|prosthetic|endoprosthesis|implant|implants|hardware)
    - (metalwork|expander|instrumentation|avg|cranioplasty|bone flap|arthroplasty|hemiarthroplasty|tka|tha|tkr|thr|tkjr|thjr)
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
    - (cesarean|caesarean|cesarian|c-section|c/s|ltcs|lscs|luscs|lap chole|chole|appy|crani|lami|sleeve|tummy tuck)
    - (cabg|avr|mvr|tavr|evar|orif|tka|tha|tkr|thr|acdf|tlif|plif|alif|psif|lar|apr|tah|tlh|bka|aka|diep|rygb|dhs)
    - (unicompartmental knee|total (knee|hip|shoulder|ankle)|(knee|hip) done)
    - (burr hole|burr holes|cataract extraction|lens implant|cochlear implant|enucleation|marsupialization|cutdown)
    - (fem-pop|ileal conduit|free flap|nailing|plating|lasik|keratomileusis|phacoemulsification|cytoreduction|debulking|stenting|grafting|stoma closure|ileostomy closure|colostomy closure)
  surgical: [(surgical|sugical|surgcal|surigcal|surg|surgial|operative|operation|surgery|op)]
  fluid: [(drainage|drainge|discharge|fluid|exudate|material|secretion|secretions|ooze|output|liquid|aspirate)]
  lay_fluid: [(stuff|gunk|goo|goop|muck|matter|drng|drg|gunge)]
  pus_colour: [(yellow|yellowish|green|greenish|yellow-green|tan|brown|grey|gray)]
  pus_consistency: [(thick|milky|creamy|opaque|viscous)]
  time_span: [(day|days|d|week|weeks|wk|wks|month|months|mo|mos|fortnight)]
  body_cavity:
    - (intra-abdominal|abdominal|intra-peritoneal|peritoneal|pelvic|pelvis|presacral|subphrenic|subhepatic)
    - (paracolic|retroperitoneal|subdiaphragmatic|perihepatic|perisplenic|peripancreatic|perigastric|interloop)
    - (mediastinal|retrosternal|intrathoracic|pleural|intracranial|epidural|subdural|intra-articular|cuff|vault)
    - (douglas|cul-de-sac|perianastomotic|peritransplant|perinephric|hepatic|liver|psoas|rlq|luq|ruq|rif|lif|iliac fossa)
    - (rectovesical|uterine|adnexal|bladder flap|lesser sac|biloma|urinoma|subcapsular|intracerebral|brain)
