# The words of the infection-specific representation. * stands for any letters.
english: [
  # Infections
  infect*, nosocomial, sepsis, septic*, urosepsis, bacter*, fungem*, fungaem*, candid*, abscess*, empyema, pneumon*,
  bronchopneumon*, pna, vap, hap, uti, cauti, clabsi, ssi, cystitis, pyelo*, cellulitis, erysipelas, phlebitis,
  thrombophlebitis, peritonitis, mediastinitis, meningitis, endocarditis, osteomyelitis, colitis, gastroenteritis,
  # Signs
  fever*, febrile, afebrile, pyrexi*, rigor*, chill*, 38°c, 39°c, 40°c, 41°c, pus, purulen*, suppurat*, erythem*, red,
  redness, swelling, swollen, tender*, indurat*, inflam*, exudat*, drainage, dehisc*, cough*, sputum, crackles,
  dyspn*, hypoxi*, infiltrat*, consolidat*, dysuria, pyuria, cloudy, diarrh*, watery, vomit*,
  # Tests and organisms
  cultur*, growth, grew, growing, swab*, sensitiv*, resistan*, toxin*, crp, procalcitonin, wbc, leu?ocyt*, neutro*,
  lactate, nitrite*, urinalysis, radiograph*, ultrasound, staph*, strep*, enterococc*, enterobacter*, escherichia,
  coli, klebsiella, pseudomonas, proteus, serratia, acinetobacter, haemophilus, aureus, mrsa, mssa, vre, esbl,
  clostridi*, difficile, diff, norovirus, influenza, virus*, viral, fungal, yeast, aspergill*,
  # Devices and procedures
  catheter*, foley, cannula*, picc, cvc, line, drain, drains, ventilat*, intubat*, tracheostomy, wound*, incision*,
  surgery, operat*, postoperative, debride*, washout, isolat*,
  # Treatment
  antibiotic*, antimicrobial*, antifungal*, abx, "*cillin", cef*, cephalex*, "*mycin", "*micin", "*floxacin",
  "*cycline", "*penem", "*conazole", "*fungin", tazobactam, metronidazole, nitrofurantoin, trimethoprim, linezolid,
]
swedish: [
  # Infections
  "*infekt*", infekterad*, vårdrelaterad*, nosokomial*, "*sepsis*", septisk*, bakteri*, "*abscess*", empyem*,
  "*pneumoni*", lunginflammation*, vap, uvi, cystit*, pyelonefrit*, erysipelas, rosfeber, "*flebit*", peritonit*,
  mediastinit*, meningit*, endokardit*, osteomyelit*, "*kolit*", gastroenterit*, magsjuk*, vinterkräksjuk*,
  # Signs
  feber*, febril*, afebril*, subfebril*, frossa, frossbryt*, 38°c, 39°c, 40°c, 41°c, pus, varig*, purulent*, rodna*,
  svull*, ömhet*, ömmande, värmeök*, inflam*, sekret*, vätska*, sårruptur*, hosta*, upphost*, sputum*, rassel,
  dyspn*, infiltrat*, förtätning*, dysuri*, sveda, grumlig*, illaluktande, diarr*, kräk*,
  # Tests and organisms
  "*odl*", "*växt", växer, resisten*, toxin*, crp, prokalcitonin, lpk, leukocyt*, neutro*, laktat*, nitrit*,
  urinstick*, "*röntgen*", ultraljud*, staf*, staph*, strept*, entero*, escherichia, coli, klebsiella, pseudomonas,
  proteus, serratia, acinetobacter, haemophilus, aureus, kns, mrsa, vre, esbl, clostridi*, difficile, calici*,
  norovirus, influensa*, virus*, svamp*, jästsvamp*, candida, aspergill*,
  # Devices and procedures
  "*kateter*", "*katetr*", kad, cvk, pvk, picc, venport*, drän*, respirator*, intub*, trakeostomi*, sår*, "*operation*",
  opererad*, postop*, revision*, isoler*,
  # Treatment
  antibiotik*, "*cillin*", cef*, "*mycin*", "*micin*", "*floxacin*", "*cyklin*", "*penem*", "*konazol*", "*fungin*",
  tazobaktam, tazocin, metronidazol*, nitrofurantoin*, pivmecillinam, trimetoprim*, linezolid*,
]
