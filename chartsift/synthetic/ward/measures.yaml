# For each measure: its unit, its usual value, the spread between patients and between readings,
# and how far full-blown infection moves it. With `log`, the last three are on a logarithmic scale.
vitals:
  Temperature: {unit: C, usual: 36.9, between: 0.2, within: 0.35, ill: 1.6}
  Heart rate: {unit: /min, usual: 80, between: 9, within: 7, ill: 28}
  Respiratory rate: {unit: /min, usual: 16, between: 1.5, within: 2, ill: 7}
  Systolic BP: {unit: mmHg, usual: 126, between: 11, within: 8, ill: -18}
  MAP: {unit: mmHg, usual: 88, between: 6, within: 5, ill: -11}
  SpO2: {unit: "%", usual: 95.5, between: 0.8, within: 0.8, ill: -3, most: 100}
labs:
  WBC: {unit: 10^9/L, usual: 7.8, between: 0.25, within: 0.15, ill: 0.6, log: yes}
  Lactate: {unit: mmol/L, usual: 1.0, between: 0.15, within: 0.15, ill: 0.35, log: yes}
  Creatinine: {unit: mg/dL, usual: 0.9, between: 0.22, within: 0.08, ill: 0.25, log: yes}
  Bilirubin: {unit: mg/dL, usual: 0.6, between: 0.3, within: 0.15, ill: 0.3, log: yes}
  Platelets: {unit: 10^9/L, usual: 250, between: 0.22, within: 0.1, ill: -0.3, log: yes}
  INR: {unit: ratio, usual: 1.05, between: 0.07, within: 0.05, ill: 0.1, log: yes}
  CRP: {unit: mg/L, usual: 14, between: 0.6, within: 0.35, ill: 1.6, log: yes, most: 500}
  Hemoglobin: {unit: g/dL, usual: 10.5, between: 1.1, within: 0.5, ill: -0.7}
  ANC: {unit: 10^9/L, usual: 1.4, between: 0.6, within: 0.35, ill: -1.5, log: yes}
  Urea: {unit: mmol/L, usual: 5.5, between: 0.3, within: 0.15, ill: 0.3, log: yes}
  ALT: {unit: U/L, usual: 28, between: 0.4, within: 0.2, ill: 0.2, log: yes}
  AST: {unit: U/L, usual: 25, between: 0.35, within: 0.2, ill: 0.2, log: yes}
  GGT: {unit: U/L, usual: 40, between: 0.5, within: 0.2, ill: 0.3, log: yes}
  LDH: {unit: U/L, usual: 230, between: 0.25, within: 0.12, ill: 0.3, log: yes}
