# Operations, what can follow them, and how tests respond. The figures are plausible, not measured.
procedures:
  sigmoid colectomy:
    {share: 14, risk: 0.062, stay: 5, indication: recurrent diverticulitis, code: K57.32, incision: midline incision,
     cavity: pelvis, scan: CT abdomen pelvis with contrast, prophylaxis: [cefazolin, metronidazole],
     infected: 0.2, finding: a walled-off pelvic abscess with purulent peritonitis, infected_code: K57.20}
  right hemicolectomy:
    {share: 11, risk: 0.062, stay: 5, indication: cecal adenocarcinoma, code: C18.0, incision: extraction site,
     cavity: right paracolic gutter, scan: CT ABD/PELVIS W CONTRAST, prophylaxis: [ertapenem]}
  small bowel resection:
    {share: 6, risk: 0.068, stay: 6, indication: adhesive small bowel obstruction, code: K56.50,
     incision: laparotomy wound, cavity: left lower quadrant, scan: CT abdomen pelvis with contrast,
     prophylaxis: [cefoxitin], infected: 0.15, finding: a perforated loop with feculent peritonitis,
     infected_code: K65.0}
  pancreaticoduodenectomy:
    {share: 3, risk: 0.124, stay: 9, indication: a pancreatic head mass, code: C25.0, incision: subcostal incision,
     cavity: resection bed, scan: CT abdomen with contrast, prophylaxis: [piperacillin-tazobactam]}
  laparoscopic appendectomy:
    {share: 14, risk: 0.023, stay: 1, indication: acute appendicitis, code: K35.80, incision: umbilical port site,
     cavity: right lower quadrant, scan: CT ABD/PELVIS W CONTRAST, prophylaxis: [ceftriaxone, metronidazole],
     infected: 0.25, finding: a ruptured appendix with frank pus in the pelvis, infected_code: K35.33, urgent: true}
  laparoscopic cholecystectomy:
    {share: 15, risk: 0.014, stay: 1, indication: symptomatic cholelithiasis, code: K80.20,
     incision: epigastric port site, cavity: gallbladder fossa, scan: CT abdomen with contrast,
     prophylaxis: [cefazolin], infected: 0.06, finding: empyema of the gallbladder, infected_code: K81.0,
     urgent: true}
  ventral hernia repair with mesh:
    {share: 11, risk: 0.04, stay: 2, indication: a symptomatic incisional hernia, code: K43.2,
     incision: abdominal incision, cavity: abdomen behind the mesh, scan: CT abdomen pelvis with contrast,
     prophylaxis: [cefazolin]}
  total abdominal hysterectomy:
    {share: 9, risk: 0.028, stay: 2, indication: uterine fibroids, code: D25.9, incision: Pfannenstiel incision,
     cavity: pelvis above the vaginal cuff, scan: CT pelvis with contrast, prophylaxis: [cefazolin], women: true}
  total knee arthroplasty:
    {share: 10, risk: 0.011, stay: 2, indication: osteoarthritis of the knee, code: M17.11, incision: knee incision,
     cavity: knee joint, scan: US lower extremity, prophylaxis: [cefazolin], region: leg}
  femoral-popliteal bypass:
    {share: 7, risk: 0.051, stay: 4, indication: rest pain, code: I70.221, incision: groin incision,
     cavity: groin around the graft, scan: CTA lower extremity, prophylaxis: [vancomycin], region: leg}

