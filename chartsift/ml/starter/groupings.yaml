# Your hospital's names and codes, laid over the shipped groups. The kinds are diagnoses, drugs, imaging,
# encounters, measurements, specimens and organisms. `chartsift features` lists in unmapped.csv what
# no group holds yet.
format: 1

drugs:
  # carbapenems: {add: {terms: [tebipenem]}}
  # immunosuppressants: {terms: [tacrolimus, "mycophen*"]}

measurements:
  # wbc: {add: {terms: [WBC corrected]}}
  # ferritin: {unit: ng/mL, units: {ug/L: 1}, plausible: [0, 100000]}

maps:
  # drugs: drug-classes.csv  # a table of `group` with `name` or `code`
