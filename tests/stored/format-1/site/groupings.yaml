format: 1
drugs:
  carbapenems: {add: {terms: [tebipenem]}}
measurements:
  ferritin: {unit: ng/mL, units: {ug/L: 1}, plausible: [0, 100000]}
