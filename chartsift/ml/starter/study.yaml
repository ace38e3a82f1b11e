# A study of surgical site infection at your hospital. Paths start from this file.
#   chartsift features study.yaml --out features    the feature table, and what could not be mapped
#   chartsift evaluate study.yaml --out results     the comparison of models, with a report
#   chartsift train study.yaml --out model          a model for `chartsift predict`
format: 2
# This file is laid over the shipped study. For MIMIC-IV write [ssi, mimic-iv], and `folder` for `tables`.
extends: ssi
name: Surgical site infection
rules: site.yaml
groupings: groupings.yaml

# Only operations is needed: delete the tables that you lack. Each needs patient_id and the columns shown,
# in any letter case or by a usual alias; those in brackets are optional.
tables:
  operations: data/operations.csv  # operation_time, [operation_id, procedure, site, label]
  notes:                           # note_time, text, [note_id, note_type]
    file: data/notes.csv
    # columns: {text: NOTE_BODY, note_time: ENTRY_TIME}   # ours: yours
    # date_order: dmy
    # keep: {note_type: [progress, "discharge*", "H&P"], signed: yes}
  diagnoses: data/diagnoses.csv    # time, code, [version]
  drugs: data/drugs.csv            # time, name or code (RxNorm), [end_time, route]
  imaging: data/imaging.csv        # time, name or code
  encounters: data/encounters.csv  # time, type, [end_time]
  labs: data/labs.csv              # time, name or code (LOINC), value, [unit, specimen]
  vitals: data/vitals.csv          # as labs
  cultures: data/cultures.csv      # time, specimen, organism
  # patients: data/patients.csv    # death_time
  # labels: reviewed.csv           # operation_id and label only, if the labels are kept apart

episodes:
  window: {from: 2d, through: follow_up}  # to the end of the rules' window; notes count from day 0
  # exclude_death_within: 30d       # needs the patients table
  # drop: {procedure: ["*washout*"]}

# Beside the 14 shipped sets, NO NLP to KW ALL. Take one away with `KW ALL: remove`.
feature_sets:
  TIMING: [ND ALL, lab_trend, vital_trend, restart, verdict, criteria, nv]

models: [random_forest, svm, logistic]  # or add boosting

protocol:
  outer_folds: 3
  inner_folds: 5
  threshold: {sensitivity: 0.9}
  # holdout: {since: 2024-07-01}    # also test on a later period, or {column: site, values: [North]}
