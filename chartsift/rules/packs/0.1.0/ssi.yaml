# Surgical site infection (SSI): the verdict for each note and each operation. The concepts, and the
# evidence that they add up to, are in the parts. The language is described in docs/rules.md.
format: 1
name: ssi
description: Surgical site infection
extends:
  - core
  - ssi/lists.yaml
  - ssi/surgery.yaml
  - ssi/findings.yaml
  - ssi/diagnoses.yaml
  - ssi/wording.yaml
  - ssi/evidence.yaml

cues:
  # After an operation "s/p" introduces the current episode, not past history.
  status_post: {add: {skips: [operation, implant, incision, washout, postoperative]}}

documents:
  ssi:
    cases:
      - {label: positive, any: [ssi_evidence]}
      - {label: probable, any: ["open_suspicion:uncertain"]}
      - {label: positive, any: [treated_sign]}
    default: negative
    not_onset: [operation, present_time, other_event]
    attributes:
      depth:
        cases:
          - {label: organ_space, any: ["organ_space_evidence:possible"], none: [ssi.negative]}
          - {label: deep, any: ["deep_evidence:possible"], none: [ssi.negative]}
          - {label: superficial, any: [ssi.positive, ssi.probable]}
      patos:
        cases: [{label: "true", any: [infection_at_surgery]}]
        default: "false"
    examples:
      - {text: "POD 6. Incision red, 10 mL of pus expressed.", expect: [positive, depth.superficial]}
      - {text: "Colectomy ten days ago. CT: possible pelvic abscess.", expect: [probable, depth.organ_space]}
      - {text: "Incision clean, dry and intact. Call if you see pus.", expect: [negative]}

episodes:
  ssi:
    window: {from: 0d, through: 30d}
    treatments: [wash-out, debridement, i&d, (incision|irrigation) (and|&) (drainage|debridement), dair, $abscess, $infected]
    cases:
      - {label: positive, any: [ssi.positive]}
      - {label: probable, any: [ssi.probable]}
    default: negative
    attributes:
      depth:
        cases:
          - {label: organ_space, any: [depth.organ_space]}
          - {label: deep, any: [depth.deep]}
          - {label: superficial, any: [depth.superficial]}
      patos:
        window: {from: 0d, through: 1d}
        cases: [{label: "true", any: [patos.true]}]
        default: "false"
    examples:
      - {notes: [{day: 30, text: Wound infection.}], expect: [positive]}
      - {notes: [{day: 31, text: Wound infection.}], expect: [negative]}
      - operations: [0, 12]
        notes: [{day: 11, text: Deep wound infection.}, {day: 15, text: Wound infection is improving.}]
        expect: [positive, negative]
