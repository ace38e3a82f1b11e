# Part of ssi.yaml: what a note observes that would show an SSI by itself. These label the note, and the
# episode rule reads them for the operation.
conditions:
  names_a_wound: {any: [incision:any, wound:any]}
  no_other_wound: {none: [another_wound_is_the_topic, never_operated]}
  nothing_but_the_name:
    description: It may be a code, a topic or a heading. A diagnosis comes with a sign, a treatment or a verb.
    none: [about_this_patient:any@nearby, new_event:any, sequence:any, superficial_tissue, deep_tissue, organ_space_term,
           section.diagnosis, section.assessment, section.course, section.indication, section.present_illness,
           antibiotic@note, pus@note, erythema@note, wound_opened@note, washout@note, organism@note]
  # Depth
  an_organ_is_infected_or_leaks: {any: [organ_infection:possible@note, leak:possible@note]}
  called_organ_or_space: {any: [organ_infection:any@here, organ_space_term@here]}
  at_a_joint_or_graft: {all: [organ_space_term@phrase], none: [wound:any@phrase, superficial_tissue, incision_itself]}
  incision_itself: {all: [incision:any@phrase], none: [ssi_diagnosis:any@here]}
  named_with_a_cavity: {all: [body_cavity@phrase], none: [wound:any@phrase, deep_tissue, superficial_tissue]}
  in_a_cavity_or_drain:
    any: [body_cavity, surgical_bed:any, inner_space, drain:any@phrase]
    none: [incision:any@phrase, wound:any@phrase, deep_tissue, mesh_alone]
  mesh_alone: {all: [abdominal_wall:any], none: [body_cavity]}
  a_collection_away_from_the_wound:
    any: [deep_infection:any@here, collection:any, site_culture:any@here]
    none: [incision:any@nearby, wound:any@nearby, deep_tissue@nearby, superficial_tissue@note, implant:any]
  inside_a_joint: {any: [implant:any@phrase, specimen], all: [joint:any@note], none: [names_a_wound]}
  in_an_organ_or_space:
    any: [called_organ_or_space, at_a_joint_or_graft, named_with_a_cavity, in_a_cavity_or_drain,
          a_collection_away_from_the_wound, inside_a_joint]
    none: [superficial_tissue@phrase]
  in_fascia_muscle_or_implant: {any: [deep_tissue, implant:any@phrase], none: [superficial_tissue@phrase]}
  # Suspicion
  unfounded_worry:
    description: A patient's own worry, in a note with no sign to support it.
    all: [own_worry@before]
    none: [wound_sign:possible@note, erythema@note, pus:possible@note, fever@note, drainage@note, swelling@note]
  collection_looked_for_and_absent:
    all: [abscess_or_organ_here]
    any: [abscess:negated@later, organ_infection:negated@later, collection:negated@later]
  abscess_or_organ_here: {any: [abscess:any@here, organ_infection:any@here]}
  culture_result: {any: [culture:any@nearby, growth]}

