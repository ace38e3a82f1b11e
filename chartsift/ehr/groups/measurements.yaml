# Lab tests and vital signs, by whole name (in any word order) or by LOINC code.
filler: [serum, plasma, blood, whole, level, count, total, venous, arterial, poc, auto, automated, in, or,
         ser, plas, bld, s, p, b]
measurements:
  ignored:
    description: not measured in blood
    terms: [urine, urinary, ur, csf, fluid, ascites, pleural, peritoneal, stool, marrow]

  wbc:
    description: white cell count
    terms: [white blood cells, white blood cell, white cells, leukocytes, leucocytes]
    codes: [6690-2, 26464-8]
    unit: 10^9/L
    units: &cells {K/uL: 1, 10^3/uL: 1, 10^3/mm3: 1, K/mm3: 1, thou/uL: 1, /nL: 1, /uL: 0.001, cells/uL: 0.001, /mm3: 0.001}
    plausible: [0, 500]
    normal: [4, 11]
  neutrophils:
    description: neutrophil share
    terms: [neutrophils %, neutrophil percent, neutrophils percent, neut %, segs]
    codes: [770-8]
    unit: "%"
    plausible: [0, 100]
    normal: [40, 75]
  bands:
    terms: [bands %, band neutrophils]
    unit: "%"
    plausible: [0, 100]
    normal: [0, 10]
  hemoglobin:
    terms: [haemoglobin, hgb, hb]
    codes: [718-7]
    unit: g/dL
    units: {g/L: 0.1, mmol/L: 1.611}
    plausible: [1, 25]
    normal: [12, 17]
  hematocrit:
    terms: [haematocrit, hct, hematocrit calculated]
    codes: [4544-3]
    unit: "%"
    units: {L/L: 100}
    plausible: [5, 80]
    normal: [36, 50]
  platelets:
    terms: [platelet, plt, thrombocytes]
    codes: [777-3]
    unit: 10^9/L
    units: *cells
    plausible: [0, 3000]
    normal: [150, 400]
  sodium:
    terms: [na]
    codes: [2951-2, 2947-0]
    unit: mmol/L
    units: &ions {mEq/L: 1}
    plausible: [90, 200]
    normal: [135, 145]
  potassium:
    terms: [k]
    codes: [2823-3, 6298-4]
    unit: mmol/L
    units: *ions
    plausible: [1, 12]
    normal: [3.5, 5.1]
  chloride:
    terms: [cl]
    codes: [2075-0]
    unit: mmol/L
    units: *ions
    plausible: [50, 160]
    normal: [98, 107]
  bicarbonate:
    terms: [hco3, co2, carbon dioxide]
    codes: [1963-8, 2028-9]
    unit: mmol/L
    units: *ions
    plausible: [1, 70]
    normal: [22, 29]
  urea_nitrogen:
    terms: [bun]
    codes: [3094-0]
    unit: mg/dL
    units: {mmol/L: 2.801}
    plausible: [0, 300]
    normal: [7, 20]
  creatinine:
    terms: [creat, cr]
    codes: [2160-0]
    unit: mg/dL
    units: {umol/L: 0.011312}
    plausible: [0, 30]
    normal: [0.5, 1.2]
  glucose:
    terms: [glu]
    codes: [2345-7, 2339-0]
    unit: mg/dL
    units: {mmol/L: 18.016}
    plausible: [20, 2500]
    normal: [70, 140]
  calcium:
    terms: [ca]
    codes: [17861-6]
    unit: mg/dL
    units: {mmol/L: 4.008}
    plausible: [3.5, 20]
    normal: [8.5, 10.3]
  albumin:
    terms: [alb]
    codes: [1751-7]
    unit: g/dL
    units: {g/L: 0.1}
    plausible: [0.3, 7]
    normal: [3.5, 5.2]
  bilirubin:
    description: total bilirubin
    terms: [tbili, t bili, bili]
    codes: [1975-2]
    unit: mg/dL
    units: {umol/L: 0.058467}
    plausible: [0, 90]
    normal: [0.1, 1.2]
  lactate:
    terms: [lactic acid]
    codes: [2524-7, 32693-4]
    unit: mmol/L
    units: {mEq/L: 1, mg/dL: 0.111}
    plausible: [0, 35]
    normal: [0.5, 2]
  crp:
    description: C-reactive protein
    terms: [c reactive protein, hs crp]
    codes: [1988-5]
    unit: mg/L
    units: {mg/dL: 10}
    plausible: [0, 800]
    normal: [0, 10]
  procalcitonin:
    terms: [pct]
    codes: [33959-8]
    unit: ng/mL
    units: {ug/L: 1}
    plausible: [0, 1000]
    normal: [0, 0.25]
  esr:
    description: erythrocyte sedimentation rate
    terms: [sedimentation rate, sed rate, erythrocyte sedimentation rate]
    codes: [4537-7, 30341-2]
    unit: mm/h
    units: {mm/hr: 1}
    plausible: [0, 200]
    normal: [0, 20]
  inr:
    description: INR
    terms: [inr pt, international normalized ratio]
    codes: [6301-6]
    units: {ratio: 1}
    plausible: [0.4, 30]
    normal: [0.8, 1.2]
  ptt:
    description: partial thromboplastin time
    terms: [aptt, partial thromboplastin time]
    codes: [14979-9]
    unit: s
    units: {sec: 1, seconds: 1}
    plausible: [8, 300]
    normal: [25, 37]

  temperature:
    terms: [temp, body temperature, temperature celsius, temperature fahrenheit, temp c, temp f]
    codes: [8310-5]
    unit: C
    units: {Cel: 1, Celsius: 1, F: 0.5555555555555556, Fahrenheit: 0.5555555555555556}
    zero_at: {F: 32, Fahrenheit: 32}
    plausible: [25, 45]
    normal: [36, 38]
  heart_rate:
    terms: [heartrate, pulse, pulse rate, hr]
    codes: [8867-4]
    unit: /min
    units: {bpm: 1, beats/min: 1, 1/min: 1}
    plausible: [10, 300]
    normal: [60, 100]
  respiratory_rate:
    terms: [resprate, resp rate, respirations, resp, rr]
    codes: [9279-1]
    unit: /min
    units: {breaths/min: 1, insp/min: 1, bpm: 1, 1/min: 1}
    plausible: [1, 100]
    normal: [12, 20]
  systolic_pressure:
    terms: [sbp, systolic, systolic bp, blood pressure, bp]
    codes: [8480-6]
    unit: mmHg
    plausible: [20, 320]
    normal: [90, 140]
  diastolic_pressure:
    terms: [dbp, diastolic, diastolic bp, blood pressure, bp]
    codes: [8462-4]
    unit: mmHg
    after_slash: true
    plausible: [5, 220]
    normal: [60, 90]
  mean_pressure:
    description: mean arterial pressure
    terms: [map, mbp, mean bp]
    codes: [8478-0]
    unit: mmHg
    plausible: [10, 300]
    normal: [65, 110]
  oxygen_saturation:
    terms: [spo2, o2sat, o2 sat, o2 saturation, pulse oximetry]
    codes: [59408-5, 2708-6]
    unit: "%"
    plausible: [20, 100]
    normal: [94, 100]
