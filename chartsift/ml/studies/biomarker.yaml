# Triage of single positive biomarker tests, after "Enhancing Diagnostics for Invasive Aspergillosis using
# Machine Learning". Tables: tests, onsets (proven or probable infection), labs, vitals, drugs, patients.
label: infection
rules: core
episodes:
  kind: positive_tests
  window: {from: -21d, through: 0h}
  horizon: 7d
outcome:
  kind: onsets
features:
  patient: {kind: attributes, numbers: [age, bmi], categories: [sex, smoking]}
  labs: {kind: readings, table: labs, statistics: &statistics [last, mean, min, max, change]}
  vitals: {kind: readings, table: vitals, statistics: *statistics}
  drugs: {}
models:
  - name: random_forest
    grid: {n_estimators: 200, min_samples_leaf: [3, 10]}
protocol:
  outer_folds: 5
  inner_folds: 3
  scoring: auroc
  rank_by: auroc
  select: none
  downsample: none
  max_missing: 0.5
  threshold: {npv: 0.99}
