# Serious bloodstream infection in patients with a central line: every 24 hours, predict the next 48.
# Tables: lines, stays, notes, labs, vitals, cultures, drugs, patients; optionally discharges.
# Needs the deep extra; bloodstream-plain is the part that does not.
extends: bloodstream-plain
features:
  embeddings:
    sections: [present_illness, assessment, plan, diagnosis, course]
    encoder: emilyalsentzer/Bio_ClinicalBERT
feature_sets:
  EMBEDDINGS: [embeddings]
  STRUCTURED + EMBEDDINGS: [STRUCTURED, EMBEDDINGS]
models:
  - name: boosting
    grid: {max_depth: [2, 4], max_iter: [50, 100, 200], learning_rate: 0.05, max_features: 0.2, l2_regularization: 10}
  - bilstm
