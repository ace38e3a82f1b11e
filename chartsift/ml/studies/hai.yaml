# Hospital-acquired infection in each stay: the eight representations, the four classifiers and the
# protocol of "Detecting hospital-acquired infections: A document classification approach using support
# vector machines and gradient tree boosting". A study extends this and names its tables: admissions and
# notes and, if it has them, drugs, cultures and vitals.
name: Hospital-acquired infection
label: hospital-acquired infection
rules: hai
episodes:
  kind: stays
  merge_within: 24h
  shortest: 48h
  window: {from: 0d, through: 24h}  # from the day of admission to 24 hours after discharge

features:
  record: {kind: record, language: english, size: 1000}
  # What the paper does not have: findings with their context, and when each infection began.
  mentions: {kind: rules, level: mentions}
  onset:
    kind: onset
    after: 48h
    topics: [pneumonia, uti, bloodstream, line, c_difficile, ssi]
    always_late: [ssi]

feature_sets:
  Record length: [record_length]
  TF 1000: [record_tf]
  Lemma: [record_lemma]
  Stem: [record_stem]
  Stop: [record_stop]
  IST: [record_ist]
  TF-IDF 1000: [record_tfidf]
  LS-TFIDF 1000: [record_lemma_stop_tfidf]
  SS-TFIDF 1000: [record_stem_stop_tfidf]
  Context: [mentions_*_bin]
  Context and onset: [Context, onset]
set_titles:
  TF 1000: counts of the 1,000 commonest words
  Lemma: counts of words in their dictionary form
  Stem: counts of word stems
  Stop: counts of words, without stop words
  IST: counts of infection-specific terms
  TF-IDF 1000: 1,000 words, weighted by their rarity
  LS-TFIDF 1000: 1,000 dictionary forms without stop words, weighted by their rarity
  SS-TFIDF 1000: 1,000 word stems without stop words, weighted by their rarity
  Context: the concepts that notes affirm

models:
  - {name: majority, feature_sets: [Record length]}
  - {name: SVM, kind: rbf_svm, grid: {C: 1, gamma: 0.001}}
  - {name: SVM tuned, kind: rbf_svm}
  - {name: GTB, kind: tree_boosting, grid: {learning_rate: 0.1, subsample: 1.0, max_depth: 3, n_estimators: 100}}
  - {name: GTB tuned, kind: tree_boosting}
  - {name: two_step, feature_sets: [Context, SS-TFIDF 1000]}

protocol:
  outer_folds: 10
  inner_folds: 5
  scoring: f1
  rank_by: f1
  select: none
  downsample: none
