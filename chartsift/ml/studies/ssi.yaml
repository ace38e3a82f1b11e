# Surgical site infection after each operation: the features, the 14 feature sets and the three models of
# "Using Natural Language Processing to improve EHR Structured Data-based Surgical Site Infection
# Surveillance". A study extends this and names its tables; blocks whose table it lacks are left out.
name: Surgical site infection
label: SSI
rules: ssi
episodes:
  kind: operations
  window: {from: 2d, through: follow_up}  # day 30 under the ssi pack, as in the paper

features:
  diagnoses: {kind: diagnoses}
  drugs: {kind: drugs}
  imaging: {kind: imaging}
  encounters: {kind: encounters}
  reoperation: {kind: reoperation}
  labs: {kind: measurements, table: labs}
  vitals: {kind: measurements, table: vitals}
  cultures: {kind: cultures}
  nd: {kind: rules, level: documents, window: &notes {from: 0d, through: follow_up}}
  nm: {kind: rules, level: mentions, window: *notes}
  kw: {kind: rules, level: keywords, window: *notes}
  # The paper's sets do not use the rest.
  lab_trend: {kind: trend, table: labs, groups: [wbc, crp]}
  vital_trend: {kind: trend, table: vitals, groups: [temperature, heart_rate]}
  restart: {kind: restart}
  verdict: {kind: verdict, window: *notes}
  criteria: {kind: criteria}
  nv: {kind: note_values, window: *notes}

feature_sets:
  NO NLP: [diagnoses, drugs, imaging, encounters, reoperation, labs, vitals, cultures]
  ND BIN: [NO NLP, nd_*_bin]
  ND FRE: [NO NLP, nd_*_fre]
  ND NOR: [NO NLP, nd_*_nor]
  ND ALL: [NO NLP, nd]
  NM BIN: [NO NLP, nm_*_bin]
  NM FRE: [NO NLP, nm_*_fre]
  NM NOR: [NO NLP, nm_*_nor]
  NM ALL: [NO NLP, nm]
  ND NM: [NO NLP, nd, nm]
  KW BIN: [NO NLP, kw_*_bin]
  KW FRE: [NO NLP, kw_*_fre]
  KW NOR: [NO NLP, kw_*_nor]
  KW ALL: [NO NLP, kw]
set_titles:
  NO NLP: structured data alone, without the notes
  ND BIN: structured data and the rules' verdicts on notes, as yes or no
  ND FRE: structured data and the rules' verdicts on notes, as counts
  ND NOR: structured data and the rules' verdicts on notes, as counts per note
  ND ALL: structured data and the rules' verdicts on notes, in all three forms
  NM BIN: structured data and the mentions that notes affirm, as yes or no
  NM FRE: structured data and the mentions that notes affirm, as counts
  NM NOR: structured data and the mentions that notes affirm, as counts per note
  NM ALL: structured data and the mentions that notes affirm, in all three forms
  ND NM: structured data, the rules' verdicts on notes and the mentions that notes affirm
  KW BIN: structured data and keywords in notes, as yes or no
  KW FRE: structured data and keywords in notes, as counts
  KW NOR: structured data and keywords in notes, as counts per note
  KW ALL: structured data and keywords in notes, in all three forms

models: [random_forest, svm, logistic]
