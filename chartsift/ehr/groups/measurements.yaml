# Lab tests and vital signs, by whole name (in any word order) or by LOINC code.
filler: [serum, plasma, blood, whole, level, count, total, venous, arterial, poc, auto, automated, in, or,
         ser, plas, bld, s, p, b]
# Each word of a unit, and its other spellings. Case, spaces and the way a power is written never matter.
unit_words:
  10^3: [k, th, thou, thous, thousand, thousands, "1000", "1,000"]
  10^6: [mil, mill, million, millions]
  10^9: [bil, bill, billion, giga]
  /: [per]
  "": [cell, cells, count, counts, "#"]
  L: [liter, liters, litre, litres]
  dL: [deciliter, decilitre, 100 mL]
  mL: [milliliter, milliliters, millilitre, millilitres, cc]
  uL: [microL, microliter, microliters, microlitre, microlitres, mm3, cu mm, cmm, mmc, cubic mm, cubic millimeter,
       cubic millimetre]
  g: [gm, gms, gram, grams]
  mg: [milligram, milligrams]
  ug: [microg, microgram, micrograms]
  ng: [nanogram, nanograms]
  kg: [kilogram]
  g/dL: [g %, gm %]
  mg/dL: [mg %]
  mmol: [millimol, millimole, millimoles, mmole, mmoles]
  umol: [micromol, micromole, micromoles, umole, umoles]
  mEq: [milliequivalent, milliequivalents]
  U: [unit, units]
  IU: [international unit, international units, int unit, int units, intl unit, intl units]
  s: [sec, secs, second, seconds]
  min: [mins, minute, minutes]
  h: [hr, hrs, hour, hours]
  mm: [millimeter, millimeters, millimetre, millimetres]
  mmHg: [torr, mm of Hg, mm/Hg, millimeters of mercury, millimetres of mercury]
  "%": [percent, per cent, pct, percentage]
  beats: [beat, pulses, pulsations]
  breaths: [breath, respirations]

