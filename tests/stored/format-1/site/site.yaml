format: 1
name: site
description: A hospital's changes to ssi-nhsn, and a topic of its own
extends: [ssi-nhsn]

lists:
  line: [picc, central line, cvc]
  ninety_day_procedure: {add: [sternal rewiring]}

layout:
  abbreviations: {add: [wnd]}

sections:
  teaching:
    terms: [teaching]
    sets: [hypothetical]
    examples: [{text: "Teaching: exudate means infection.", expect: [teaching]}]

concepts:
  pus: {add: [gunk]}
  swelling: {remove: [boggy]}
  incision: {add: {unless: [midline shift]}}
  line_site:
    terms: [$line (site|exit site|)]
    examples: [{text: The CVC exit site., expect: [line_site]}]
  exudate: {terms: [exud*, oozing ..2 matter], unless: [pleural exudate]}
  pressure_ulcer: {terms: [pressure (ulcer|sore), bed-sore]}
  wound_score: {regex: ['wound score [1-9]']}
  sacrum: {terms: [sacrum], internal: true}

cues:
  not: {replace: {reach: 3}}
  versus: remove
  nil:
    terms: [nil]
    sets: [negated]
    scope: phrase
    reach: 2
    examples: [{text: Nil exudate., target: exudate, expect: [negated]}]
  cleared:
    terms: [has cleared up]
    sets: [historical]
    direction: backward
    scope: sentence
    only: [exudate]

mentions:
  line_pus:
    from: [exudate, pus]
    about: [line_site]
    rivals: [incision]
    look_back: 1
    examples:
      - {text: Exudate at the PICC site., expect: [line_pus]}
      - {text: PICC in place. Exudate at the incision., expect: []}
  line_sign:
    from: erythema
    cases: [{all: [line_site@before]}, {any: ["line_pus:possible@nearby"]}]
    sets: [uncertain]
  sacral_ulcer: {from: pressure_ulcer, all: [sacrum@sentence], none: [section.teaching]}
  ssi_evidence: {add: {none: [line_site:any@phrase]}}

documents:
  line_infection:
    cases:
      - {label: positive, any: [line_pus]}
      - {label: probable, any: ["line_sign:uncertain"]}
    default: negative
    attributes:
      with_fever:
        cases: [{label: "true", all: [line_infection.positive, fever]}]
        default: "false"
    examples: [{text: Exudate at the PICC site., expect: [positive]}]

episodes:
  ssi: {replace: {same_infection: 10d}}
  line_infection:
    window: {from: 1d, through: 14d}
    copied_within: 30d
    cases:
      - {label: positive, any: [line_infection.positive]}
      - {label: probable, any: [line_infection.probable]}
    examples:
      - {notes: [{day: 14, text: Exudate at the PICC site.}], expect: [positive]}
      - {notes: [{day: 15, text: Exudate at the PICC site.}], expect: [negative]}
