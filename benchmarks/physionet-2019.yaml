# Hourly early warning of sepsis on the PhysioNet/CinC Challenge 2019 data, tested on the patients whose
# number is 1 modulo 4. Every setting was chosen on the other patients.
#   python benchmarks/early_warning.py --parts boosting --hours PATH/hours.parquet
# or put hours.parquet beside this file and run:  chartsift evaluate physionet-2019.yaml --out results
name: PhysioNet 2019
label: sepsis
rules: core
tables:
  rows:
    file: hours.parquet
    columns: {hour: ICULOS, label: SepsisLabel}
episodes:
  kind: rows
  every: 1h
  label_lead: 6h
  parts: 4
  window: {from: -999h, through: 0h}  # the whole stay so far
features:
  patient: {kind: columns, of: [Age, Gender, Unit1, HospAdmTime, ICULOS], statistics: last}
  labs:
    kind: columns
    of: &labs [EtCO2, BaseExcess, HCO3, FiO2, pH, PaCO2, SaO2, AST, BUN, Alkalinephos, Calcium, Chloride,
               Creatinine, Bilirubin_direct, Glucose, Lactate, Magnesium, Phosphate, Potassium,
               Bilirubin_total, TroponinI, Hct, Hgb, PTT, WBC, Fibrinogen, Platelets]
    ratios: {BUN_to_creatinine: [BUN, Creatinine]}
    statistics: [last, hours_since, count]
  labs24: {kind: columns, of: *labs, statistics: count, window: &day {from: -23h, through: 0h}}
  trends:
    kind: columns
    of: [WBC, Platelets, Creatinine, BUN, Lactate, Bilirubin_total, Hgb, FiO2, Calcium]
    statistics: [change, step, min, max]
  vitals:
    kind: columns
    of: &signs [HR, O2Sat, Temp, SBP, MAP, DBP, Resp]
    ratios: &ratios {shock_index: [HR, SBP], saturation_to_rate: [O2Sat, Resp]}
    statistics: [last, hours_since, count, mean]
  vitals6:
    kind: columns
    of: *signs
    ratios: *ratios
    statistics: &spread [mean, min, max, sd, count, change]
    window: {from: -5h, through: 0h}
  vitals24: {kind: columns, of: *signs, ratios: *ratios, statistics: *spread, window: *day}
feature_sets:
  LAST: [patient, labs_*_last, vitals_*_last]
  WINDOWS: [LAST, labs, labs24, trends, vitals, vitals6, vitals24]
models:
  - name: boosting
    feature_sets: WINDOWS
    grid:
      max_iter: [400, 500, 600]
      learning_rate: 0.02
      max_depth: 7
      min_samples_leaf: 100
      max_features: 0.06
      l2_regularization: 100
      max_bins: 63
protocol:
  holdout: {column: part, values: 1}
  outer_folds: none
  inner_folds: 1
  downsample: 8
  select: none
  max_missing: 1
  scoring: auroc
  rank_by: auroc
  threshold: {sensitivity: 0.6}
  baseline: WINDOWS
