format: 1
extends: ssi
name: A hospital's own study
rules: site.yaml
groupings: groupings.yaml
tables:
  operations: operations.csv
  notes: {file: notes.csv, columns: {text: body}, keep: {status: signed}}
  labs: {file: labs.csv, columns: {name: test}}
  drugs: drugs.csv
  cultures: cultures.csv
episodes:
  window: {from: 2d, through: 30d}
  drop: {procedure: ["*washout*"]}
features:
  kw: remove
  preop: {kind: measurements, table: labs, groups: [albumin], window: {from: -30d, through: -1d}}
feature_sets:
  KW BIN: remove
  KW FRE: remove
  KW NOR: remove
  KW ALL: remove
  OURS: [NO NLP, preop, "nm_line_pus_*"]
models: [logistic, {name: big forest, kind: random_forest, grid: {n_estimators: 500}, feature_sets: [OURS]}]
protocol: {outer_folds: 5, select: [10, all], downsample: none, threshold: {npv: 0.99}}