problems:
  superficial:
    {ssi: true, chance: 0.5, onset: [4, 24], admitted: 0.12, severity: 0.3, treated: 0.7,
     drugs: [[cephalexin 500 mg], [Bactrim DS], [doxycycline], [clindamycin], [amoxicillin-clavulanate]],
     cultured: 0.35, specimens: [Wound swab, Wound culture],
     organisms: &skin [Staphylococcus aureus, MRSA, Staphylococcus epidermidis, Escherichia coli,
                       Streptococcus anginosus, Enterococcus faecalis, Mixed flora, No growth],
     imaged: 0.12, imaging: [<scan>], coded: 0.35, codes: [T81.41XA, T81.49XA, L03.311]}
  deep:
    {ssi: true, chance: 0.17, onset: [5, 26], admitted: 0.75, severity: 0.7, treated: 0.95,
     drugs: [[vancomycin, piperacillin-tazobactam], [vancomycin, cefepime], [ampicillin-sulbactam], [linezolid]],
     days: [7, 14], cultured: 0.7, specimens: [Tissue, Wound culture], organisms: *skin, imaged: 0.55,
     imaging: [<scan>], codes: [T81.42XA, T81.32XA], reoperated: 0.45, reoperation: wound debridement and washout}
  organ_space:
    {ssi: true, chance: 0.33, onset: [4, 22], admitted: 0.9, severity: 0.9, treated: 0.97,
     drugs: [[piperacillin-tazobactam], [ceftriaxone, metronidazole], [meropenem], [ciprofloxacin, Flagyl]],
     days: [7, 14], cultured: 0.65, specimens: [Abscess, Drain fluid],
     organisms: [Escherichia coli, Bacteroides fragilis, Enterococcus faecium, Klebsiella pneumoniae,
                 Pseudomonas aeruginosa, Candida albicans, No growth],
     imaged: 0.92, imaging: [<scan>, IR guided drainage], codes: [T81.43XA, K65.1, A41.9], reoperated: 0.15,
     reoperation: re-exploration and washout}
  pneumonia:
    {chance: 0.035, onset: [2, 14], admitted: 0.7, severity: 0.85, treated: 1,
     drugs: [[vancomycin, cefepime], [ceftriaxone, azithromycin], [piperacillin-tazobactam], [levofloxacin]],
     cultured: 0.6, specimens: [Sputum, Blood culture],
     organisms: [Staphylococcus aureus, Klebsiella pneumoniae, Normal respiratory flora, No growth],
     imaged: 1, imaging: [XR chest 2 views, CT chest], coded: 0.8, codes: [J18.9, J69.0, A41.9]}
  uti:
    {chance: 0.05, onset: [3, 25], admitted: 0.15, severity: 0.45, treated: 0.95,
     drugs: [[nitrofurantoin], [ciprofloxacin], [Bactrim DS], [cephalexin 500 mg], [ceftriaxone]], days: [3, 7],
     cultured: 0.85, specimens: [Urine], organisms: [Escherichia coli, Proteus mirabilis, Enterococcus faecalis],
     imaged: 0.1, imaging: [<scan>], coded: 0.7, codes: [N39.0, T83.511A]}
  colitis:
    {chance: 0.012, onset: [5, 25], admitted: 0.5, severity: 0.7, treated: 1, drugs: [[vancomycin], [metronidazole]],
     cultured: 1, specimens: [Stool], organisms: [Clostridioides difficile], imaged: 0.4, imaging: [<scan>],
     coded: 0.9, codes: [A04.72]}
  redness:  # treated as cellulitis, which alone is no SSI
    {chance: 0.035, onset: [4, 20], admitted: 0.05, severity: 0.15, treated: 0.75,
     drugs: [[cephalexin 500 mg], [doxycycline], [Bactrim DS]], cultured: 0.1, specimens: [Wound swab],
     organisms: [No growth, Staphylococcus epidermidis], coded: 0.3, codes: [L03.311, T81.49XA]}
  stitch:
    {chance: 0.012, onset: [10, 28], treated: 0.3, drugs: [[cephalexin 500 mg]], coded: 0.2, codes: [T81.41XA]}
  seroma:
    {chance: 0.055, onset: [5, 25], admitted: 0.1, severity: 0.05, treated: 0.2, drugs: [[cephalexin 500 mg]],
     cultured: 0.25, specimens: [Wound culture, Fluid], organisms: [No growth, No growth, Mixed flora],
     imaged: 0.4, imaging: [<scan>, US soft tissue], coded: 0.4, codes: [L76.34, T81.31XA], reoperated: 0.05,
     reoperation: evacuation of hematoma}
  collection:  # sterile
    {chance: 0.03, onset: [4, 16], admitted: 0.7, severity: 0.45, treated: 0.5,
     drugs: [[piperacillin-tazobactam], [ceftriaxone, metronidazole]], days: [2, 5], cultured: 0.4,
     specimens: [Drain fluid, Blood culture], organisms: [No growth], imaged: 1,
     imaging: [<scan>, IR guided drainage], coded: 0.5, codes: [R50.82, T81.89XA]}
  ileus:
    {chance: 0.06, onset: [3, 12], admitted: 0.8, severity: 0.2, imaged: 0.9, imaging: [XR abdomen, <scan>],
     codes: [K56.7, E86.0], reoperated: 0.06, reoperation: lysis of adhesions}

tests:
  WBC: {table: labs, unit: K/uL, usual: 7.6, spread: 1.9, surgery: 5, illness: 8, least: 1,
        other: [Leukocytes, 10^9/L, 1, 0]}
  Hemoglobin: {table: labs, unit: g/dL, usual: 12.6, spread: 1.3, surgery: -1.5, illness: -0.8,
               other: [Haemoglobin, g/L, 10, 0]}
  Platelet count: {table: labs, unit: K/uL, usual: 255, spread: 55, surgery: -30, illness: 90, digits: 0, least: 20}
  "Potassium, serum": {table: labs, unit: mEq/L, usual: 4.1, spread: 0.35, other: [Plasma potassium, mmol/L, 1, 0]}
  Creatinine: {table: labs, unit: mg/dL, usual: 0.95, spread: 0.2, illness: 0.2, digits: 2, least: 0.3,
               other: [Creatinine, µmol/L, 88.4, 0]}
  C-reactive protein: {table: labs, unit: mg/dL, usual: 0.8, spread: 2.5, surgery: 9, illness: 13, chance: 0.3,
                       least: 0.5, other: [CRP, mg/L, 10, 0]}
  Temperature: {table: vitals, unit: °C, usual: 36.8, spread: 0.32, surgery: 0.7, illness: 1.7,
                other: [Temp, °F, 1.8, 32]}
  Heart rate: {table: vitals, unit: bpm, usual: 76, spread: 9, surgery: 12, illness: 24, digits: 0}
  Respiratory rate: {table: vitals, unit: /min, usual: 16, spread: 1.8, illness: 3, digits: 0}
  Systolic BP: {table: vitals, unit: mmHg, usual: 126, spread: 13, illness: -10, digits: 0}

conditions:
  type 2 diabetes: [0.18, 1.5, E11.9]
  obesity: [0.3, 1.4, E66.9]
  tobacco use: [0.16, 1.3, F17.210]
  hypertension: [0.42, 1, I10]
  COPD: [0.07, 1.1, J44.9]
  hypothyroidism: [0.1, 1, E03.9]
  GERD: [0.2, 1, K21.9]

routine_drugs: {acetaminophen 650 mg: 0.9, oxycodone 5 mg: 0.7, enoxaparin 40 mg: 0.7, ondansetron: 0.4, senna: 0.3}