measurements:
  ignored:
    description: not measured in blood
    terms: [urine, urinary, ur, csf, fluid, ascites, pleural, peritoneal, stool, marrow]

  wbc:
    description: white cell count
    terms: [white blood cells, white blood cell, white cells, leukocytes, leucocytes]
    codes: [6690-2, 26464-8, 804-5, 33256-9, 49498-9]
    unit: 10^9/L
    units: &cells {K/uL: 1, 10^6/mL: 1, G/L: 1, /nL: 1, /uL: 0.001, 10^6/L: 0.001}
    plausible: [0, 500]
    normal: [4, 11]
  neutrophils:
    description: neutrophil share
    terms: [neutrophils %, neutrophil percent, neutrophils percent, neut %, segs]
    codes: [770-8, 23761-0, 26511-6, 769-0, 32200-8]
    unit: "%"
    plausible: [0, 100]
    normal: [40, 75]
  bands:
    terms: [bands %, band neutrophils]
    codes: [764-1, 26508-2, 35332-6]
    unit: "%"
    plausible: [0, 100]
    normal: [0, 10]
  hemoglobin:
    terms: [haemoglobin, hgb, hb]
    codes: [718-7, 20509-6, 30313-1, 30350-3, 59260-0]
    unit: g/dL
    units: {g/L: 0.1, mmol/L: 1.611}
    plausible: [1, 25]
    normal: [12, 17]
  hematocrit:
    terms: [haematocrit, hct, hematocrit calculated]
    codes: [4544-3, 4545-0, 20570-8, 31100-1, 32354-3, 41654-5, 48703-3]
    unit: "%"
    units: {L/L: 100, vol%: 1}
    plausible: [5, 80]
    normal: [36, 50]
  platelets:
    terms: [platelet, plt, thrombocytes]
    codes: [777-3, 778-1, 26515-7, 49497-1]
    unit: 10^9/L
    units: *cells
    plausible: [0, 3000]
    normal: [150, 400]
  sodium:
    terms: [na]
    codes: [2951-2, 2947-0, 32717-1, 39791-9]
    unit: mmol/L
    units: &ions {mEq/L: 1}
    plausible: [90, 200]
    normal: [135, 145]
  potassium:
    terms: [k]
    codes: [2823-3, 6298-4, 32713-0, 39789-3]
    unit: mmol/L
    units: *ions
    plausible: [1, 12]
    normal: [3.5, 5.1]
  chloride:
    terms: [cl]
    codes: [2075-0, 2069-3]
    unit: mmol/L
    units: *ions
    plausible: [50, 160]
    normal: [98, 107]
  bicarbonate:
    terms: [hco3, co2, carbon dioxide]
    codes: [1963-8, 2028-9, 1959-6, 1960-4, 14627-4, 20565-8]
    unit: mmol/L
    units: *ions
    plausible: [1, 70]
    normal: [22, 29]
  urea_nitrogen:
    terms: [bun]
    codes: [3094-0, 6299-2, 14937-7]
    unit: mg/dL
    units: {mmol/L: 2.801}
    plausible: [0, 300]
    normal: [7, 20]
  creatinine:
    terms: [creat, cr]
    codes: [2160-0, 38483-4, 14682-9, 21232-4, 59826-8]
    unit: mg/dL
    units: {umol/L: 0.011312}
    plausible: [0, 30]
    normal: [0.5, 1.2]
  glucose:
    terms: [glu]
    codes: [2345-7, 2339-0, 2340-8, 14743-9, 14749-6, 15074-8, 32016-8, 41653-7]
    unit: mg/dL
    units: {mmol/L: 18.016}
    plausible: [20, 2500]
    normal: [70, 140]
  calcium:
    terms: [ca]
    codes: [17861-6, 2000-8, 49765-1]
    unit: mg/dL
    units: {mmol/L: 4.008}
    plausible: [3.5, 20]
    normal: [8.5, 10.3]
  albumin:
    terms: [alb]
    codes: [1751-7, 2862-1, 61151-7, 61152-5]
    unit: g/dL
    units: {g/L: 0.1}
    plausible: [0.3, 7]
    normal: [3.5, 5.2]
  bilirubin:
    description: total bilirubin
    terms: [tbili, t bili, bili]
    codes: [1975-2, 14631-6, 42719-5]
    unit: mg/dL
    units: {umol/L: 0.058467}
    plausible: [0, 90]
    normal: [0.1, 1.2]
  lactate:
    terms: [lactic acid]
    codes: [2524-7, 32693-4, 2518-9, 2519-7, 14118-4, 30242-2, 59032-3]
    unit: mmol/L
    units: {mEq/L: 1, mg/dL: 0.111}
    plausible: [0, 35]
    normal: [0.5, 2]
  crp:
    description: C-reactive protein
    terms: [c reactive protein, hs crp]
    codes: [1988-5, 30522-7, 71426-1]
    unit: mg/L
    units: {mg/dL: 10, ug/mL: 1}
    plausible: [0, 800]
    normal: [0, 10]
  procalcitonin:
    terms: [pct]
    codes: [33959-8, 75241-0]
    unit: ng/mL
    units: {ug/L: 1, pg/mL: 0.001, ng/L: 0.001}
    plausible: [0, 1000]
    normal: [0, 0.25]
  esr:
    description: erythrocyte sedimentation rate
    terms: [sedimentation rate, sed rate, erythrocyte sedimentation rate]
    codes: [4537-7, 30341-2, 4538-5, 82477-1]
    unit: mm/h
    units: {mm/hr: 1, mm/1h: 1, mm/1st h: 1}
    plausible: [0, 200]
    normal: [0, 20]
  inr:
    description: INR
    terms: [inr pt, international normalized ratio]
    codes: [6301-6, 34714-6, 38875-1, 46418-0]
    units: {ratio: 1, INR: 1, "1": 1}
    plausible: [0.4, 30]
    normal: [0.8, 1.2]
  ptt:
    description: partial thromboplastin time
    terms: [aptt, partial thromboplastin time]
    codes: [14979-9, 3173-2]
    unit: s
    units: {sec: 1, seconds: 1}
    plausible: [8, 300]
    normal: [25, 37]

  temperature:
    terms: [temp, body temperature, temperature celsius, temperature fahrenheit, temp c, temp f]
    codes: [8310-5, 8328-7, 8329-5, 8331-1, 8332-9, 8333-7, 75539-7]
    unit: C
    units: {Cel: 1, oC: 1, centigrade: 1, oF: 0.5555555555555556, Celsius: 1, F: 0.5555555555555556, Fahrenheit: 0.5555555555555556}
    zero_at: {F: 32, oF: 32, Fahrenheit: 32}
    plausible: [25, 45]
    normal: [36, 38]
  heart_rate:
    terms: [heartrate, pulse, pulse rate, hr]
    codes: [8867-4, 8889-8, 8893-0]
    unit: /min
    units: {bpm: 1, beats/min: 1, times/min: 1, b/min: 1, 1/min: 1}
    plausible: [10, 300]
    normal: [60, 100]
  respiratory_rate:
    terms: [resprate, resp rate, respirations, resp, rr]
    codes: [9279-1]
    unit: /min
    units: {breaths/min: 1, cycles/min: 1, times/min: 1, cpm: 1, br/min: 1, resp/min: 1, rpm: 1, insp/min: 1, bpm: 1, 1/min: 1}
    plausible: [1, 100]
    normal: [12, 20]
  systolic_pressure:
    terms: [sbp, systolic, systolic bp, blood pressure, bp]
    codes: [8480-6, 8459-0, 8460-8, 8461-6, 76215-3, 76534-7]
    unit: mmHg
    plausible: [20, 320]
    normal: [90, 140]
  diastolic_pressure:
    terms: [dbp, diastolic, diastolic bp, blood pressure, bp]
    codes: [8462-4, 8453-3, 8454-1, 8455-8, 76213-8, 76535-4]
    unit: mmHg
    after_slash: true
    plausible: [5, 220]
    normal: [60, 90]
  mean_pressure:
    description: mean arterial pressure
    terms: [map, mbp, mean bp]
    codes: [8478-0, 76214-6, 76536-2]
    unit: mmHg
    plausible: [10, 300]
    normal: [65, 110]
  oxygen_saturation:
    terms: [spo2, o2sat, o2 sat, o2 saturation, pulse oximetry]
    codes: [59408-5, 2708-6, 59410-1]
    unit: "%"
    plausible: [20, 100]
    normal: [94, 100]
