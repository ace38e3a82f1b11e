# Drug classes, by name or by RxNorm ingredient code. A combination joins each class that it names.
# Each $list is in rules/packs/names/antibiotics.yaml, which the rule packs read too.
drugs:
  ignored:
    description: not given systemically
    terms: [ophth*, eye, eyes, otic, ear, ears, topical*, tp, cream, oint*, lotion, shampoo, gel,
            vag*, vg, irrig*, lock, nasal, desensitization, level,
            opth*, ocular, intraocular, intravitr*, intracameral, conjunctiva*, subconj*, eyedrop*, eyelid*,
            ou, "% os", "% od", drop os, drops os, drop od, drops od, gtt os, gtts os, gtts od,
            eardrop*, auricular, aural, intratympanic, intranasal*, nostril*, nare, nares,
            inhal*, inhl, neb, nebs, nebul*, intravag*, pessary, intravesic*, intraarticular, intra articular,
            cement, beads, mouthwash, mouth rinse, swish and spit, swish spit]
    # Only as a whole route: "per os" is by mouth, and "OD" in a drug's name is once daily.
    routes: [od, os, ou, oph, op, au, as, ad, ot, nu, nas, ih, inh, top, ex, ext, external, cutaneous, dermal, skin,
             affected area, pv, irr, bladder, dwell, dental]
  penicillins:
    antibiotic: true
    terms: [$penicillin_names]
    unless: [clav*, sulbactam, penicillamine]
    codes: [723, 733, 3356, 7233, 7773, 7980, 7984]
  penicillin_combinations:
    description: penicillins with a beta-lactamase inhibitor
    antibiotic: true
    terms: [$penicillin_combination_names, clav*, sulbactam]
    codes: [8339, 10167, 19711, 48203, 74169]
  early_cephalosporins:
    description: first- and second-generation cephalosporins
    antibiotic: true
    terms: [$early_cephalosporin_names]
    codes: [2177, 2180, 2187, 2189, 2194, 2231]
  broad_cephalosporins:
    description: third-generation and later cephalosporins
    antibiotic: true
    terms: [$broad_cephalosporin_names]
    codes: [2186, 2191, 2193, 20481, 20489, 25037]
  carbapenems:
    antibiotic: true
    terms: [$carbapenem_names]
    codes: [5690, 29561, 325642]
  glycopeptides:
    antibiotic: true
    terms: [$glycopeptide_names]
    codes: [11124]
  fluoroquinolones:
    antibiotic: true
    terms: [$fluoroquinolone_names]
    codes: [2551, 82122, 139462]
  nitroimidazoles:
    antibiotic: true
    terms: [$nitroimidazole_names]
    codes: [6922]
  lincosamides:
    antibiotic: true
    terms: [$lincosamide_names]
    codes: [2582]
  aminoglycosides:
    antibiotic: true
    terms: [$aminoglycoside_names]
    codes: [641, 10627, 1596450]
  macrolides:
    antibiotic: true
    terms: [$macrolide_names]
    codes: [4053, 18631, 21212]
  tetracyclines:
    antibiotic: true
    terms: [$tetracycline_names]
    codes: [3640, 6980, 10395, 384455]
  sulfonamides:
    description: sulfonamides and trimethoprim
    antibiotic: true
    terms: [$sulfonamide_names]
    codes: [10180, 10829, 10831]
  urinary_antibiotics:
    antibiotic: true
    terms: [$urinary_antibiotic_names]
    codes: [4550, 7454]
  other_antibiotics:
    antibiotic: true
    terms: [$other_antibiotic_names, $bowel_antibiotic_names]
    codes: [1272, 9384, 22299, 190376]
  antifungals:
    terms: [fluconazole, diflucan, voriconazole, posaconazole, itraconazole, isavucon*, micafungin, caspofungin,
            anidulafungin, amphotericin, ambisome, flucytosine]
    codes: [732, 4450, 121243, 140108, 325887]
  antivirals:
    terms: [acyclovir, aciclovir, valacyclovir, valaciclovir, ganciclovir, valganciclovir, oseltamivir, remdesivir]
  antipyretics:
    terms: [acetaminophen, paracetamol, tylenol, ibuprofen, ketorolac, naproxen]
  opioids:
    terms: [morphine, hydromorphone, dilaudid, oxycodone, hydrocodone, fentanyl, tramadol, methadone]
  steroids:
    terms: [prednisone, prednisolone, methylprednisolone, dexamethasone, hydrocortisone]
  vasopressors:
    terms: [norepinephrine, noradrenaline, levophed, epinephrine, adrenaline, vasopressin, phenylephrine, dopamine]
    unless: [lidocaine, bupivacaine, racemic, epipen]
  anticoagulants:
    terms: [heparin, enoxaparin, dalteparin, warfarin, apixaban, rivaroxaban]
    unless: [flush, dwell]
  antiemetics:
    terms: [ondansetron, zofran, metoclopramide, prochlorperazine, promethazine]
  insulins:
    terms: [insulin]
