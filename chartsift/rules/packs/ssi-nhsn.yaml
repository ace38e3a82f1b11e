# The ssi pack with the day count, windows and exclusions of CDC's National Healthcare Safety Network.
#
# No infection preventionist has checked this pack. It was written from secondary accounts of the
# protocol, which is revised every January, and it makes no claim to conform. Use it to find charts to
# review, never to report.
format: 1
name: ssi-nhsn
description: Surgical site infection with NHSN's windows and exclusions; not checked by an infection preventionist
extends: [ssi]

lists:
  # Besides the categories below, a procedure whose name holds one of these gets 90 days.
  ninety_day_procedure:
    - (brst|card|cbgb|cbgc|cran|fusn|fx|her|hpro|kpro|pace|pvby|vshn)
    - (breast|mastectomy|lumpectomy|mammoplasty|mammaplasty|mastopexy)
    - (cardiac|cabg|coronary (artery|) bypass|avr|mvr|valve (replacement|repair)|valvuloplasty)
    - (craniotomy|craniectomy|cranioplasty|(spinal|lumbar|cervical|thoracic|spine|interbody) fusion|acdf|tlif|plif|alif)
    - (orif|open reduction|fracture (fixation|repair)|hernia|herniorrhaphy|hernioplasty)
    - (hip|knee) (arthroplasty|replacement|prosthesis|hemiarthroplasty|resurfacing)
    - (tha|tka|thr|tkr|hemiarthroplasty|total (hip|knee)|pacemaker|ppm|defibrillator)
    - (fem-pop|femoropopliteal|femoral-popliteal|(peripheral|vascular|femoral|tibial|aortobifemoral) bypass)
    - (ventricular|ventriculoperitoneal|ventriculoatrial|vp|va) shunt

concepts:
  excluded_site:
    description: Infections of these are not SSIs. A trocar site is an incision, so it is not among them.
    terms: [pin (site|sites|track|tract), stab (wound|wounds|incision), drain (site|sites), circumcision,
            (drain|jp|tube|wire|wires) (exit|stab|insertion|) (site|sites|hole), stab (site|sites), separate stab,
            where the (drain|jp|tube|wires) (was|were|came out|had been|went in)]
    examples: [{text: Pus at the pin site., expect: [excluded_site]}]

conditions:
  said_of_an_excluded_site: {all: [excluded_site:any@before], none: [incision:any@phrase, wound:any@phrase]}

mentions:
  cellulitis_alone:
    internal: true
    from: [cellulitis]
    none: [pus@note, abscess@note, infection@note, organism@note, wound_opened@note]
    examples: [{text: Incisional cellulitis., expect: [cellulitis_alone]}]
  ssi_evidence:
    add:
      none: [cellulitis_alone:any@here, excluded_site:any@phrase, said_of_an_excluded_site]
      examples:
        - {text: POD 6. Cellulitis of the incision., expect: []}
        - {text: POD 6. Cellulitis of the incision with pus., expect: [ssi_evidence]}
        - {text: POD 9. Drain site infection., expect: []}
        - {text: POD 9. Trocar site infection., expect: [ssi_evidence]}
  treated_sign:
    description: Signs count only where the wound was deliberately opened. Antibiotics are no criterion.
    from: [wound_sign]
    any: [wound_opened, wound_opened@later, washout@later]
    none: [excluded_site:any, stitch_abscess@nearby, stitch_abscess@later, collection@nearby, operative_note@nearby, ssi_denied:negated@later]
    examples:
      - {text: The incision is red and tender. Opened at the bedside., expect: [treated_sign]}
      - {text: The incision is red and tender. Started cephalexin., expect: []}

episodes:
  ssi:
    replace:
      # NHSN calls the date of the operation day 1, so its day 30 is 29 days later.
      window: {from: 0d, through: 29d}
      other_windows:
        - categories: [BRST, CARD, CBGB, CBGC, CRAN, FUSN, FX, HER, HPRO, KPRO, PACE, PVBY, VSHN]
          procedures: [$ninety_day_procedure]
          unless: [hiatal, hiatus, paraesophageal, paraoesophageal, diaphragmatic]
          # An infection whose depth nobody states may be deep, so it is kept for a reviewer to judge.
          any: [level.deep, level.organ_space, diagnosis, infection_at_site, named_in_passing, note_verdict,
                deep_culture, deep_growth, coded_infection, readmission, reoperation_at_site]
          within: 3d
          none: [level.superficial]
          window: {from: 0d, through: 89d}
      examples:
        - {notes: [{day: 29, text: Wound infection.}], expect: [positive]}
        - {notes: [{day: 30, text: Wound infection.}], expect: [negative]}
        - {procedure: KPRO, notes: [{day: 89, text: Prosthetic joint infection.}], expect: [positive]}
        - {procedure: KPRO, notes: [{day: 90, text: Prosthetic joint infection.}], expect: [negative]}
        - {procedure: KPRO, notes: [{day: 45, text: Superficial SSI.}], expect: [negative]}
        - {procedure: COLO, notes: [{day: 45, text: Deep incisional SSI.}], expect: [negative]}
