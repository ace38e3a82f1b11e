# Surgical site infection (SSI): the label of each note. The parts hold the concepts, what a note observes,
# and the verdict for each operation. The language is described in docs/rules.md.
format: 1
name: ssi
description: Surgical site infection
extends:
  - core
  - names/antibiotics.yaml
  - names/organisms.yaml
  - ssi/lists.yaml
  - ssi/surgery.yaml
  - ssi/findings.yaml
  - ssi/diagnoses.yaml
  - ssi/wording.yaml
  - ssi/places.yaml
  - ssi/circumstances.yaml
  - ssi/narratives.yaml
  - ssi/evidence.yaml
  - ssi/claims.yaml
  - ssi/observations.yaml
  - ssi/depth.yaml
  - ssi/procedures.yaml
  - ssi/specificity.yaml
  - ssi/episodes.yaml

cues:
  # After an operation "s/p" introduces the current episode, not past history.
  status_post: {add: {skips: [operation, implant, incision, washout, postoperative]}}
  child_calls:
    description: When a son or a daughter is the caller, "Mom" and "Dad" are the patient.
    terms: [(daughter|son) (is|) (called|calls|calling|rang|phoned|asking|asks|says|cancels|messaged|writes|left a message)]
    until: [family (history|hx), fh, fhx]
    clears: family
    scope: note
    examples:
      - {text: "Daughter calls. Mom has a wound infection.", target: wound infection, expect: []}
      - {text: "Her mom has a wound infection.", target: wound infection, expect: [family]}

documents:
  ssi:
    cases:
      - name: the note shows an SSI
        label: positive
        any: [ssi_evidence]
        examples: [{text: Pus from the incision., expect: [positive]}]
      - name: an SSI is suspected
        label: probable
        any: ["open_suspicion:uncertain"]
        examples: [{text: Possible wound infection., expect: [probable]}]
      - name: signs at the wound were acted on
        label: positive
        any: [treated_sign]
        examples: [{text: The incision is red. Opened at the bedside., expect: [positive]}]
    default: negative
    not_onset: [operation, present_time, other_event]
    onset_wording: [onset_word]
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
