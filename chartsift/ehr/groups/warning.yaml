# Measurements that the sepsis definition and the biomarker study need.
measurements:
  ignored:
    add: {unless: [urine output]}
  pco2:
    description: partial pressure of carbon dioxide
    terms: [paco2]
    codes: [2019-8, 11557-6]
    unit: mmHg
    units: {kPa: 7.50062}
    plausible: [8, 250]
    normal: [35, 45]
  diuresis:
    description: urine output for body weight
    terms: [urine output, urine output rate]
    unit: mL/kg/h
    units: {mL/kg/hr: 1}
    plausible: [0, 30]
    normal: [0.5, 5]
  anc:
    description: absolute neutrophil count
    terms: [absolute neutrophil, absolute neutrophils]
    codes: [751-8, 753-4, 26499-4]
    unit: 10^9/L
    units: {K/uL: 1, 10^6/mL: 1, G/L: 1, /nL: 1, /uL: 0.001, 10^6/L: 0.001}
    plausible: [0, 300]
    normal: [1.5, 8]
  urea:
    codes: [22664-7, 3091-6]
    unit: mmol/L
    units: {mg/dL: 0.1665}
    plausible: [0, 120]
    normal: [2.5, 7.8]
  alt:
    description: alanine aminotransferase
    terms: [alanine aminotransferase, alanine aminotransferase alt, sgpt]
    codes: [1742-6, 1743-4, 1744-2]
    unit: U/L
    units: &enzymes {IU/L: 1, ukat/L: 60}
    plausible: [0, 30000]
    normal: [0, 40]
  ast:
    description: aspartate aminotransferase
    terms: [aspartate aminotransferase, aspartate aminotransferase ast, asparate aminotransferase ast, sgot]
    codes: [1920-8, 30239-8]
    unit: U/L
    units: *enzymes
    plausible: [0, 50000]
    normal: [0, 40]
  ggt:
    description: gamma-glutamyltransferase
    terms: [gamma glutamyltransferase, gamma glutamyl transferase, gamma gt]
    codes: [2324-2]
    unit: U/L
    units: *enzymes
    plausible: [0, 10000]
    normal: [0, 60]
  ldh:
    description: lactate dehydrogenase
    terms: [ld, lactate dehydrogenase, lactate dehydrogenase ld]
    codes: [2532-0, 14804-9, 14805-6]
    unit: U/L
    units: *enzymes
    plausible: [0, 50000]
    normal: [100, 250]
