# Severe sepsis from text, after "Predicting Severe Sepsis Using Text from the Electronic Health Record".
# Tables: stays, notes, labs, vitals, cultures, drugs; optionally diagnoses.
# To test on a later year as well, add  protocol: {holdout: {since: 2024-01-01}}
label: severe sepsis
rules: core
episodes:
  kind: before_onset
  during: stays
  ahead: [4h, 8h, 24h]
  window: {from: -168h, through: 0h}
  exclude_empty: {text: notes, readings: [labs, vitals]}
outcome:
  kind: severe_sepsis
features:
  words: {kind: word_vectors}
  negation: {kind: word_vectors, negation: yes}
  vitals:
    kind: readings
    table: vitals
    groups: [temperature, heart_rate, respiratory_rate, systolic_pressure, mean_pressure, oxygen_saturation]
    statistics: &statistics [mean, sd, high, low, normal]
  labs:
    kind: readings
    table: labs
    groups: [wbc, lactate, creatinine, bilirubin, platelets, inr]
    statistics: *statistics
feature_sets:
  STRUCTURED: [vitals, labs]
  TEXT: [words]
  BOTH: [STRUCTURED, TEXT]
  TEXT WITH NEGATION: [negation]
  BOTH WITH NEGATION: [STRUCTURED, TEXT WITH NEGATION]
models: [ridge]
protocol:
  outer_folds: 3
  inner_folds: 3
  scoring: auroc
  rank_by: auroc
  select: none
  downsample: none
  max_missing: 0.95
  threshold: {sensitivity: 0.8}
