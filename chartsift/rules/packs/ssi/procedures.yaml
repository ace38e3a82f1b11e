# What an operation is, told by its name or code. docs/operations.md explains the keys.
#
# The words of a term may stand in any order; those in brackets stay together. An entry in capitals is a
# category of CDC's NHSN, and the entries that share its category take from it what they leave out.
#
# UNCHECKED: the ranks, the organ/space sites, and every CPT and ICD-9 number were written from memory. The
# ICD-10-PCS patterns follow the structure of the code. None has been compared with NHSN's yearly lists,
# which alone define the categories. A `category` column or a map of your own codes overrules all of it.
extends: [body-sites.yaml]

lists:
  op_removal: [resect*, excis*, remov*]
  op_repair: [repair*, suture, closure, oversew*, reconstruct*, supplement]
  op_joining: [anastomos*, reanastomos*, bypass]
  op_reversal: [revers*, take-down, closure, close, revis*, re-siting, refashion*]
  op_prosthesis: [arthroplast*, replac*, prosthe*, endoprosthe*, resurfac*, hemi-arthroplasty, arthro]
  op_fixing: [fixation, fix, nail, nailing, rodding, plating, osteosynthesis, imn, screw, screws]
  op_colon:
    - (colon|colonic|colorectal|sigmoid|cecum|caecum|rectosigmoid|ileocecal|ileocaecal|ileocolic|ileocolonic)
    - (large|lg) (bowel|intestine)
  op_small_bowel: [(small|sm) (bowel|intestine), ileum, ileal, jejunum, jejunal, duodenum, meckel*, sb]
  op_heart_valve: [(aortic|mitral|tricuspid|pulmonary|pulmonic|heart|cardiac) valve, valve (aortic|mitral|tricuspid)]
  op_coronary_bypass: [cabg*, cags, cab, opcab*, midcab, aortocoronary, coronary (artery|) bypass, bypass (graft|) (artery|) coronary]
  op_donor_vessel: [evh, svg*, saphenous, vein, venous, radial, autologous arterial]
  op_chest_graft_only: [from (left|right|) internal mammary, (lima|lita|ima|mammary) only, x1 (lima|lita), x 1 (lima|lita), chest incision only, mammary-coronary]
  op_vaginal_hysterectomy: [(vaginal|vag|transvaginal) (total|) (hysterectomy|hyst), (hysterectomy|hyst) (total|) (vaginal|vag)]
  op_total_hip: [tha, thr, thjr, ltha, rtha, lthr, rthr, total hip]
  op_total_knee: [tka, tkr, tkjr, ltka, rtka, ltkr, rtkr, uka, ukr, pkr, total knee]
  # With these, the name speaks of a prosthesis that is already there.
  op_joint_kept: [wash-out, debrid*, i&d, i & d, dair, irrigation, manipulation, mua, evacuat*, closed reduction, (scar|wound) revision, revision (of|) (scar|wound)]
  op_spine: [(t10|t11|t12), spine, spinal, lumbar, lumbosacral, thoracolumbar, vertebra*, interbody, (l1|l2|l3|l4|l5|s1|c2|c3|c4|c5|c6|c7)]
  op_endoscopy:
    - (colonoscop*|sigmoidoscop*|gastroscop*|duodenoscop*|enteroscop*|proctoscop*|anoscop*|bronchoscop*|endoscopy)
    - (cystoscop*|cystourethroscop*|ureteroscop*|laryngoscop*|colposcop*|esophagogastroduodenoscop*|oesophagogastroduodenoscop*|oesophagoscop*|esophagoscop*)
    - (egd|ogd|ercp|eus|ebus|cysto|flexi sig|flex sig|peg)
    - endoscopic (biopsy|polypectomy|excision|mucosal|retrograde|ultraso*|control|dilation|sphincterotomy|insertion|removal|destruction)
    - (opening endoscopic|endoscopic gastrostomy)
  op_no_incision:
    - $op_endoscopy
    - (percutaneous approach|external approach|artificial opening|transcatheter|endovascular|needle|transluminal)
    - (ct|us|ultrasound|image|ir) guided (drain*|aspiration|biopsy|injection)
    - percutaneous (drain*|abdominal|aspiration|biopsy|nephrostomy|cholecystostomy|gastrostomy|transhepatic|coronary)
  op_bedside:
    - (venipuncture|venepuncture|phlebotomy|blood draw|venous blood|arterial puncture|lumbar puncture|spinal tap)
    - (injection*|infusion|vaccin*|immunization|immunisation|nerve block|epidural|transfusion|chemotherapy|radiotherapy|nutrition*)
    - (x-ray|xr|radiograph*|aortogra*|phlebogra*|venogra*|ct|mri|tomography|ultrasound|ultrasonography|sonogra*|fluoroscopy|imaging|scan|mammogra*|magnetic resonance)
    - (angiogra*|arteriogra*|angiocardiogra*|echocardiogra*|echo|tee|tte|ecg|ekg|eeg|electrocardiogra*|electroencephalogra*)
    - (picc|cvc|cannulation|ng tube|nasogastric tube|ascitic drain|ascitic tap|(central|arterial|art|midline|venous) (line|catheter*)|infusion device|catheterization|catheterisation|cardiac cath|heart cath|foley)
    - (ventilation|intubation|extubation|airway|cpap|bipap|dialysis|hemodialysis|haemodialysis|cardioversion|resuscitation|cpr|endotracheal tube|interrogation)
    - (paracentesis|thoracentesis|arthrocentesis|aspiration|monitoring|dressing change|suture removal|staple removal)
    - (physiotherapy|physical therapy|office visit|consultation|vaginal delivery|angioplasty|pci|ptca)

