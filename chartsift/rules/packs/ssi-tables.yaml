# Published semi-automated algorithms for deep and organ/space SSI. They read tables alone, and choose the
# charts to review. docs/algorithms.md explains them and says where they differ from the papers.
#
# UNCHECKED: every window and threshold below was written from memory of these papers, and has not been
# compared with them. Check each before you rely on it.
#   Colorectal: van Rooden and others, 2020; Verberk and others, 2022.
#   Hip and knee: Sips and others, 2017; Verberk and others, 2021.
format: 1
name: ssi-tables
description: Semi-automated SSI algorithms for colorectal, hip and knee surgery, from tables alone; thresholds unchecked
extends: [core, ssi/lists.yaml, ssi/procedures.yaml]

documents:
  ssi: {cases: [], default: not_judged}  # the algorithms read no notes

conditions:
  colorectal: {any: [this_operation with category=COLO|REC]}
  long_stay_readmission_or_death: {any: ["days_in_hospital >= 14", readmission, death]}  # UNCHECKED
  three_days_of_antibiotics: {any: ["antibiotic_days_in_a_row >= 3"]}  # UNCHECKED
  colorectal_components: {any: [long_stay_readmission_or_death, reoperation, ct_scan, three_days_of_antibiotics]}

  hip_or_knee: {any: [this_operation with category=HPRO|KPRO]}
  cultures_positive_or_many: {any: [positive_culture, 5 of culture_taken]}  # UNCHECKED
  two_weeks_of_antibiotics: {any: ["antibiotic_days >= 14"]}  # UNCHECKED
  hip_and_knee_components: {any: [cultures_positive_or_many, two_weeks_of_antibiotics, readmission, reoperation]}

episodes:
  ssi:
    window: {from: 0d, through: 45d}  # UNCHECKED
    other_windows:
      - {categories: [HPRO, KPRO], window: {from: 0d, through: 120d}}  # UNCHECKED
    no_record: unknown

    # Each counts for every operation whose window holds it. `after` leaves out the operation's own
    # admission, prophylaxis and specimens.
    findings:
      days_in_hospital: {role: background, from: [encounters.inpatient], measure: days, after: 1d}
      readmission: {role: background, from: [encounters.inpatient], after: 1d}
      death: {role: background, from: [patients.death]}
      reoperation:
        description: The same part of the body stands in for the papers' same specialty.
        role: background
        from: [operations]
        after: 1d
      ct_scan: {role: background, from: [imaging.ct], after: 1d}
      antibiotic_days: {role: background, from: [drugs], measure: days, after: 2d}
      antibiotic_days_in_a_row: {role: background, from: [drugs], measure: consecutive, after: 2d}
      positive_culture:
        role: background
        from: [cultures.wound, cultures.abscess, cultures.tissue, cultures.fluid]
        after: 1d
      culture_taken:
        role: background
        from: ["cultures.wound:any", "cultures.abscess:any", "cultures.tissue:any", "cultures.fluid:any"]
        after: 1d

    cases:
      - name: colorectal surgery with two of four components
        label: probable
        all: [colorectal, 2 of colorectal_components]  # UNCHECKED
        examples:
          - procedure: colectomy
            events: [{day: 6, concept: imaging.ct}, {day: 6, concept: drugs.penicillins, days: 3}]
            expect: [probable]
          - procedure: colectomy  # of these three days, only two come after day 1
            events: [{day: 6, concept: imaging.ct}, {day: 1, concept: drugs.penicillins, days: 3}]
            expect: [negative]
          - procedure: colectomy  # prophylaxis that runs on
            events: [{day: 6, concept: imaging.ct}, {day: 0, concept: drugs.penicillins, days: 5}]
            expect: [probable]
          - procedure: colectomy  # three days, but not in a row
            events: [{day: 6, concept: imaging.ct}, {day: 6, concept: drugs.penicillins, days: 2},
                     {day: 9, concept: drugs.penicillins}]
            expect: [negative]
          - procedure: low anterior resection
            events: [{day: 0, concept: encounters.inpatient, days: 15}, {day: 45, concept: imaging.ct}]
            expect: [probable]
          - procedure: colectomy
            events: [{day: 0, concept: encounters.inpatient, days: 14}, {day: 45, concept: imaging.ct}]
            expect: [negative]
          - procedure: colectomy
            events: [{day: 20, concept: encounters.inpatient}, {day: 46, concept: imaging.ct}]
            expect: [negative]
          - procedure: colectomy  # a readmission and a death are one component
            events: [{day: 20, concept: encounters.inpatient}, {day: 22, concept: patients.death}]
            expect: [negative]
          - operations: [{day: 0, procedure: colectomy}, {day: 8, procedure: exploratory laparotomy}]
            events: [{day: 12, concept: patients.death}]
            expect: [probable, unknown]
      - name: hip or knee replacement with three of four components
        label: probable
        all: [hip_or_knee, 3 of hip_and_knee_components]  # UNCHECKED
        examples:
          - procedure: total knee replacement
            events: [{day: 100, concept: encounters.inpatient}, {day: 100, concept: cultures.tissue},
                     {day: 101, concept: drugs.glycopeptides, days: 14}]
            expect: [probable]
          - procedure: total knee replacement
            events: [{day: 100, concept: encounters.inpatient}, {day: 100, concept: cultures.tissue},
                     {day: 101, concept: drugs.glycopeptides, days: 13}]
            expect: [negative]
          - operations: [{day: 0, procedure: left hip replacement}, {day: 30, procedure: washout of left hip}]
            events: [{day: 29, concept: encounters.inpatient}, {day: 30, concept: cultures.fluid}]
            expect: [probable, unknown]
      - name: no algorithm covers this kind of operation
        label: unknown
        all: [this_operation]
        none: [colorectal, hip_or_knee]
        examples: [{procedure: appendectomy, expect: [unknown]}]
    default: negative
    examples:
      - {procedure: colectomy, expect: [negative]}
      - operations: [{day: 0, procedure: left hip replacement}, {day: 30, procedure: cholecystectomy}]
        events: [{day: 29, concept: encounters.inpatient}, {day: 30, concept: cultures.fluid}]
        expect: [negative, unknown]

    # These are no part of the algorithms. They put the charts with the most findings first.
    weights:
      baseline: -5
      unknown: -10
      probable: 5
      reoperation: 1
      positive_culture: 1
      readmission: 0.5
      death: 0.5
      ct_scan: 0.5
      antibiotic_days: 0.5