mentions:
  ssi_stated:
    description: Someone names a surgical site infection.
    from: [ssi_diagnosis, ssi_abbreviation, infected_wound]
    is_not: [remote, in_general]
    none: [earlier_episode:any@phrase]
    takes: [site, side, organ_site]
    with: {shows: diagnosis}
    cases:
      - name: only the name, with nothing about this patient around it
        all: [nothing_but_the_name]
        any: [ssi_diagnosis:any@here, no_other_wound]
        none: [other_ssi@nearby]
        is_not: primary_infection
        with: {shows: name}
        examples: [{text: "Codes: V1 pain V2 wound infection", expect: [ssi_stated with shows=name]}]
      - name: a diagnosis of SSI
        is: ssi_diagnosis
        examples: [{text: Superficial SSI., expect: [ssi_stated]}]
      - name: SSI, far from insulin and benefits
        is: ssi_abbreviation
        none: [other_ssi@nearby]
        examples:
          - {text: Treating an SSI., expect: [ssi_stated]}
          - {text: Continue Lantus and SSI., expect: []}
      - name: SSI, in a note on a troubled wound
        is: ssi_abbreviation
        any: [wound_sign@note, antibiotic@note, pus@note, wound_opened@note]
        none: [other_ssi]
        examples: [{text: Glucose is high. Cephalexin for SSI., expect: [ssi_stated]}]
      - name: infection of a surgical wound
        is: infected_wound
        all: [troubled_site:any@here]
        is_not: primary_infection
        examples:
          - {text: She has developed a wound infection., expect: [ssi_stated]}
          - {text: Cat bite with wound infection., expect: []}
      - name: infection of the only wound in the note
        is: infected_wound
        all: [no_other_wound]
        examples: [{text: Stitch abscess and now a wound infection., expect: [ssi_stated]}]
  site_infection:
    description: Infection, cellulitis or an abscess at a site that an operation made.
    from: [infection:actual, cellulitis:actual, abscess:actual]
    all: [acquired]
    takes: [site, side, organ_site]
    with: {shows: infection}
    cases:
      - name: at the incision, implant or surgical bed
        any: [troubled_site:any, implant:any@phrase, closure:any@phrase, surgical_bed:any]
        examples:
          - {text: The incision has become infected., expect: [site_infection]}
          - {text: Cellulitis of the shin around a venous ulcer. Neck incision healed., expect: []}
      - name: under the heading for the wound
        all: [section.wound]
        none: [pneumonia@note, other_source@note]
        examples: [{text: "Incision: Sore. Tense. Warm. Looks infected.", expect: [site_infection]}]
      - name: in a collection or deep tissue after an operation
        is: after_operation
        any: [collection:any@phrase, deep_tissue:any@phrase, body_cavity:any@phrase]
        with: {shows: abscess}
        examples: [{text: POD 9. Infected hematoma., expect: [site_infection]}]
      - name: the wound was just named, and nothing else is infected
        none: [pneumonia@note, other_wound@note, other_source@note]
        about: [troubled_site:any, implant:any, surgical_bed:any]
        rivals: [healthy_site:any]
        look_back: 2
        examples: [{text: The incision is sore. It looks infected., expect: [site_infection]}]
      - name: called postoperative
        is: after_operation
        all: [postoperative:any@phrase]
        none: [pneumonia, other_source, other_site]
        with: {shows: unplaced}
        examples: [{text: Postoperative infection., expect: [site_infection]}]
      - name: after an operation, with nothing else to explain it
        is: after_operation
        none: [pneumonia@note, other_wound@note, other_source@note, healthy_site@note, primary_infection:possible@note]
        about: [reoperation, postoperative:any, operation]
        look_back: 5
        with: {shows: unplaced}
        examples: [{text: POD 9. She has an infection., expect: [site_infection]}]
  wound_pus:
    description: Pus from a surgical wound, or from a drain or collection after an operation.
    from: [pus:actual, pus_in_two_rows]
    all: [acquired]
    takes: [site, side, site from dotted_location@earlier, side from dotted_location@earlier]
    with: {shows: pus}
    cases:
      - name: pus at the incision
        any: [incision:any, troubled_site:any, closure:any, implant:any, section.wound]
        examples:
          - {text: Pus from the incision., expect: [wound_pus]}
          - {text: No pus at the incision., expect: []}
          - {text: "Midline incision:\n- edges apart\n- thick green drainage", expect: [wound_pus]}
      - name: pus just after the wound is described
        about: [troubled_site:any, closure:any]
        rivals: [healthy_site:any]
        look_back: 3
        examples: [{text: The incision is sore. Pus came out., expect: [wound_pus]}]
      - name: in a row of the wound's chart
        any: [form_row:any@nearby, pus_in_two_rows@here]
        about: [troubled_site:any, healthy_site:any]
        rivals: [drain:any, line_infection:any, other_wound:any, other_site:any]
        look_back: 12
        examples:
          - {text: "WOUND CHART\nAge: 2 days.\nEdges: apart.\nSize: 4.\nLevel: high.\n\nExudate type: Purulent", expect: [wound_pus]}
      - name: pus from a drain or collection after an operation
        is: after_operation
        any: [drain:any, collection:any@nearby, body_cavity:any, specimen:any, surgical_bed:any]
        with: {shows: abscess}
        examples: [{text: POD 9. The drain is purulent., expect: [wound_pus]}]
      - name: pus after an operation, with nothing else to explain it
        is: after_operation
        none: [healthy_site@note, other_wound@note, other_source@nearby]
        with: {shows: unplaced}
        examples:
          - {text: POD 9. Pus was expressed., expect: [wound_pus]}
          - {text: POD 3. Incision dry. Purulent sputum., expect: []}
  deep_infection:
    description: An abscess or an organ infection that follows an operation, in one sentence or several.
    from: [abscess:actual, organ_infection:actual]
    is: after_operation
    all: [acquired]
    takes: [site, side, organ_site]
    with: {shows: abscess}
    examples:
      - {text: She had a colectomy last week. CT shows a pelvic abscess., expect: [deep_infection]}
      - {text: Appendectomy for perforated appendicitis with abscess. Antibiotics continue for the abscess., expect: []}
  site_culture:
    description: An organism from a wound, a collection, a joint or an implant after an operation.
    from: [organism:possible]
    all: [acquired, culture_result]
    any: [after_operation:any@here, incision:any@nearby, implant:any@nearby, reoperation@note]
    about: [troubled_site:any, collection:any, specimen:any, pus, implant:any, drain:any, turbid_fluid]
    rivals: [healthy_site:any, blood_culture:any]
    look_back: 1
    takes: [site, side]
    with: {shows: culture}
    examples: [{text: POD 9. Wound culture grew MRSA., expect: [site_culture]}]
  wound_sign:
    description: Redness, heat, hardness, cloudy fluid or a smell at a surgical wound.
    from: [erythema:possible, induration:possible, turbid_fluid:possible, warmth:possible, odor:possible]
    is_not: in_general
    none: [other_site@phrase]
    takes: [site, side]
    cases:
      - name: at the wound last named
        about: [troubled_site:any, closure:any, implant:any]
        rivals: [another_infection]
        look_back: 1
        examples: [{text: The incision is red., expect: [wound_sign]}]
      - name: under the heading for the wound
        all: [section.wound]
        examples: [{text: "Incision: Sore. Tense. Swollen. Red.", expect: [wound_sign]}]
      - name: where the staples or stitches then come out to open it
        all: [wound_opened@later, closure:any@later]
        none: [another_infection]
      - name: where someone opened the skin for it
        all: [wound_opened@nearby]
        none: [another_infection]
        examples: [{text: Lateral end red so I opened 2 cm., expect: [wound_sign]}]
  treated_sign:
    description: Signs at the wound, for which it was opened or antibiotics were started.
    from: wound_sign
    none: [other_cause@note, stitch_abscess@note, operative_note:any@note, ssi_denied:negated@later, unproven_in_a_narrative]
    cases:
      - name: treated with antibiotics
        all: [antibiotic@later, started@note]
        none: [pneumonia@later, other_source@later, primary_infection@note]
        examples:
          - {text: The incision is red and indurated. Started cephalexin., expect: [treated_sign]}
          - {text: The incision is a little red. Started ceftriaxone for pneumonia., expect: []}
      - name: opened for them
        any: [wound_opened@later, washout@later]
        none: [collection@note]
        examples: [{text: The incision is red and tender. Opened at the bedside., expect: [treated_sign]}]
  ssi_evidence:
    description: Whatever would show an SSI by itself, with its flags and, if the note tells it, its level.
    from: [ssi_stated, site_infection, wound_pus, deep_infection, site_culture, narrated_infection]
    none: [unproven_in_a_narrative]
    cases:
      - name: in an organ or space
        all: [in_an_organ_or_space]
        with: {level: organ_space}
        examples: [{text: POD 8. Pelvic abscess., expect: [ssi_evidence with level=organ_space]}]
      - name: in fascia, muscle or an implant
        all: [in_fascia_muscle_or_implant]
        with: {level: deep}
        examples: [{text: Pus beneath the fascia of the incision., expect: [ssi_evidence with level=deep]}]
      - name: in the skin or just under it
        any: [superficial_tissue@nearby, fascia_intact@nearby]
        with: {level: superficial}
        examples: [{text: Wound infection. Fascia intact., expect: [ssi_evidence with level=superficial]}]
      - name: at no stated depth
        examples:
          - {text: Wound infection., expect: [ssi_evidence with level=none]}
          - {text: No wound infection., expect: ["ssi_evidence:negated"]}
  ssi_denied:
    description: Someone says that there is no infection, and does not mean another one.
    from: [ssi_stated:negated, infection:negated, cellulitis:negated]
    is_not: [unrelated, deep_qualifier, organ_infection]
    examples: [{text: Wound infection was ruled out., expect: ["ssi_denied:negated"]}]
  open_suspicion:
    description: A suspected SSI that the rest of the note does not dismiss.
    from: [ssi_evidence:uncertain]
    none: [ssi_denied:negated@later, dismissed:any@later, unlikely@phrase, unfounded_worry, collection_looked_for_and_absent]
    examples:
      - {text: Wound infection is unlikely., expect: [ssi.negative]}
      - {text: Possible incisional infection. No abscess., expect: ["open_suspicion:uncertain"]}
      - {text: She is worried the wound might be infected. No redness., expect: [ssi.negative]}
  organ_space_evidence:
    from: [ssi_evidence:possible]
    any: [in_an_organ_or_space, an_organ_is_infected_or_leaks]
    examples:
      - {text: POD 8. Pelvic abscess., expect: [organ_space_evidence]}
      - {text: Organ/space surgical site infection., expect: [organ_space_evidence]}
  deep_evidence:
    from: [ssi_evidence:possible]
    all: [in_fascia_muscle_or_implant]
    examples:
      - {text: Pus beneath the fascia of the incision., expect: [deep_evidence]}
      - {text: "Wound infection, rectus sheath intact.", expect: []}
  infection_at_surgery:
    description: Infection seen during an operation.
    from: [abscess:possible, pus:possible, organ_infection:possible, ssi_stated:possible]
    takes: [site, side]
    cases:
      - name: in an operative note
        any: [operative_note:any@note, note_type.operative]
        examples: [{text: "Operative note. Findings: pus in the pelvis.", expect: [infection_at_surgery]}]
      - name: among the findings
        all: [section.findings]
        none: [imaging@note, note_type.imaging]
        examples: [{text: "Findings: pus in the pelvis.", expect: [infection_at_surgery]}]
      - name: told later as the reason for it
        all: [primary_infection@here]
        any: [operation:ever@note, postoperative:any@note]
        examples: [{text: Appendectomy for an abscess., expect: [infection_at_surgery]}]
