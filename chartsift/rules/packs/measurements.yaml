# Vital signs, common blood results and the size of a finding. Each concept has the name, the unit and the
# plausible range of its measure in ehr/groups/measurements.yaml. docs/values.md describes how numbers are read.
format: 1
name: measurements
description: Vital signs, blood results and sizes
extends: [core]

measures:
  # Notes often get these units wrong, and nothing but the usual one can be meant.
  wbc: &cells {add: {slips: [/mL, /dL, /L, /m3, /mm, /mm2, U/L, uL, mm3, 10^3/mL, 10^3/L, 10^3/dL, 10^3/m3, 10^9, 10^3]}}
  platelets: *cells
  hemoglobin: {add: {slips: [mg/dL, g, g/mL, dL]}}
  esr: {add: {slips: [mm, mm/s, mm/min, mL/h, mmHg]}}
  heart_rate: {add: {slips: [beats, beats a minute, breaths, times, min, rpm]}}
  respiratory_rate: {add: {slips: [beats/min, breaths a minute, breaths, times, cycles, min]}}
  size:
    description: The greatest dimension of a finding.
    unit: cm
    units: {mm: 0.1, centimeter: 1, centimeters: 1, centimetre: 1, centimetres: 1}
    plausible: [0.01, 100]
    is_size: true

lists:
  pressure: [bp, bps, b/p, b.p., nibp, abp, blood pressure, blood pressures, arterial pressure, arterial tension]
  red_cell_pair: [h&h, h & h, h/h, h and h]
  white_cells: ["(white|white blood) (cell|cells|corpuscles)", "(leukocyte|leucocyte)(|s)"]
  oxygen: [oxygen, o2, "02", oxyhemoglobin, oxyhaemoglobin, hemoglobin oxygen]

cues:
  # A number that was measured is a fact, whatever was denied or doubted earlier in the sentence.
  next_result:
    regex: [',(?=[^,;()]{1,40}\d)', '\((?=[^,;()]{0,40}\d)', '\b(?:with|versus|vs)\b(?=[^,;()]{1,40}\d)']
    stops: [negated, uncertain]
    examples: [{text: "No cough, pulse 80.", target: pulse, expect: []}]
  percentage: remove                      # here a percentage is a result, not a risk
  measured_rate:
    description: Hides "rate", which elsewhere announces a statistic.
    terms: [(heart|pulse|respiratory|respiration|breathing|ventricular|sedimentation|sed|saturation|average|a) rate (of|)]
    examples: [{text: "Heart rate of 90, BP of 120/80.", target: BP, expect: []}]