procedures:
  # The abdomen, in NHSN's order for several procedures on one trip.
  LTP:
    description: Liver transplant.
    category: LTP
    rank: 1
    sites: [abdomen]
    ignores_side: true
    organ_space_site: IAB
    terms: [(liver|hepatic) (transplant*|allotransplant*|txp), (olt|oltx)]
    icd10pcs: ["0FY0"]
    cpt: [47135-47136]
    icd9: ["50.5"]
    examples: [{name: "TRANSPLANT LIVER", expect: [LTP]}]
  COLO:
    description: Colon surgery.
    category: COLO
    rank: 2
    sites: [abdomen]
    ignores_side: true
    organ_space_site: IAB
    terms:
      - (colectomy|hemi-colectomy|proctocolectomy|panproctocolectomy|sigmoidectomy|ileocolectomy|ileocecectomy|ileocaecectomy|cecectomy|rectosigmoidectomy)
      - (hartmann*|hartman*|colotomy|colorrhaphy|coloproctostomy|ileocolostomy|cecostomy|caecostomy)
      - colostomy $op_reversal
    hints: [colostomy, $op_colon ($op_removal|$op_repair|$op_joining|surgery), (right|left) hemi (lap|laparoscopic|open|extended)]
    unless: [$op_no_incision, (hip|knee|shoulder)]
    icd10pcs: ["0D[159BCFLNQRSTUV][CEFGHKLMN][04F]"]
    cpt: [44025, 44140-44160, 44188, 44204-44213, 44227, 44320-44346, 44604-44605, 44620-44626]
    icd9: ["17.3", "45.03", "45.26", "45.41", "45.49", "45.52", "45.7", "45.8", "45.9[2-5]", "46.0[34]", "46.1", "46.43", "46.52", "46.7[56]", "46.94"]
    examples:
      - {name: Right hemicolectomy, expect: [COLO, no_side], sites: [abdomen]}
      - {name: "Hartmann's procedure", expect: [COLO]}
      - {name: Colostomy reversal, expect: [COLO]}
      - {name: Small bowel resection and sigmoid colectomy, expect: [COLO]}
      - {name: "44140", expect: [COLO]}
      - {name: 0DTN4ZZ, expect: [COLO]}
  BILI:
    description: Bile duct, liver or pancreatic surgery.
    category: BILI
    rank: 3
    sites: [abdomen]
    ignores_side: true
    organ_space_site: IAB
    terms:
      - (whipple*|pppd|pancreatectomy|pancreaticoduodenectomy|pancreatoduodenectomy|hepatectomy|hemi-hepatectomy)
      - (hepaticojejunostomy|pancreaticojejunostomy|choledochotomy|choledochojejunostomy|choledochoduodenostomy)
    hints:
      - (liver|pancreas|pancreatic|bile duct|hepatic duct|cbd) (resect*|excis*|$op_repair|$op_joining|explor*|lobectomy|segmentectomy|necrosectomy|surgery)
    unless: [$op_no_incision]
    icd10pcs: ["0F[159BCFQRTU][0125679CDFG][04]"]
    cpt: [47010-47130, 47420-47480, 47700-47900, 48105-48155]
    icd9: ["50.[0346]", "50.2", "51.[3-7]", "52.[5-7]", "52.22"]
    examples: [{name: Whipple procedure, expect: [BILI]}, {name: "RESECTION, LIVER, LEFT LOBE", expect: [BILI, no_side]}]
  SB:
    description: Small bowel surgery.
    category: SB
    rank: 4
    sites: [abdomen]
    ignores_side: true
    organ_space_site: IAB
    terms: [(enterectomy|enterotomy|enterorrhaphy|enteroenterostomy|strictureplasty|stricturoplasty|duodenectomy|sbr), ileostomy $op_reversal]
    hints: [(ileostomy|jejunostomy), $op_small_bowel ($op_removal|$op_repair|$op_joining|surgery|diverticulectomy)]
    unless: [$op_no_incision, (gastric bypass|bypass stomach|conduit)]
    icd10pcs: ["0D[159BCFLNQRSTUV][89AB][04]"]
    cpt: [44010-44021, 44120-44130, 44186-44187, 44202-44203, 44310-44316, 44602-44603, 44615]
    icd9: ["45.0[12]", "45.3[1-4]", "45.51", "45.6", "45.91", "46.0[12]", "46.2", "46.3[19]", "46.41", "46.51", "46.7[1-4]", "46.93"]
    examples: [{name: Resection Small Bowel, expect: [SB]}, {name: Closure of loop ileostomy, expect: [SB]}]
  REC:
    description: Rectal surgery.
    category: REC
    rank: 5
    sites: [abdomen]
    ignores_side: true
    organ_space_site: IAB
    terms:
      - (proctectomy|rectopexy|proctopexy|lar|apr|aper|elape|tme|tatme|tamis|mesorectal|altemeier*|delorme*)
      - (abdomino-perineal|anterior resection|resection (low|high|) anterior|ap resection)
    hints: [(rectum|rectal) ($op_removal|$op_repair|surgery)]
    unless: [$op_no_incision]
    icd10pcs: ["0D[15BQSTU]P[04F]"]
    cpt: [45110-45172, 45395-45402, 45540-45550]
    icd9: ["48.[4-6]", "48.35", "48.7[4-6]"]
    examples: [{name: Laparoscopic low anterior resection, expect: [REC]}]
  KTP:
    description: Kidney transplant.
    category: KTP
    rank: 6
    sites: [abdomen, groin]
    ignores_side: true
    organ_space_site: USI
    terms: [(ddkt|ldkt|ddrt|lrkt)]
    hints: [(kidney|renal) (transplant*|allotransplant*|txp)]
    unless: [nephrectomy, biopsy, $op_bedside]
    icd10pcs: ["0TY[01]"]
    cpt: [50360-50365, 50380]
    icd9: ["55.6"]
    examples: [{name: "Transplant, kidney, deceased donor", expect: [KTP]}]
  GAST:
    description: Gastric surgery, without fundoplication.
    category: GAST
    rank: 7
    sites: [abdomen]
    ignores_side: true
    organ_space_site: IAB
    terms:
      - (gastrectomy|gastrotomy|gastrorrhaphy|gastroplasty|gastrojejunostomy|gastroenterostomy|pyloroplasty|pyloromyotomy|antrectomy)
      - (rygb|lrygb|lsg|lap sleeve|laparoscopic sleeve|billroth|duodenal switch)
      - gastric (bypass|sleeve|band|banding)
    hints: [(stomach|gastric|pylorus) ($op_removal|$op_repair|$op_joining|surgery)]
    unless: [$op_no_incision, (tube|artery|vein)]
    icd10pcs: ["0D[15BCQTUV][67][04]"]
    cpt: [43500-43520, 43605-43645, 43770-43775, 43800-43825, 43840-43865]
    icd9: ["43.[035-9]", "43.42", "44.2[19]", "44.3[189]", "44.4[0-2]", "44.5", "44.6[1389]", "44.95"]
    examples: [{name: "BYPASS GASTRIC ROUX-EN-Y LAPAROSCOPIC", expect: [GAST]}]
  AAA:
    description: Open repair of an abdominal aortic aneurysm.
    category: AAA
    rank: 8
    sites: [abdomen, groin]
    ignores_side: true
    organ_space_site: VASC
    hints: [aaa, (aortic|aorta) aneurysm* (abdominal|infrarenal|open), (abdominal aorta|aorta abdominal) ($op_removal|replac*)]
    unless: [$op_no_incision, (evar|tevar|fevar|stent*|thoracic|ascending|ultrasound|screening)]
    icd10pcs: ["04[BRUV]0[04]"]
    cpt: [35081-35103]
    icd9: ["38.[346]4"]
    examples: [{name: Open AAA repair, expect: [AAA]}, {name: Endovascular AAA repair, expect: [OTH]}]
  HYST:
    description: Abdominal hysterectomy, by laparoscope too.
    category: HYST
    rank: 9
    sites: [abdomen]
    ignores_side: true
    organ_space_site: OREP
    terms:
      - (tah|tahbso|tlh|lavh|lsh|ratlh|stah|wertheim*)
      - (hysterectomy|hyst) (abdominal|abd|laparoscop*|lap|robot*|supracervical)
      - uterus resection (open approach|percutaneous endoscopic)
    hints: [(hysterectomy|hyst)]
    unless: [$op_vaginal_hysterectomy]
    icd10pcs: ["0UT9[04F]"]
    cpt: [58150-58210, 58541-58544, 58548-58554, 58570-58575, 58951, 58953-58956]
    icd9: ["68.[3469]", "68.[57]1"]
    examples: [{name: TAH/BSO, expect: [HYST]}, {name: Laparoscopically assisted vaginal hysterectomy, expect: [HYST]}]
  CSEC:
    description: Caesarean section.
    category: CSEC
    rank: 10
    sites: [abdomen]
    ignores_side: true
    organ_space_site: EMET
    terms:
      - (cesarean|caesarean|cesarian|caesarian|c-section|c-sect|c/section|c/s|lscs|luscs|emlscs|ellscs|emcs|elcs|lucs|ltcs|rltcs|pltcs)
      - (cat|category|emergency|elective|repeat|primary) cs
      - (products of conception) extraction (open approach)
    icd10pcs: ["10D00"]
    cpt: [59510-59515, 59618-59622]
    icd9: ["74.[0124]", "74.99"]
    examples: [{name: Emergency LSCS, expect: [CSEC]}]
  XLAP:
    description: Exploratory laparotomy.
    category: XLAP
    rank: 11
    sites: [abdomen]
    ignores_side: true
    organ_space_site: IAB
    terms:
      - (ex-lap|exp lap|expl lap|relaparotomy|celiotomy|enterolysis|omentectomy)
      - (exploratory|exploration|diagnostic|staging|re-look|reopening) (laparotomy|laparoscopy)
    hints:
      - (laparotomy|adhesiolysis)
      - (lysis|division) adhesions
      - (peritoneal cavity|peritoneum|omentum|mesentery) (open approach|percutaneous endoscopic)
    # A laparotomy that only gives access to an organ is not an operation of its own.
    unless: [(appendectomy|appendicectomy|cholecystectomy|splenectomy|nephrectomy|oophorectomy|cystectomy|hernia), (knee|shoulder|arthroscop*|pleural|epidural)]
    icd10pcs: ["0W[39CJ][GHJP][04]", "0D[59BCJNT][UVW][04]", "0DJ[06D][04]"]
    cpt: [44005, 44180, 49000-49020, 49255, 49320-49321]
    icd9: ["54.1", "54.21", "54.[45]"]
    examples: [{name: LAPAROTOMY EXPLORATORY, expect: [XLAP]}]
  APPY:
    description: Appendix surgery.
    category: APPY
    rank: 12
    sites: [abdomen]
    ignores_side: true
    organ_space_site: IAB
    terms: [(appendectomy|appendicectomy|appy|appi)]
    hints: [appendix ($op_removal|surgery)]
    unless: [$op_no_incision]
    icd10pcs: ["0D[59BQT]J[04]"]
    cpt: [44900, 44950-44979]
    icd9: ["47"]
    examples: [{name: Lap appendicectomy, expect: [APPY]}]
  groin_hernia:
    category: HER
    sites: [groin, abdomen]
    ignores_side: false
    terms:
      - (inguinal|femoral|groin|ing) (hernia|hernias|herniorrhaphy|hernioplasty|herniotomy)
      - (lichtenstein|shouldice|tapp|tep|rih|lih|ihr)
      - (inguinal region|femoral region) (repair|supplement)
    icd10pcs: ["0Y[QU][5678AE][04]"]
    cpt: [49491-49557, 49650-49651]
    icd9: ["17.[12]", "53.[0-3]"]
    examples: [{name: Repair Hernia Inguinal Open (Left), expect: [HER, left], sites: [groin, abdomen]}]
  HER:
    description: Repair of a hernia of the abdominal wall. A hiatal or diaphragmatic hernia is not among them.
    category: HER
    rank: 13
    sites: [abdomen]
    ignores_side: true
    organ_space_site: IAB
    terms:
      - (ventral|incisional|umbilical|paraumbilical|epigastric|spigelian|parastomal) (hernia|hernias|herniorrhaphy|hernioplasty)
      - (vhr|component separation|components separation)
    hints: [(hernia|hernias|herniorrhaphy|hernioplasty|herniotomy), (abdominal wall) (repair|supplement|reconstruction)]
    unless: [(hiatal|hiatus|para-esophageal|para-oesophageal|diaphragm*|disc|disk|internal), $op_no_incision]
    icd10pcs: ["0W[QU]F[04]"]
    cpt: [49560-49622, 49652-49659]
    icd9: ["53.[4-6]"]
    examples:
      - {name: REPAIR HERNIA VENTRAL W/ MESH, expect: [HER], sites: [abdomen]}
      - {name: Laparoscopic hiatal hernia repair, expect: [OTH], sites: [abdomen]}
  NEPH:
    description: Kidney surgery.
    category: NEPH
    rank: 14
    sites: [abdomen]
    ignores_side: true
    organ_space_site: USI
    terms: [(nephrectomy|hemi-nephrectomy|nephro-ureterectomy|nephrotomy|pyeloplasty)]
    hints: [kidney (resect*|excis*|repair|surgery)]
    unless: [$op_no_incision]
    icd10pcs: ["0T[5BCQT][0-4][04]"]
    cpt: [50220-50240, 50543-50548]
    icd9: ["55.0[12]", "55.3", "55.[45]"]
    examples: [{name: Robotic partial nephrectomy, expect: [NEPH]}]
  VHYS:
    description: Vaginal hysterectomy.
    category: VHYS
    rank: 15
    sites: [abdomen]
    ignores_side: true
    organ_space_site: VCUF
    terms: [$op_vaginal_hysterectomy, (tvh|vh), uterus resection (artificial opening)]
    icd10pcs: ["0UT9[78]"]
    cpt: [58260-58294]
    icd9: ["68.[57]9"]
    examples: [{name: Hysterectomy Vaginal, expect: [VHYS]}]
  SPLE:
    description: Spleen surgery.
    category: SPLE
    rank: 16
    sites: [abdomen]
    ignores_side: true
    organ_space_site: IAB
    terms: [(splenectomy|splenorrhaphy)]
    hints: [spleen ($op_removal|repair|surgery)]
    unless: [$op_no_incision]
    icd10pcs: ["07[5BQT]P[04]"]
    cpt: [38100-38120]
    icd9: ["41.[25]", "41.4", "41.9[35]"]
    examples: [{name: Splenectomy, expect: [SPLE]}]
  CHOL:
    description: Gallbladder surgery.
    category: CHOL
    rank: 17
    sites: [abdomen]
    ignores_side: true
    organ_space_site: IAB
    terms: [(cholecystectomy|cholecystotomy|chole|choly|ccy)]
    hints: [gall-bladder ($op_removal|repair|surgery)]
    unless: [$op_no_incision]
    icd10pcs: ["0F[159BCQT]4[04]"]
    cpt: [47562-47570, 47600-47620]
    icd9: ["51.2", "51.0[34]"]
    examples: [{name: Lap chole with cholangiogram, expect: [CHOL]}]
  OVRY:
    description: Ovarian surgery.
    category: OVRY
    rank: 18
    sites: [abdomen]
    ignores_side: true
    organ_space_site: OREP
    terms: [(oophorectomy|salpingo-oophorectomy|bso|uso|rso|lso)]
    hints: [(ovary|ovaries|ovarian) ($op_removal|cystectomy|repair|detorsion|surgery)]
    unless: [$op_no_incision]
    icd10pcs: ["0U[589BCNQST][012][04F]"]
    cpt: [58661-58662, 58720, 58900-58950]
    icd9: ["65.[02-8]"]
    examples: [{name: Left salpingo-oophorectomy, expect: [OVRY, no_side]}]

  # The chest.
  HTP:
    description: Heart transplant.
    category: HTP
    rank: 21
    sites: [chest]
    ignores_side: true
    organ_space_site: MED
    terms: [(heart|cardiac) (transplant*|txp), oht]
    icd10pcs: ["02YA"]
    cpt: [33935, 33945]
    icd9: ["37.51", "33.6"]
    examples: [{name: Orthotopic heart transplant, expect: [HTP]}]
  CBGB:
    description: Coronary bypass with a donor incision, which is assumed unless the name says otherwise.
    category: CBGB
    rank: 22
    sites: [chest, leg, arm]
    secondary_sites: [leg, arm]
    ignores_side: true
    organ_space_site: MED
    terms: [evh, $op_coronary_bypass ($op_donor_vessel|x2|x3|x4|x5|x 2|x 3|x 4|x 5|cabgx2|cabgx3|cabgx4)]
    hints: [$op_coronary_bypass]
    unless: [$op_chest_graft_only, midcab]
    icd10pcs: ["021[0-3][04][9A]"]
    cpt: [33510-33523]
    icd9: ["36.1[0-49]"]
    examples: [{name: CABG X3 W/ EVH, expect: [CBGB], sites: [chest, leg, arm]}]
  CBGC:
    description: Coronary bypass with a chest incision only.
    category: CBGC
    rank: 23
    sites: [chest]
    ignores_side: true
    organ_space_site: MED
    terms: [$op_coronary_bypass $op_chest_graft_only, (midcab|mammary-coronary)]
    icd10pcs: ["021[0-3][04][8JKZ]"]
    cpt: [33533-33536]
    icd9: ["36.1[5-7]", "36.2"]
    examples:
      - {name: "Bypass Coronary Artery, One Artery from Left Internal Mammary, Open Approach", expect: [CBGC, no_side]}
  CARD:
    description: Open surgery on the heart's valves or septum.
    category: CARD
    rank: 24
    sites: [chest]
    ignores_side: true
    organ_space_site: MED
    terms: [(avr|savr|mvr|tvr|bentall|pericardiectomy|pericardial window|septal myectomy|cardiac surgery|open heart)]
    hints:
      - ($op_heart_valve|valve) (replac*|$op_repair|$op_removal)
      - (valvuloplasty|annuloplasty|valvotomy|maze)
      - (asd|vsd|septal defect|atrial septum|ventricular septum|atrial appendage|atrium|myxoma|aortic root|pericardium) ($op_repair|$op_removal|replac*)
    unless: [$op_no_incision, (tavr|tavi|balloon|percutaneous|shunt|ileocecal)]
    icd10pcs: ["02[589BCNQRTUV][5-9ADFGHJKLMN][04]", "X2RF[04]"]
    cpt: [33020-33031, 33120, 33390-33417, 33425-33430, 33460-33476, 33641-33697]
    icd9: ["35.[137]", "35.2", "35.5[0134]", "35.6", "37.1[0-2]", "37.3[1-35]"]
    examples: [{name: "REPLACEMENT, AORTIC VALVE", expect: [CARD]}, {name: Transcatheter aortic valve replacement, expect: [OTH]}]
  THOR:
    description: Thoracic surgery other than on the heart and vessels.
    category: THOR
    rank: 25
    sites: [chest]
    organ_space_site: LUNG
    terms: [(thoracotomy|thoracoscop*|vats|pneumonectomy|bilobectomy|pleurectomy|decortication|bullectomy|thymectomy)]
    hints: [(lung|pulmonary|pleura|mediastin*) (resect*|excis*|lobectomy|segmentectomy|wedge), (upper|middle|lower) lobectomy]
    unless: [$op_no_incision, (valve|artery|vein|trunk)]
    icd10pcs: ["0B[5BCDNQT][3-9B-P][04]", "07[BT]M[04]"]
    cpt: [32096-32160, 32220-32320, 32440-32540, 32650-32674]
    icd9: ["32.[3-69]", "32.2[0-39]", "34.0[236]", "34.5", "07.8"]
    examples: [{name: VATS right upper lobectomy, expect: [THOR, right]}]

  # The brain and spine.
  VSHN:
    description: Ventricular shunt.
    category: VSHN
    rank: 31
    sites: [head, abdomen, neck, chest, meninges]
    secondary_sites: [abdomen]
    ignores_side: true
    organ_space_site: MEN
    terms: [(ventricular|ventriculo*|vp|va|csf) shunt*, vps, (cerebral ventricle) bypass]
    icd10pcs: ["0016", "00[PW]6[034]J"]
    cpt: [62220-62230, 62256-62258]
    icd9: ["02.3", "02.4[23]"]
    examples: [{name: VP shunt revision, expect: [VSHN]}]
  CRAN:
    description: Craniotomy.
    category: CRAN
    rank: 32
    sites: [head, meninges]
    organ_space_site: IC
    terms: [(craniotomy|craniectomy|cranioplasty|crani|burr-hole*|bur hole*|trephin*)]
    hints:
      - (brain|cerebral|cerebellum|cerebellar|intracranial|subdural|meningioma|glioma|dura mater) ($op_removal|evacuat*|clip*|debulk*|open approach)
      - (temporal|frontal) lobectomy
    unless: [$op_no_incision, spinal]
    icd10pcs: ["00[589BCDHJNQTU][0-9A-E][04]", "00[9C][345]3", "0N[BRSTU][013-7]0", "03[LV]G0", "0W[39CJ]10"]
    cpt: [61105-61576, 61680-61711, 62140-62147]
    icd9: ["01.1[24]", "01.2[1-58]", "01.[345]", "02.0", "02.1", "39.51"]
    examples: [{name: CRANIOTOMY FOR TUMOR, expect: [CRAN], sites: [head, meninges]}]
  cervical_fusion:
    category: FUSN
    sites: [spine, neck]
    terms: [(acdf|accf|pcdf), (cervical|cervicothoracic|c2|c3|c4|c5|c6) (fusion|refusion|arthrodesis)]
    icd10pcs: ["0RG[0124]"]
    cpt: [22548-22554, 22590-22600]
    icd9: ["81.0[1-3]", "81.3[1-3]"]
    examples: [{name: Anterior cervical discectomy and fusion, expect: [FUSN], sites: [spine, neck, meninges]}]
  front_lumbar_fusion:
    category: FUSN
    sites: [spine, abdomen]
    terms: [(alif|xlif|llif|olif|dlif), (anterior lumbar|lumbar anterior|lateral lumbar|anterior approach) (lumbar|lumbosacral) fusion]
    icd10pcs: ["0SG[013]??0"]
    cpt: [22558]
    icd9: ["81.[03]6"]
    examples: [{name: ALIF L5-S1, expect: [FUSN], sites: [spine, abdomen]}]
  FUSN:
    description: Spinal fusion.
    category: FUSN
    rank: 33
    sites: [spine, meninges]
    ignores_side: true
    organ_space_site: BONE
    terms:
      - (tlif|plif|psf|psif|spondylodesis)
      - ($op_spine|thoracic|sacroiliac|posterolateral|laminectomy|scoliosis) (fusion|refusion|arthrodesis)
    icd10pcs: ["0RG[678A]", "0SG[013578]", "XRG"]
    cpt: [22532-22634, 22800-22812, 27279-27280]
    icd9: ["81.[03]", "81.6[2-4]"]
    examples:
      - {name: FUSION SPINE LUMBAR POSTERIOR, expect: [FUSN], sites: [spine, meninges]}
      - {name: Lumbar laminectomy and fusion, expect: [FUSN]}
  cervical_laminectomy:
    category: LAM
    sites: [spine, neck]
    terms: [cervical (laminectomy|laminoplasty|discectomy|diskectomy|foraminotomy|corpectomy|disc)]
    examples: [{name: Cervical laminoplasty, expect: [LAM], sites: [spine, neck, meninges]}]
  LAM:
    description: Laminectomy, and other decompression of the spine.
    category: LAM
    rank: 34
    sites: [spine, meninges]
    ignores_side: true
    organ_space_site: DISC
    terms: [(laminectomy|hemi-laminectomy|laminotomy|laminoplasty|lami|discectomy|diskectomy|micro-discectomy|micro-diskectomy|foraminotomy|corpectomy)]
    hints: [$op_spine decompress*, (disc|disk) ($op_removal|replac*|arthroplasty), (spinal cord|lumbar nerve) release]
    unless: [$op_no_incision]
    icd10pcs: ["0R[BRT][359B][04]", "0S[BRT][24][04]", "00N[TWXY][04]", "01N[18BR][04]"]
    cpt: [22856-22865, 63001-63103]
    icd9: ["03.0", "80.5[0139]", "84.6"]
    examples: [{name: Left L4-5 microdiscectomy, expect: [LAM, no_side]}]

  # The neck.
  NECK:
    description: Major surgery of the larynx, and neck dissection.
    category: NECK
    rank: 41
    sites: [neck, head]
    ignores_side: true
    organ_space_site: UR
    terms: [(laryngectomy|hemi-laryngectomy|pharyngolaryngectomy|laryngopharyngectomy|cervical lymphadenectomy), neck dissection]
    icd10pcs: ["0C[BT]S[04]", "07T[12][04]"]
    cpt: [31360-31395, 38700-38724]
    icd9: ["30.[1-4]", "40.4"]
    examples: [{name: "DISSECTION, NECK, MODIFIED RADICAL", expect: [NECK]}]
  THYR:
    description: Thyroid or parathyroid surgery.
    category: THYR
    rank: 42
    sites: [neck]
    ignores_side: true
    terms: [(thyroidectomy|hemi-thyroidectomy|parathyroidectomy)]
    hints: [(thyroid|parathyroid) ($op_removal|lobectomy|surgery|exploration)]
    unless: [$op_no_incision]
    icd10pcs: ["0G[5BT][GHJ-R][04]"]
    cpt: [60200-60271, 60500-60505]
    icd9: ["06.[2-8]"]
    examples: [{name: Left thyroid lobectomy, expect: [THYR, no_side]}]

  # NHSN ranks the rest against no other category.
  HPRO:
    description: Hip prosthesis.
    category: HPRO
    rank: 50
    sites: [hip, leg, groin]
    organ_space_site: PJI
    terms:
      - (hip|$op_total_hip) (liner|poly|polyethylene|head exchange|modular exchange)
      - ($op_total_hip|hip replacement|hip arthroplasty|arthroplasty hip) (revision|primary)
    hints:
      - ($op_total_hip|austin moore|hemi-arthroplasty)
      - (hip|femoral head|femoral neck|acetabul*) ($op_prosthesis|hemi|bipolar|revision)
    unless: [$op_joint_kept, (shoulder|humer*|elbow) hemi-arthroplasty]
    icd10pcs: ["0S[RW][9BAERS][04]", "0SU[9BAERS]0[9B]"]
    cpt: [27125-27138]
    icd9: ["00.7[0-3]", "00.8[5-7]", "81.5[1-3]"]
    examples:
      - {name: Total replacement of hip, expect: [HPRO], sites: [hip, leg, groin]}
      - {name: Cemented hemiarthroplasty (R), expect: [HPRO, right]}
      - {name: 0SRB04A, expect: [HPRO, left]}
  KPRO:
    description: Knee prosthesis.
    category: KPRO
    rank: 50
    sites: [knee, leg]
    organ_space_site: PJI
    terms:
      - (knee|$op_total_knee) (liner|poly|polyethylene|insert exchange|modular exchange)
      - ($op_total_knee|knee replacement|knee arthroplasty|arthroplasty knee) (revision|primary)
    hints: [($op_total_knee|unicompartmental|unicondylar), (knee|patellofemoral) ($op_prosthesis|revision)]
    unless: [$op_joint_kept, (amputation|acl|ligament|stump) revision]
    icd10pcs: ["0S[RW][CDTUVW][04]", "0SU[CDTUVW]09"]
    cpt: [27437-27447, 27486-27487]
    icd9: ["00.8[0-4]", "81.5[45]"]
    examples:
      - {name: "ARTHROPLASTY, KNEE, TOTAL", expect: [KPRO, no_side], sites: [knee, leg]}
      - {name: L TKR, expect: [KPRO, left]}
      - {name: Bilateral total knee replacement, expect: [KPRO, no_side]}
      - {name: 0SRC0J9, expect: [KPRO, right]}
  BRST:
    description: Breast surgery.
    category: BRST
    rank: 50
    sites: [breast, chest]
    organ_space_site: BRST
    terms: [(mastectomy|lumpectomy|quadrantectomy|mammoplasty|mammaplasty|mastopexy|microdochectomy|diep|tram flap)]
    hints:
      - wle (slnb|snb|sentinel|axillary|wire|magseed)
      - breast ($op_removal|$op_repair|re-excis*|wle|reduction|augment*|implant*|expander*|replac*|surgery|biopsy|capsulectomy|open approach)
    unless: [$op_no_incision, (core|stereotactic|melanoma), guided biopsy]
    icd10pcs: ["0H[059BCHNPQRTUW][TUVY]0", "0H[MQRT][WX]0"]
    cpt: [19101, 19110-19126, 19300-19380]
    icd9: ["85.12", "85.[2-8]", "85.9[3-6]"]
    examples: [{name: MASTECTOMY W/ TISSUE EXPANDER LEFT, expect: [BRST, left], sites: [breast, chest]}]
  FX:
    description: Open reduction of a fracture of a long bone. The name or code tells the site.
    category: FX
    rank: 50
    organ_space_site: BONE
    terms: [(dhs|dynamic hip screw|sliding hip screw|gamma nail|pfna|tfna|imn), (intramedullary|cephalomedullary|im) (nail*|rod*)]
    hints:
      - (orif|open reduction|reduction open|open treatment)
      - (fracture|fractures|fx) ($op_fixing|repair)
      - (femur|femoral|tibia|tibial|fibula|humerus|humeral|radius|ulna|ankle) ($op_fixing|reposition)
    unless:
      - (closed reduction|external approach|percutaneous approach|removal|external fixat*|tendon|nerve|artery|vein|ligament|muscle)
      - (mandib*|maxill*|orbit*|zygoma*|nasal|facial|skull|rib|ribs|sternum|$op_spine)
    icd10pcs: ["0P[HS][CDFGHJKL][04]", "0Q[HS][6789BCGHJK][04]"]
    cpt: [23615-23616, 24515-24516, 24545-24546, 25515, 25545, 25574-25575, 25607-25609, 27236, 27244-27245, 27506-27514, 27535-27536, 27758-27759, 27766, 27792, 27814, 27822-27829]
    icd9: ["79.[235][1256]"]
    examples:
      - {name: ORIF ANKLE LEFT, expect: [FX, left], sites: [leg]}
      - {name: Open reduction and internal fixation of right distal radius, expect: [FX, right], sites: [arm]}
  AMP:
    description: Amputation of a limb or digit. The name or code tells the site.
    category: AMP
    rank: 50
    organ_space_site: BONE
    terms: [(amputat*|disarticulation|bka|tma)]
    hints: [aka, (toe|finger|thumb|ray|foot|knee|leg) amp, detachment (open approach)]
    unless: [(*ectomy|*plasty|repair)]
    icd10pcs: ["0[XY]6"]
    cpt: [23900-23921, 24900-24931, 25900-25931, 26910-26952, 27290-27295, 27590-27598, 27880-27889, 28800-28825]
    icd9: ["84.[01]", "84.91"]
    examples: [{name: Right BKA, expect: [AMP, right], sites: [leg]}]
  PACE:
    description: Insertion or change of a pacemaker.
    category: PACE
    rank: 50
    sites: [chest, shoulder]
    organ_space_site: ENDO
    hints: [(pacemaker|ppm|defibrillator|aicd|crt-d|crt-p), icd (implant*|insert*|generator|placement)]
    unless: [(interrogation|check|programming|temporary|evaluation)]
    icd10pcs: ["0JH[68][03][4-9P]", "0J[PW]T[03]P", "02H[467KL]?[JKM]"]
    cpt: [33206-33208, 33212-33249, 33262-33264]
    icd9: ["00.5[0-4]", "37.7[0-79]", "37.8", "37.9[4-8]"]
    examples: [{name: Dual chamber pacemaker insertion, expect: [PACE]}]
  PVBY:
    description: Bypass of a peripheral artery.
    category: PVBY
    rank: 50
    sites: [leg, groin]
    organ_space_site: VASC
    terms:
      - (fem-pop|fem-fem|fem-tib|fem-distal|ax-fem|ax-bifem)
      - (femor*|fem|popliteal|tibial|pedal|peripheral|vascular|iliofemoral|axillofemoral|axillobifemoral|lower extremity|leg) (bypass|bpg)
    icd10pcs: ["041[C-W][04]"]
    cpt: [35556-35558, 35566-35571, 35583-35587, 35654-35671]
    icd9: ["39.29"]
    examples: [{name: Left fem-pop bypass, expect: [PVBY, left], sites: [leg, groin]}]
  aortic_bypass:
    category: PVBY
    sites: [abdomen, groin, leg]
    ignores_side: true
    terms: [(aorto-bifemoral|aorto-femoral|aorto-iliac|aorto-bifem|abdominal aorta) (bypass|graft)]
    icd10pcs: ["0410[04]"]
    cpt: [35646-35647]
    icd9: ["39.25"]
    examples: [{name: Aortobifemoral bypass, expect: [PVBY], sites: [abdomen, groin, leg]}]
  CEA:
    description: Carotid endarterectomy.
    category: CEA
    rank: 50
    sites: [neck]
    organ_space_site: VASC
    terms: [carotid (endarterectomy|thromboendarterectomy), carotid extirpation (open approach), cea]
    icd10pcs: ["03C[H-N][04]"]
    cpt: [35301]
    icd9: ["38.12"]
    examples: [{name: "ENDARTERECTOMY, CAROTID, RT", expect: [CEA, right]}]
  AVSD:
    description: An arteriovenous shunt for dialysis.
    category: AVSD
    rank: 50
    sites: [arm]
    organ_space_site: VASC
    terms:
      - (av|a-v|arterio-venous|brachiocephalic|radiocephalic|brachiobasilic|dialysis) (fistula|graft|shunt)
      - (avf|avg|arteriovenostomy)
      - (brachial|radial|ulnar) artery bypass vein
    icd10pcs: ["031[5-9ABC][04]?[DF]"]
    cpt: [36818-36833]
    icd9: ["39.27", "39.42"]
    examples: [{name: Creation of AV fistula left arm, expect: [AVSD, left], sites: [arm]}]
  PRST:
    description: Prostate surgery, other than through the urethra.
    category: PRST
    rank: 50
    sites: [abdomen]
    ignores_side: true
    organ_space_site: OREP
    terms: [(ralp|rarp|rrp|cystoprostatectomy)]
    hints: [prostatectomy, prostate $op_removal]
    unless: [$op_no_incision, (trans-urethral|turp)]
    icd10pcs: ["0V[5BT]0[04]"]
    cpt: [55801-55845, 55866-55867]
    icd9: ["60.[3-6]"]
    examples: [{name: Robotic radical prostatectomy, expect: [PRST]}]

  # Operations outside NHSN's categories. The name or code tells the site.
  OTH:
    category: OTH
    rank: 90
    terms:
      - (wash-out|debrid*|i&d|i & d|i and d|dair|arthroscop*|arthrotomy|arthrodesis|osteotomy|fasciotomy|sternotomy|laparoscop*|lap)
      - (fundoplication|nissen|tavr|tavi|evar|tevar|fevar|turp|turbt|phaco*|cataract|acl|rotator cuff|carpal tunnel|pinning|orif)
      - (open approach|percutaneous endoscopic approach|trans-urethral resection|skin graft|stsg|tracheostomy|arthroplasty)
      - (hardware|metalwork|implant|mesh|expander|prosthesis|spacer|nail|screw|screws|plate) (remov*|explant*|exchange)
      - (transcatheter|endovascular) (replac*|repair)
      - (hematoma|haematoma) evacuat*
      - (girdlestone|re-suture|resuturing|return to or|return to theatre|wle|vein stripping|manipulation under|mua|mediastinoscopy|open biopsy)
      - (internal fixation device) (insertion|reposition)
    hints:
      - (*ectomy|*otomy|*plasty|*rrhaphy|*pexy|*desis|*ostomy)
      - ($op_removal|$op_repair|$op_fixing|re-excis*|incision|drainage|explor*|re-explor*|revision|release|fusion|ligation)
      - (bypass|graft|flap|transplant*|decompression|irrigation|lavage|surgery|operation|hernia|sling|replacement|evacuation|rewiring)
    unless: [$op_no_incision, (phlebotomy|angioplasty|episiotomy|catheter|picc|suture removal|staple removal|removal of sutures|removal of staples)]
    icd10pcs: ["[01]???[04F]", "X[2NR]??[04]", "0?T?[78X]", "0[TUV][5B]?[78]?Z", "0U[LSU]?[78]", "0UDB[78]", "10D1[78]ZZ", "0[PQ][HS]?3[456]", "02R[FGHJ]3", "X2RF3", "04V03", "08[BRT]?3?Z", "0H[RX]?X"]
    cpt: [10060-10061, 10140, 10180, 11004-11047, 11400-11646, 14000-15999, 19020, 20680-20694, 21010-28899, 29800-29999, 30100-31420, 31600, 33016-35907, 37700-37785, 38500-43135, 43279-43425, 44005-44346, 44602-45190, 46020-46288, 47010-49081, 49203-50380, 51020-51597, 52601-52649, 53400-58999, 60000-62258, 63001-63746, 64702-69979]
    icd9: ["0[1-9]", "[1-7]", "8[0-6]"]
    examples:
      - {name: Washout of infected left TKR, expect: [OTH, left], sites: [knee, leg]}
      - {name: Washout left knee, expect: [OTH, left], sites: [knee, leg]}
      - {name: Evacuation Hematoma Chest Wall (Right), expect: [OTH, right], sites: [chest]}
      - {name: Total shoulder arthroplasty, expect: [OTH], sites: [shoulder, arm]}

  no_operation:
    description: Rows that tables of procedures hold beside the operations. They take no infection.
    operation: false
    starts: [(x-ray|xr|us|uss|ct|mri|ultrasound|ultrasonography of|fluoroscopy of|plain radiography|aspiration of|injection of)]
    terms: [(percutaneous approach|external approach|artificial opening)]
    hints: [$op_bedside, $op_no_incision, (catheter|picc|line|chest tube|chest drain) (insert*|place*|remov*|exchange), (sutures|staples) removal]
    # After "with", such a word only says how some operation was done.
    unless:
      - ((with|w/|under|using) (intra-operative|) (fluoroscopy|ultrasound|imaging|injection|nerve block|epidural|monitoring|cystoscopy))
      - (guided|assisted|navigated|localized|localised) (*ectomy|*otomy|*plasty|excision|resection|fusion|fixation|replacement)
      - (aspiration|injection) (wash-out|debrid*|arthroscop*|excision|repair|release)
    icd10pcs: ["[01]???[378X]", "2[WY]", "3[0CE]", "4[AB]", "5A", "6A", "7W", "8[CE]", "9W", "[BC]???[01YZ]?[0-9AZ]", "D???[09BDHZ]?[0-9Z]", "F[01]", "[GH]Z", "X[WX]"]
    cpt: [00100-01999, 20600-20611, 31500, 31622-31654, 32551-32557, 36000-36598, 36600-36680, 43191-43278, 44360-44408, 45300-45393, 49082-49083, 49405-49407, 51701-51798, 52000-52356, 59400-59430, 62270-62329, 64400-64530, 70010-99607]
    icd9: ["00.[0-469]", "03.31", "03.9", "31.4[12]", "33.2[1-4]", "34.04", "34.91", "36.0[467]", "37.2", "38.9", "39.50", "39.6", "39.9[05]", "41.31", "42.2[34]", "42.33", "43.11", "44.1[34]", "44.4[34]", "45.1[346]", "45.2[345]", "45.4[23]", "46.32", "48.2[34]", "50.[19]1", "52.11", "52.93", "33.27", "41.0", "51.1[01]", "51.8[4-8]", "54.91", "55.23", "57.32", "57.94", "7[23]", "75.[0-46]", "81.9[12]", "86.59", "8[7-9]", "9"]
    examples:
      - {name: Venipuncture, expect: [no_operation]}
      - {name: X-ray left total knee replacement, expect: [no_operation]}
      - {name: Ultrasound guided lumpectomy, expect: [BRST]}
      - {name: "36415", expect: [no_operation]}
      - {name: Colonoscopy with excision of colon polyp, expect: [no_operation]}
      - {name: "Insertion of Infusion Device into Superior Vena Cava, Percutaneous Approach", expect: [no_operation]}
      - {name: Sigmoid colectomy with intraoperative colonoscopy, expect: [COLO]}
