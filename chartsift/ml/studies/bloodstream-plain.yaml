# The bloodstream study without the deep extra: gradient boosting on structured data and TF-IDF.
# Tables: lines, stays, notes, labs, vitals, cultures, drugs, patients; optionally discharges.
label: serious bloodstream infection
rules: core
episodes:
  kind: schedule
  during: [lines, stays]
  every: 24h
  horizon: 48h
  window: {from: -24h, through: 0h}
outcome:
  kind: serious_infection
  positive_culture: yes
features:
  patient: {kind: attributes, numbers: [age], categories: [sex]}
  line: {kind: elapsed}
  vitals: {kind: readings, table: vitals, statistics: [last, mean, min, max, sd]}
  labs: {kind: readings, table: labs, statistics: [last, step, hours_since], window: {from: -168h, through: 0h}}
  drugs: {window: {from: -168h, through: 0h}}
  tfidf:
    kind: text
    sections: [present_illness, assessment, plan, diagnosis, course]
feature_sets:
  STRUCTURED: [patient, line, vitals, labs, drugs]
  TF-IDF: [tfidf]
  STRUCTURED + TF-IDF: [STRUCTURED, TF-IDF]
models:
  - name: boosting
    grid: {max_depth: [2, 4], max_iter: [50, 100, 200], learning_rate: 0.05, max_features: 0.2, l2_regularization: 10}
protocol:
  outer_folds: 5
  inner_folds: 1
  scoring: auprc
  rank_by: auprc
  select: none
  downsample: none
  max_missing: 0.95
  max_correlation: 0.8
  threshold: {sensitivity: 0.8}
