# The site and side of an operation whose category does not tell them, from the body words in its name or
# from its code. In ICD-10-PCS the second character is the body system and the fourth is the body part.
#
# UNCHECKED: the CPT and ICD-9 numbers were written from memory.
procedures:
  knee:
    sites: [knee, leg]
    hints: [(knee|knees|$op_total_knee|patell*|acl|pcl|cruciate|menisc*|tibial plateau)]
    unless: [(below|above) amputation]
    icd10pcs: ["0S?[CDTUVW]", "0Q?[DF]", "0L?[QR]", "0M?[NP]", "0Y?[FG]"]
    cpt: [27310, 27330-27350, 27380-27430, 27488, 27524, 27535-27536, 29866-29889]
    icd9: ["80.?6", "81.4[2-7]", "7[78].?6"]
    examples: [{name: "I&D KNEE, RT", expect: [OTH, right], sites: [knee, leg]}]
  hip:
    sites: [hip, leg, groin]
    terms:
      - (hip|hips|$op_total_hip|acetabul*|*trochanteric|nof|neck of femur|femoral neck|femur neck|upper femur|proximal femur|buttock|gluteal)
      - (dhs|gamma nail|pfna|tfna|cephalomedullary|girdlestone)
    icd10pcs: ["0S?[9BAERS]", "0Q?[2-7]", "0K?[NP]", "0L?[JK]", "0M?[LM]", "0Y?[0-4]", "0J?9"]
    cpt: [26990-27299, 29860-29863]
    icd9: ["80.?5", "81.40"]
    examples: [{name: ORIF left neck of femur, expect: [FX, left], sites: [hip, leg, groin]}]
  shoulder:
    sites: [shoulder, arm]
    terms: [(shoulder|rotator cuff|clavic*|scapula*|glenoid|acromi*|subacromial|proximal humer*|humeral head)]
    icd10pcs: ["0R?[E-K]", "0P?[5-9BCD]", "0K?[56]", "0[LM]?[12]", "0X?[0-3]"]
    cpt: [23000-23929, 29805-29828]
    icd9: ["80.?1", "81.8[0-38]", "83.63"]
  groin:
    sites: [groin]
    terms:
      - (groin|inguinal|femoral artery|common femoral|femoral endarterectomy|scrot*|testi*|orchi*|hydrocel*|vasectomy|penis|penile)
      - (evar|tevar|fevar|tavr|tavi|transcatheter|endovascular)
    icd10pcs: ["0Y?[5678AE]", "04?[KL]", "07?[HJ]", "0V?[5-9B-T]"]
    icd9: ["6[1-4]"]
  leg:
    sites: [leg]
    hints:
      - (leg|legs|lower (extremity|limb)|thigh|calf|shin|femur|femoral shaft|tib|fib|tibia*|fibula*|ankle|malleol*|bimalleolar|trimalleolar|pilon|achilles|popliteal|saphenous|varicose)
      - (foot|feet|forefoot|heel|toe|toes|hallux|bunion*|calcane*|talus|tarsal|metatars*|transmetatarsal|bka|aka|tma|femoral nail*)
      - (below|above) knee
    icd10pcs: ["0[QSY]?[F-Y]", "0Q?[89BC]", "0Y?[9BCD]", "0[HJ]?[LMN]", "0H?[HJK]", "0J?[PQR]", "0K?[Q-W]", "0L?[L-W]", "0M?[Q-W]", "0[46]?[M-Y]"]
    cpt: [27301-28899, 29891-29907, 37700-37785]
    icd9: ["79.?[5-8]", "84.1", "80.?[78]", "77.5", "7[78].?[578]", "38.?[89]"]
    examples: [{name: "Amputation, below knee, left", expect: [AMP, left], sites: [leg]}]
  arm:
    sites: [arm]
    terms:
      - (arm|forearm|upper (extremity|limb)|elbow|olecranon|wrist|hand|finger*|thumb|humer*|radius|radial|ulna*|carpal|metacarp*|scaphoid|dupuytren*|biceps)
    icd10pcs: ["0P?[F-V]", "0R?[L-X]", "0X?[6-9B-W]", "0H?[B-G]", "0J?[D-K]", "0K?[789BCD]", "0L?[3-8]", "0M?[3-9B]", "0[35]?[7-9A-F]"]
    cpt: [23930-26989, 29830-29848, 64718-64721]
    icd9: ["79.?[1-4]", "84.0", "80.?[2-4]", "82", "7[78].?[2-4]", "04.43"]
  spine:
    sites: [spine]
    ignores_side: true
    terms: [($op_spine|back|sacrum|sacral|coccy*|kyphoplasty|vertebroplasty)]
    icd10pcs: ["0R?[0-9AB]", "0S?[0-8]", "0P?[34]", "0Q?[01S]", "00?[T-Y]", "0J?7", "0H?6", "0W?[KL]"]
    cpt: [22010-22899, 63001-63746]
    icd9: ["03"]
  breast:
    sites: [breast, chest]
    terms: [(breast|breasts|nipple|axilla|axillary)]
    icd10pcs: ["0H?[T-Y]", "07?[56]", "0X?[45]"]
    cpt: [19000-19499]
    icd9: ["85"]
  breastbone:
    sites: [chest]
    ignores_side: true
    terms: [(stern*|resternotomy|mediastin*|heart|cardiac|pericardi*|coronary|thoracic aorta|ascending aort*)]
    icd10pcs: ["02", "0P?0", "0W?[CD]", "X2"]
    cpt: [21620-21632, 21750, 33016-33999, 39000-39499]
    icd9: ["3[5-7]"]
  chest:
    sites: [chest]
    terms: [(chest|thorax|rib|ribs|lung|pleura*|pleurodesis|esophagectomy|oesophagectomy)]
    icd10pcs: ["0B?[2-9B-P]", "0P?[12]", "0W?[89B]", "0J?6", "0H?5", "0K?[HJ]", "0D?[235]"]
    cpt: [32035-32999]
    icd9: ["3[2-4]", "42"]
  abdomen:
    sites: [abdomen]
    ignores_side: true
    terms:
      - (abdom*|abd|intra-abdominal|laparotomy|laparoscop*|lap|periton*|retroperiton*|oment*|umbilic*|panniculectomy|flank|stoma|aaa)
      - (hiatal|hiatus|para-esophageal|para-oesophageal|fundoplication|nissen|diaphragm*|esophagectomy|oesophagectomy|gastrostomy)
      - ($op_colon|$op_small_bowel|bowel|intestin*|stomach|liver|pancrea*|adrenal*|kidney|renal|ureter*|bladder|radical cystectomy)
      - (pelvi*|perine*|anal|anus|perianal|rectal|rectum|hemorrhoid*|haemorrhoid*|pilonidal|prostat*|turp|turbt|urethra*)
      - (uter*|myomectomy|salping*|fallopian|tubal|ovar*|vagin*|vulv*|colpo*|sacrocolpopexy|cervix|c-section|cesarean|caesarean)
    icd10pcs: ["0D?[04-9A-W]", "0[FTU]", "0V?[0-4]", "0W?[FGHJMNPR]", "0J?[8BC]", "0H?[79]", "0K?[KLM]", "0G?[234]", "04?[0-9A-J]", "07?[BCDP]", "0B?[RST]", "1"]
    cpt: [43279-51999, 52601-52649, 56405-59899, 60540-60650]
    icd9: ["4[3-9]", "5", "6[05-9]", "7[014]", "07.[23]"]
  neck:
    sites: [neck]
    hints: [(neck|carotid|thyro*|trache*|laryn*|parotid*|submandibular)]
    unless: [(femur|femoral|humer*|radial|bladder|talus)]
    icd10pcs: ["0W?6", "0J?[45]", "0H?4", "0K?[23]", "0B?1", "0G?[G-R]", "07?[12]", "03?[H-N]", "0C?[89BCGHR-V]"]
    cpt: [31600, 60000-60512]
    icd9: ["06", "3[01]", "26"]
  eye:
    sites: [eye]
    terms: [(eye|eyelid|cataract|phaco*|cornea*|retina*|vitrectomy|trabeculectomy|blepharoplasty|strabismus|orbit*|lens|keratoplasty)]
    icd10pcs: ["08"]
    cpt: [65091-68899]
    icd9: ["0[89]", "1[0-6]"]
  head:
    sites: [head]
    hints:
      - (head|scalp|skull|crani*|brain|face|facial|forehead|ear|mastoid*|tympano*|cochlear|nose|nasal|septoplasty|rhinoplasty|sinus surgery)
      - (mandib*|maxill*|zygoma*|jaw|tooth|teeth|dental|tongue|glossectomy|tonsil*|adenoid*|palat*|lip|pituitary)
    unless: [(hip|femur|femoral|humer*|radial|radius|metatars*|pancrea*|liner)]
    icd10pcs: ["00?[0-9A-S]", "0[9N]", "0C?[0-7M-QWX]", "0W?[0-5]", "0[HJK]?[01]", "0R?[CD]", "0G?[01]", "03?G"]
    cpt: [21010-21499, 30100-31299, 40490-42999, 61000-62258, 69000-69979]
    icd9: ["0[12]", "1[89]", "2[0-57-9]", "76"]

  right:
    side: right
    terms: [(right|rt|r|rtka|rtkr|rtha|rthr|rih|rue|rle)]
    icd10pcs: ["0S?[9ACFHKMPRTV]", "0R?[CEGJLNQSUW]", "0Q?[2468BDGJLNQ]", "0P?[579CFHKMPRT]", "0Y?[02579CFHKMPRTVX]", "0X?[02468BDGJLNQSV]", "0H?[2BDFHKMTW]", "0J?[4DGJLNQ]", "0K?[2579CFHNQSV]", "0L?[1357JLNQSV]", "0M?[13579LNQSV]", "04?[CEHKMPRTV]", "06?[MPT]", "03?[3579BDHKM]", "07?[15H]", "0B?[3-6CDFKN]", "0W?9", "08?[02468ACEGJLNQSVX]"]
  left:
    side: left
    terms: [(left|lt|l|ltka|ltkr|ltha|lthr|lih|lue|lle)]
    icd10pcs: ["0S?[BEDGJLNQSUW]", "0R?[DFHKMPRTVX]", "0Q?[3579CFHKMPR]", "0P?[68BDGJLNQSV]", "0Y?[1368BDGJLNQSUWY]", "0X?[13579CFHKMPRTW]", "0H?[3CEGJLNUX]", "0J?[5FHKMPR]", "0K?[368BDGJPRTW]", "0L?[2468KMPRTW]", "0M?[2468BMPRTW]", "04?[DFJLNQSUW]", "06?[NQV]", "03?[468ACFJLN]", "07?[26J]", "0B?[789BGHJLP]", "0W?B", "08?[13579BDFHKMPRTWY]"]
  both_sides:
    side: both
    terms: [(bilateral|bilat|bil|b/l|both)]
    examples: [{name: B/L inguinal hernia repair, expect: [HER, no_side]}]
