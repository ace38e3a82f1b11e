# Part of ssi.yaml: mention rules, which add the concepts up to evidence.
mentions:
  # Where and when
  surgical_wound:
    description: A plain "wound" is surgical unless another kind of wound is the nearer subject.
    internal: true
    from: wound
    none: [other_wound:any@phrase]
    cases:
      - {none: [other_wound:ever@note, stitch_abscess@sentence, drained_abscess@earlier]}
      - {about: [incision:any, operation:any, closure:any], rivals: [other_wound:ever], look_back: 4}
    examples:
      - {text: The wound is dry., expect: [surgical_wound]}
      - {text: Dog bite to the hand. The wound is dry., expect: []}
  drained_abscess:
    description: An abscess that is drained with no operation before it leaves a wound, but not a surgical one.
    internal: true
    from: abscess
    all: [washout:ever@nearby]
    none: [operation:ever@note, postoperative:any@note, incision:any@note, wound:any@before, infected_wound:any@here]
    examples: [{text: "Breast abscess, I&D in clinic.", expect: [drained_abscess]}]
  never_operated:
    description: Weeks after an operation, "no prior surgery" only means none before that one.
    internal: true
    from: first_operation
    cases: [{none: [reoperation@note]}, {any: [just_operated@note, primary_source@note]}]
    examples:
      - {text: No prior surgery. CT shows an abscess., expect: [never_operated]}
      - {text: "Readmitted 9 days after colectomy. PSH: no prior surgery. Pus in the wound.", expect: [ssi.positive]}
  healthy_site:
    internal: true
    from: [incision, surgical_wound]
    all: [healing:ever@phrase]
    none: [pus, abscess, cellulitis, infection, erythema, induration, turbid_fluid]
    examples: [{text: The incision is healing well., expect: [healthy_site]}]
  treated_by_operation:
    description: An infection that is the reason for a first operation came before it.
    internal: true
    from: [abscess, organ_infection, infection, cellulitis, pus]
    all: [operation:ever@before]
    about: [reason_for:any@before]
    rivals: [new_event:any@before, operation:ever@before, washout:any@before, contrast:any@before]
    none: [washout:any@before, implant:any@phrase]
    cases:
      - {none: [reoperation@before]}
      - {any: [just_operated:any, source_disease:any@phrase]}
    examples:
      - {text: Hartmann procedure for diverticulitis with abscess., expect: [treated_by_operation]}
      - {text: Colectomy for cancer c/b abscess., expect: []}
  primary_infection:
    description: An infection that was there before the operation, or that the operation found.
    from: [abscess:possible, organ_infection:possible, pus:possible, infection:possible, cellulitis:possible]
    none: [ssi_diagnosis:any@here]
    cases:
      - {all: [treated_by_operation:any@here]}
      - {all: [needing_operation:any@phrase], none: [operation:ever@earlier, postoperative:any@earlier, postoperative:any]}
      - {about: [primary_source:any], rivals: [new_event:any@before, postoperative:any@before], none: [sequence:any@before]}
      - {all: [primary_source:any@phrase], none: [new_event:any@before]}
      - {all: [operative_note:any@note], none: [implant:any@phrase, reoperation:ever@note, ssi_diagnosis@note]}
      - {all: [never_operated:any@note], none: [new_event:any@before, postoperative:any@before]}
      - all: [just_operated:any@note]
        none: [new_event:any@before, incision:any, surgical_wound:any, leak@note, organ_infection:uncertain@here]
      - {all: [source_disease@nearby], none: [postoperative:any@note, new_event@note, sequence@note, implant:any]}
      - all: [source_disease@before]
        none: [new_event:any@before, postoperative:any@before, sequence:any@before, incision:any]
      - any: [operation@later, washout@later]
        none: [operation:any@earlier, postoperative:any@earlier, sequence:any, postoperative:any, incision:any@earlier,
               incision:any, surgical_wound:any, implant:any, surgical_bed:any]
    examples:
      - {text: Purulent peritonitis was found at laparotomy., expect: [primary_infection]}
      - {text: She presented with a liver abscess. Hepatectomy was done., expect: [primary_infection]}
  unrelated:
    description: A finding whose nearest subject is another infection, another wound or a stitch.
    internal: true
    from: [infection, cellulitis, abscess, pus, organism, organ_infection]
    none: [ssi_diagnosis:any@here]
    cases:
      - about: &competing
          [pneumonia:possible, urinary_infection:possible, line_infection:possible, other_infection:possible,
           other_wound:ever, stitch_abscess]
        rivals: &surgical
          [troubled_site:any, implant:any, surgical_bed:any, closure:any, body_cavity, drain:any@before, collection:any]
        look_back: 3
        none: [organ_infection:any@here]
      - {about: [other_site], rivals: *surgical, none: [organ_infection:any@here, incision:any@phrase]}
      - {about: [other_wound:ever], rivals: *surgical, look_back: 2}
      - {all: [stitch_abscess, pus:any@here], none: [abscess, cellulitis]}
    examples:
      - {text: He has pneumonia. Incision clean. The infection is improving., expect: [unrelated]}
      - {text: Pus at the IV site near the elbow., expect: [unrelated]}
  troubled_site:
    description: A surgical site that the sentence does not call healthy.
    internal: true
    from: [incision, surgical_wound]
    none: [healthy_site:any@here]
    examples: [{text: The incision is sore., expect: [troubled_site]}]
  remote:
    description: Part of a story from long ago, which the note then leaves behind.
    internal: true
    from: &findings [infection, cellulitis, abscess, pus, organ_infection, ssi_diagnosis, infected_wound]
    any: [settled@later, present_time@later]
    about: [operation:historical, past_time]
    rivals: [postoperative@before, present_time@before]
    look_back: 2
    none: [present_time@before]
    cases: [{any: [past_tense, past_time, settled]}]
    examples:
      - {text: Colectomy in 2015. Recovery was slowed by a wound infection. It healed., expect: [remote]}
      - {text: Knee replaced in 2015. Prosthetic joint infection. Washout today., expect: []}
  in_general:
    description: Named while a patient is counselled about an operation that is yet to come.
    internal: true
    from: *findings
    all: [counselling@note]
    none: [present_time@before, new_event@before, reoperation@note, wound_sign@note, washout@note, antibiotic@later]
    examples:
      - {text: Counselled about the implant. An infected implant has to come out., expect: [in_general]}
  acquired:
    description: A finding that is neither the reason for the operation nor about something else.
    internal: true
    from: [infection:actual, cellulitis:actual, abscess:actual, pus:actual, organ_infection:actual, organism:possible]
    none: [unrelated:any@here, primary_infection:any@here, remote:any@here, in_general:any@here]
    cases:
      - {none: [primary_infection:possible@note, never_operated:any@note]}
      - any: [new_event:any@before, troubled_site:any, reoperation@before]
        none: [operative_note:any@note, just_operated:any@note]
    examples:
      - {text: POD 6. CT shows an abscess., expect: [acquired]}
      - {text: Appendectomy for perforated appendicitis with abscess. Antibiotics continue for the abscess., expect: []}
  after_operation:
    description: A finding that the note places after an operation.
    internal: true
    from: acquired
    cases:
      - {any: [reoperation@earlier], none: [just_operated:any@note]}
      - {about: [operation, implant], look_back: 6, all: [postoperative:any@note], any: [operation@earlier, sequence:any, implant@nearby]}
      - {about: [operation], look_back: 5, all: [operation@earlier], any: [new_event:any]}
      - {about: [operation], look_back: 4, all: [operation@earlier], none: [operation@sentence, other_wound@note]}
      - {all: [implant:any], any: [new_event:any]}
      - {all: [organ_infection:any@here, operation:historical, implant:any@nearby], none: [primary_source@note]}
      - {all: [sequence:any, operation:ever]}
      - {all: [sequence:any, new_event@before, postoperative:any]}
      - {any: [postoperative:any@phrase], none: [other_wound@note, just_operated:any]}
    examples:
      - {text: She had a colectomy last week. CT shows a pelvic abscess., expect: [after_operation]}
      - {text: CT shows a pelvic abscess. She will have a colectomy., expect: []}

  # Evidence of SSI
  ssi_stated:
    from: [ssi_diagnosis, ssi_abbreviation, infected_wound]
    none: [remote:any@here, in_general:any@here]
    cases:
      - {all: [ssi_diagnosis:any@here]}
      - {all: [ssi_abbreviation:any@here], none: [other_ssi@nearby]}
      - {all: [ssi_abbreviation:any@here], none: [other_ssi], any: [wound_sign@note, antibiotic@note, pus@note, wound_opened@note]}
      - {all: [infected_wound:any@here, surgical_wound:any@here], none: [primary_infection:any@here]}
      - {all: [infected_wound:any@here], none: [other_wound:ever@note, never_operated:any@note]}
    examples:
      - {text: Superficial SSI., expect: [ssi_stated]}
      - {text: Continue Lantus and SSI., expect: []}
      - {text: Cat bite with wound infection., expect: []}
  site_infection:
    description: Infection, cellulitis or an abscess at a site that an operation made.
    from: acquired
    any: [infection:any@here, cellulitis:any@here, abscess:any@here]
    cases:
      - any: [troubled_site:any, implant:any@phrase, closure:any@phrase, surgical_bed:any]
      - {any: [section.wound], none: [pneumonia@note, other_source@note]}
      - {all: [after_operation:any@here], any: [collection:any@phrase, deep_tissue:any@phrase, body_cavity:any@phrase]}
      # With no site named, it is the wound's only if the note offers nothing else.
      - none: [pneumonia@note, other_wound@note, other_source@note]
        about: [troubled_site:any, implant:any, surgical_bed:any]
        rivals: [healthy_site:any]
        look_back: 2
      - {all: [postoperative:any@phrase, after_operation:any@here], none: [pneumonia, other_source, other_site]}
      - all: [after_operation:any@here]
        none: [pneumonia@note, other_wound@note, other_source@note, healthy_site@note]
    examples:
      - {text: The incision has become infected., expect: [site_infection]}
      - {text: Cellulitis of the shin around a venous ulcer. Neck incision healed., expect: []}
  other_source:
    internal: true
    from: [urinary_infection:possible, line_infection:possible, other_infection:possible, source_disease:possible]
    none: [reason_for:any@before]
    examples: [{text: He also has a UTI., expect: [other_source]}]
  wound_pus:
    from: acquired
    all: [pus:any@here]
    cases:
      - {any: [incision:any, surgical_wound:any, closure:any, implant:any, section.wound]}
      - {about: [troubled_site:any, closure:any], rivals: [healthy_site:any], look_back: 3}
      - {all: [after_operation:any@here], any: [drain:any, collection:any@nearby, body_cavity:any, specimen:any, surgical_bed:any]}
      - {all: [after_operation:any@here], none: [healthy_site@note, other_wound@note, other_source@nearby]}
    examples:
      - {text: Pus from the incision., expect: [wound_pus]}
      - {text: No pus at the incision., expect: []}
      - {text: "Midline incision:\n- edges apart\n- thick green drainage", expect: [wound_pus]}
      - {text: POD 3. Incision dry. Purulent sputum., expect: []}
  deep_infection:
    description: An abscess or an organ infection that follows an operation, in one sentence or several.
    from: after_operation
    any: [abscess:any@here, organ_infection:any@here]
    examples:
      - {text: She had a colectomy last week. CT shows a pelvic abscess., expect: [deep_infection]}
  site_culture:
    description: An organism from a wound, a collection, a joint or an implant after an operation.
    from: acquired
    all: [organism:any@here]
    cases: [{any: [culture:any@nearby, growth]}]
    any: [after_operation:any@here, incision:any@nearby, implant:any@nearby, reoperation@note]
    about: [troubled_site:any, collection:any, specimen:any, pus, implant:any, drain:any, turbid_fluid]
    rivals: [healthy_site:any, blood_culture:any]
    look_back: 1
    examples: [{text: POD 9. Wound culture grew MRSA., expect: [site_culture]}]
  wound_sign:
    from: [erythema:possible, induration:possible, turbid_fluid:possible, warmth:possible, odor:possible]
    none: [other_site@phrase]
    cases:
      - {about: [troubled_site:any, closure:any, implant:any], rivals: *competing, look_back: 1}
      - {any: [section.wound]}
    examples: [{text: "Incision:\nSite color: red", expect: [wound_sign]}]
  treated_sign:
    description: Signs at the wound, for which it was opened or antibiotics were started.
    from: wound_sign
    none: [other_cause@note, stitch_abscess@note, operative_note:any@note, ssi_denied:negated@later]
    cases:
      - all: [antibiotic@later, started@note]
        none: [pneumonia@later, other_source@later, primary_infection@note]
      - {any: [wound_opened@later, washout@later], none: [collection@note]}
    examples:
      - {text: The incision is red and indurated. Started cephalexin., expect: [treated_sign]}
      - {text: The incision is a little red. Started ceftriaxone for pneumonia., expect: []}
  ssi_evidence:
    description: Whatever would show an SSI by itself, with its flags.
    from: [ssi_stated, site_infection, wound_pus, deep_infection, site_culture]
    examples: [{text: No wound infection., expect: ["ssi_evidence:negated"]}]
  ssi_denied:
    internal: true
    from: [ssi_stated:negated, infection:negated, cellulitis:negated]
    none: [unrelated:any@here, deep_qualifier@here, organ_infection:any@here]
    examples: [{text: Wound infection was ruled out., expect: ["ssi_denied:negated"]}]
  deep_finding:
    internal: true
    from: [abscess, organ_infection]
    examples: [{text: No abscess., expect: ["deep_finding:negated"]}]
  unfounded_worry:
    description: A patient's own worry, in a note with no sign to support it.
    internal: true
    from: [ssi_evidence:uncertain]
    all: [own_worry@before]
    none: [wound_sign:possible@note, erythema@note, pus:possible@note, fever@note, drainage@note, swelling@note]
    examples: [{text: She is worried the wound might be infected. No redness., expect: ["unfounded_worry:uncertain"]}]
  open_suspicion:
    description: A suspected SSI that the rest of the note does not dismiss.
    from: [ssi_evidence:uncertain]
    none: [ssi_denied:negated@later, dismissed:any@later, unlikely@phrase, unfounded_worry:any@here]
    cases:
      - {none: [deep_finding:any@here]}
      - {none: [deep_finding:negated@later, collection:negated@later]}
    examples:
      - {text: Wound infection is unlikely., expect: [ssi.negative]}
      - {text: Possible incisional infection. No abscess., expect: ["open_suspicion:uncertain"]}
      - {text: Possible wound infection., expect: ["open_suspicion:uncertain"]}

  # Depth
  organ_space_evidence:
    from: [ssi_evidence:possible]
    cases:
      - {any: [organ_infection:possible@note, leak:possible@note, organ_space_term@phrase]}
      - {any: [body_cavity@phrase], none: [wound:any@phrase, deep_tissue, superficial_tissue]}
      - {any: [body_cavity, surgical_bed:any, drain:any@phrase], none: [incision:any@phrase, wound:any@phrase, deep_tissue]}
      - any: [deep_infection:any@here, collection:any, site_culture:any@here]
        none: [incision:any@nearby, wound:any@nearby, deep_tissue@nearby, superficial_tissue@note, implant:any]
      - {any: [implant:any@phrase, specimen], all: [joint:any@note], none: [incision:any, wound:any]}
    examples:
      - {text: POD 8. Pelvic abscess., expect: [organ_space_evidence]}
      - {text: Organ/space surgical site infection., expect: [organ_space_evidence]}
  deep_evidence:
    from: [ssi_evidence:possible]
    any: [deep_tissue, implant:any@phrase]
    none: [superficial_tissue@phrase]
    examples:
      - {text: Pus beneath the fascia of the incision., expect: [deep_evidence]}
      - {text: "Wound infection, rectus sheath intact.", expect: []}
  infection_at_surgery:
    description: Infection seen during an operation.
    from: [abscess:possible, pus:possible, organ_infection:possible, ssi_stated:possible]
    cases:
      - {all: [operative_note:any@note]}
      - {all: [section.findings], none: [imaging@note]}
      - {all: [primary_infection@here], any: [operation:ever@note, postoperative:any@note]}
    examples: [{text: "Operative note. Findings: pus in the pelvis.", expect: [infection_at_surgery]}]