concepts:
  # Vital signs
  temperature:
    terms:
      - (t|tm|tc|t-max|tcurrent|temp|temps|temperature|temperatures|bt)
      - (t|tm|tmax|temp)(3|4|9|10)*
      - (fever|fevers|febrile|afebrile|apyrexial|apyretic|subfebrile|pyrexia|pyrexial|pyrexic|feverish)
      - (hyperthermia|hyperthermic|hyperpyrexia|hypothermia|hypothermic|normothermic|febricula)
    regex:
      - (?<![\w.,/-])(?P<value>\d{2,3}(?:[.,]\d\d?)?) ?(?:[°º˚] ?[CF]\b|[℃℉]|degrees (?:[CF]\b|cel|cent|fahr))
      - (?<![\w.,/-])(?P<value>\d{2,3}\.\d) ?[CF]\b
    unless: [(room|ambient|water|skin|storage) temperature]
    value: temperature
    needs_value: true
    examples:
      - {text: Tmax 101.3F overnight., expect: [temperature = 38.5]}
      - {text: She had a 38.5 °C fever., expect: [temperature = 38.5]}
      - {text: Call for a temperature over 101., expect: []}
  heart_rate:
    terms:
      - (hr|p|pr|pulse|heart-rate|heart rates|pulse rate|pulse rates|heart-beat|ventricular rate|ventricular response)
      - (cardiac|heart) frequency
      - (tachycardia|tachycardic|tachy|bradycardia|bradycardic|sinus rhythm)
    regex: ['(?<![\w.,/-])(?P<value>\d{2,3}) ?(?:beats|bpm\b|b\.p\.m)']
    unless: [(fetal|foetal) (heart rate|hr|heart-beat|tachycardia|bradycardia), pr interval, p (<|>|=) 0]
    value: heart_rate
    needs_value: true
    examples: [{text: Pulse rose from 88 to 124., expect: [heart_rate = 88, heart_rate = 124]}]
  respiratory_rate:
    terms:
      - (rr|r|resp|resps|respiration|respirations|respiratory|breathing)
      - (respiratory|respiration|resp|resp.|breathing|breath) (rate|rates|frequency)
      - (tachypnea|tachypneic|tachypnoea|tachypnoeic|polypnea|polypneic|bradypnea)
    regex: ['(?<![\w.,/-])(?P<value>\d\d?) ?(?:breaths|respirations) ?(?:/|per |a min)']
    value: respiratory_rate
    needs_value: true
    examples: [{text: "RR 24, breathing hard.", expect: [respiratory_rate = 24]}]
  systolic_pressure:
    terms:
      - $pressure
      - (hypotension|hypotensive|hypertension|hypertensive|normotensive)
      - (sbp|sbps|systolic|systolics) ($pressure|pressure|pressures|)
    regex: &pair ['(?<![\w.,/-])(?P<value>\d{2,3} ?/ ?\d{2,3}) ?mm ?Hg']
    unless: &other_pressures
      - (pulmonary|pulmonary artery|pulmonary arterial|pa|ventricular|rv|lv|portal|intracranial) (systolic|diastolic|hypertension|arterial pressure)
      - end-(systolic|diastolic)
    value: systolic_pressure
    needs_value: true
    examples: [{text: BP 120/80., expect: [systolic_pressure = 120, diastolic_pressure = 80]}]
  diastolic_pressure:
    terms:
      - $pressure
      - (hypotension|hypotensive|hypertension|hypertensive|normotensive)
      - (dbp|diastolic|diastolics) ($pressure|pressure|pressures|)
    regex: *pair
    unless: *other_pressures
    value: diastolic_pressure
    needs_value: true
    examples: [{text: BP 88 by Doppler., expect: []}]
  mean_pressure:
    terms: [map, maps, mbp, mean (arterial|) $pressure]
    value: mean_pressure
    needs_value: true
    examples: [{text: Titrate to a MAP above 65., expect: []}]
  oxygen_saturation:
    terms:
      - (spo2|sp02|sao2|sa02|so2|sato2|o2sat|o2sats|pox|oximetry|pulse-ox|pulse oximetry|pulse oximeter|pulse oxygen)
      - ($oxygen|pulse oxygen|) (sat|sats|saturation|saturations)
      - (satting|sating|saturating|saturated|saturates|desat*|hypoxic|hypoxia|hypoxemia|hypoxaemia|hypoxemic)
    regex: ['(?<![\w.,/-])(?P<value>\d{2,3}) ?% (?:on |in |at )?(?:room air|ambient air|RA\b)']
    unless: [(transferrin|iron|venous|venous oxygen) (sat|saturation)]
    value: oxygen_saturation
    needs_value: true
    examples: [{text: Sats 93% on 40% oxygen., expect: [oxygen_saturation = 93]}]

  # Blood count
  wbc:
    <<: &blood {needs_value: true, in_blood: true}
    terms:
      - (wbc|wbcs|wcc|tlc|leukocytosis|leucocytosis|hyperleukocytosis|leukopenia|leucopenia|leukocytopenia)
      - $white_cells
      - white (blood|) (count|counts)
    value: wbc
    examples:
      - {text: "WBC 14,300/uL", expect: [wbc = 14.3]}
      - {text: "White cells 14.3 x 10^9/L (normal 4-11)", expect: [wbc = 14.3]}
      - {text: "CSF: WBC 250, glucose 31.", expect: []}
  neutrophils:
    <<: *blood
    terms: [(neutrophil|neutrophils|neutrophilia|neut|neuts|neu|segs|polys|pmn|pmns|granulocytes), segmented neutrophils]
    unless: [absolute (neutrophil|neutrophils)]
    value: neutrophils
    examples: [{text: WBC 15 with 84% neutrophils., expect: [neutrophils = 84]}]
  bands:
    <<: *blood
    terms: [bands, bandemia, band (forms|neutrophils|cells)]
    value: bands
  hemoglobin:
    <<: *blood
    terms: [(hemoglobin|haemoglobin|hemoglobins|hgb|hb|hg|anemia|anaemia|anemic|anaemic), $red_cell_pair]
    unless:
      - (glycated|glycosylated|corpuscular|cell|fetal|free) (hemoglobin|haemoglobin|hb)
      - (hemoglobin|haemoglobin|hgb|hb) (a1c|a1|a2|a|f|s)
      - mm hg
    value: hemoglobin
    examples:
      - {text: Hb 92 g/L, expect: [hemoglobin = 9.2]}
      - {text: H/H 9.1/27.4, expect: [hemoglobin = 9.1, hematocrit = 27.4]}
  hematocrit:
    <<: *blood
    terms: [(hematocrit|haematocrit|hct|crit|pcv|packed cell volume), $red_cell_pair]
    value: hematocrit
  platelets:
    <<: *blood
    terms: [(platelet|platelets|plt|plts|plat|thrombocyte|thrombocytes|thrombocytopenia|thrombocytopenic|thrombopenia|thrombocytosis)]
    value: platelets
    examples: [{text: Plt 203k, expect: [platelets = 203]}]

  # Chemistry
  sodium: {<<: *blood, terms: [sodium, na, hyponatremia, hyponatraemia, hypernatremia, hypernatraemia], value: sodium}
  potassium:
    <<: *blood
    terms: [potassium, k, hypokalemia, hypokalaemia, hyperkalemia, hyperkalaemia]
    unless: [vitamin k]
    value: potassium
    examples: [{text: Sodium and potassium were 131 and 5.2., expect: [sodium = 131, potassium = 5.2]}]
  chloride: {<<: *blood, terms: [chloride, cl], unless: [(sodium|potassium) chloride], value: chloride}
  bicarbonate:
    <<: *blood
    terms: [bicarbonate, bicarb, hco3, co2, carbon dioxide]
    unless: [(end-tidal|pressure of) (co2|carbon dioxide)]
    value: bicarbonate
  urea_nitrogen: {<<: *blood, terms: [bun, (blood|) urea nitrogen], value: urea_nitrogen}
  creatinine:
    <<: *blood
    terms: [creatinine, creatinin, creatinines, creatininemia, creat, crea, cre, cr, scr]
    unless: [creatinine (clearance|kinase|phosphokinase|ratio), (protein|albumin) (/|to|-to-|:) (creatinine|cr) ratio]
    value: creatinine
    examples: [{text: BUN/Cr 40/2.1, expect: [urea_nitrogen = 40, creatinine = 2.1]}]
  glucose:
    <<: *blood
    terms: [(blood|) (glucose|sugar|sugars), glu, glycemia, glycaemia, finger-stick, (hypo|hyper)(glycemia|glycaemia)]
    value: glucose
  calcium:
    <<: *blood
    terms: [calcium, ca, (hypo|hyper)(calcemia|calcaemia)]
    unless: [(ionized|ionised|free) (calcium|ca), ca (-|) (125|19|15|27|72)]
    value: calcium
  albumin: {<<: *blood, terms: [albumin, alb, hypoalbuminemia, hypoalbuminaemia], value: albumin}
  bilirubin:
    <<: *blood
    terms: [bilirubin, bili, t-bili, t-bil, hyperbilirubinemia, hyperbilirubinaemia]
    unless: [(direct|indirect|conjugated|unconjugated|d) (-|) (bilirubin|bili)]
    value: bilirubin
  lactate:
    <<: *blood
    terms: [lactate, lactates, lactic acid, lac, lactic acidosis, hyperlactatemia, hyperlactataemia, lactatemia]
    unless: [(lactate|lactic acid) dehydrogenase, (ringer|ringers|ringer's) lactate]
    value: lactate

  # Inflammation and clotting
  crp: {<<: *blood, terms: [crp, hs-crp, c-reactive (protein|proteins), c-reaction protein], value: crp}
  procalcitonin: {<<: *blood, terms: [procalcitonin, pct], value: procalcitonin}
  esr: {<<: *blood, terms: [esr, (sedimentation|sed) rate, erythrocyte sedimentation (rate|)], value: esr}
  inr: {<<: *blood, terms: [inr, pt-inr, international (normalized|normalised) ratio], value: inr}
  ptt: {<<: *blood, terms: [ptt, aptt, partial thromboplastin (time|)], value: ptt}

  size:
    terms:
      - (mass|masses|lesion|lesions|nodule|nodules|tumor|tumors|tumour|tumours|neoplasm|lump|polyp|polyps|cyst|cysts)
      - (abscess|abscesses|collection|collections|hematoma|haematoma|seroma|phlegmon|vegetation|thrombus|aneurysm)
      - (ulcer|ulcers|ulceration|wound|laceration|defect|dehiscence|opening|cavity|swelling|induration|erythema)
      - (node|nodes|stone|stones|calculus|calculi|opacity|fibroid|carcinoma|adenoma|metastasis|hernia|plaque)
    value: size
    needs_value: true
    examples:
      - {text: A 2 x 3.5 cm rim-enhancing collection., expect: [size = 3.5]}
      - {text: The nodule measures 8 mm., expect: [size = 0.8]}
      - {text: A mass 5 cm from the anal verge., expect: []}
