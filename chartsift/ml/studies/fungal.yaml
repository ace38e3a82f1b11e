# Invasive fungal disease in CT reports, after "Automatic detection of patients with invasive fungal
# disease from free-text computed tomography (CT) scans": sentences, then reports, then patients. A study
# extends this and names its tables: reports and, if it has them, sentences and patients.
name: Invasive fungal disease in CT reports
label: invasive fungal disease
rules: fungal
episodes:
  kind: reports
  highly_likely: 0.8
  unlikely: 0.2

features:
  report: {kind: report}

feature_sets:
  Rules: [report_verdict]
  Sentences: [report_sentences]
  Sentences and scan type: [report_sentences, report_scan_type]

models:
  - {name: svm, grid: {C: [0.01, 0.1, 1, 10]}}
  - logistic

protocol:
  outer_folds: 10
  inner_folds: 5
  scoring: f1
  rank_by: f1
  select: none
  downsample: none
  threshold: {sensitivity: 0.95}
