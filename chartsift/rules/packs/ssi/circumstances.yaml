# Part of ssi.yaml: what a note says around a finding. Is the wound a surgical one, is the infection about
# something else, and did it come before the operation or after it?
conditions:
  called_healthy:
    description: The words beside it say that it is healing, and the sentence names no sign of infection.
    all: [healing:ever@phrase]
    none: [pus, abscess, cellulitis, infection, erythema, induration, turbid_fluid]
  abscess_drained_with_no_operation:
    description: That leaves a wound, but not a surgical one.
    all: [abscess@earlier, washout:ever@note]
    none: [operation:ever@note, postoperative:any@note, incision:any@note]
  no_earlier_operation_named: {none: [reoperation@note]}
  never_operated:
    description: Weeks after an operation, "no prior surgery" only means none before that one.
    all: [first_operation:any@note]
    any: [no_earlier_operation_named, just_operated@note, primary_source@note]
  first_operation_for_it: {any: [no_operation_before_it, just_operated:any, source_disease:any@phrase]}
  no_operation_before_it: {none: [reoperation@before]}
  new_and_postoperative: {all: [new_event@before, postoperative:any]}
  follows_an_operation: {all: [sequence:any, operation:ever]}
  reported_finding: {all: [pus:any@here, about_this_patient:any]}
  another_wound_is_the_topic: {any: [other_wound:ever@nearby, other_wound:possible@earlier]}
  at_a_wound_far_from_it: {any: [incision:any, wound:any], none: [operative_note:any@nearby, section.findings, section.procedure]}
  told_as_past: {any: [past_tense, past_time, settled]}
  another_infection:
    any: [pneumonia:possible, urinary_infection:possible, line_infection:possible, other_infection:possible,
          other_wound:ever, stitch_abscess]
  surgical_place:
    any: [troubled_site:any, implant:any, surgical_bed:any, closure:any, body_cavity, drain:any@before, collection:any,
          deep_tissue:any, inner_space, joint_space, drained]
  any_infection:
    any: [infection, cellulitis, abscess, pus, organ_infection, ssi_diagnosis, ssi_abbreviation, infected_wound]
  about_something_else:
    description: Another infection, an old story, or a general remark.
    any: [unrelated:any@here, remote:any@here, in_general:any@here, earlier_episode:any@phrase]
  no_primary_infection_named: {none: [primary_infection:possible@earlier, primary_infection:possible@nearby, never_operated]}
  new_since_the_operation:
    any: [new_event:any@before, troubled_site:any, reoperation@before]
    none: [operative_note:any@note, just_operated:any@note]
  acquired:
    description: Neither the reason for the operation, nor about something else.
    any: [no_primary_infection_named, new_since_the_operation]
    none: [about_something_else, primary_infection:any@here]

mentions:
  pus_in_two_rows:
    description: A form that gives drainage the colour of pus in one row, and its consistency in another.
    internal: true
    from: [drainage_consistency]
    all: [drainage_colour@nearby]
    examples: [{text: "Drainage color: Yellow\nConsistency: Thick", expect: [pus_in_two_rows]}]

  # Which wound
  troubled_site:
    description: A surgical site that the sentence does not call healthy.
    internal: true
    from: [incision, wound]
    none: [called_healthy]
    cases:
      - name: an incision
        is: incision
        examples: [{text: The incision is sore., expect: [troubled_site]}]
      - name: the only kind of wound in the note
        none: [another_wound_is_the_topic, stitch_abscess, abscess_drained_with_no_operation]
        examples:
          - {text: The wound is sore., expect: [troubled_site]}
          - {text: Dog bite to the hand. The wound is sore., expect: []}
      - name: a wound named after the operation
        none: [other_wound:any@phrase]
        about: [incision:any, operation:any, closure:any]
        rivals: [other_wound:ever]
        look_back: 4
        examples: [{text: Old heel ulcer. Colectomy last week. The wound is sore., expect: [troubled_site]}]
  healthy_site:
    internal: true
    from: [incision, wound]
    all: [called_healthy]
    none: [other_wound:any@phrase]
    examples: [{text: The incision is healing well., expect: [healthy_site]}]

  # What else it may be about
  other_source:
    internal: true
    from: [urinary_infection:possible, line_infection:possible, other_infection:possible, source_disease:possible]
    none: [reason_for:any@before]
    examples: [{text: He also has a UTI., expect: [other_source]}]
  unrelated:
    description: A finding whose nearest subject is another infection, another wound or a stitch.
    internal: true
    from: [infection, cellulitis, abscess, pus, organism, organ_infection]
    is_not: ssi_diagnosis
    cases:
      - name: another infection is the subject
        is_not: organ_infection
        about: [another_infection]
        rivals: [surgical_place]
        look_back: 3
        examples: [{text: He has pneumonia. Incision clean. The infection is improving., expect: [unrelated]}]
      - name: it is in the airway, urine or stool
        is_not: organ_infection
        none: [incision:any@phrase]
        about: [other_site]
        rivals: [surgical_place]
        examples: [{text: Pus in the urine., expect: [unrelated]}]
      - name: it is in a wound that no surgeon made
        about: [other_wound:ever]
        rivals: [surgical_place]
        look_back: 2
        examples: [{text: Heel ulcer with osteomyelitis., expect: [unrelated]}]
      - name: pus from a stitch
        is: pus
        all: [stitch_abscess]
        none: [abscess, cellulitis]
        examples: [{text: Stitch abscess with the incision giving pus., expect: [unrelated]}]
      - name: the wound is said not to be the source
        is: not_the_source
        about: [incision:any, wound:any, implant:any]
        rivals: [other_site, contrast]
        examples: [{text: Incision not the source of infection., expect: ["unrelated:any"]}]
  remote:
    description: Part of a story from long ago, which the note then leaves behind.
    internal: true
    from: [any_infection]
    all: [told_as_past]
    any: [settled@later, present_time@later]
    about: [operation:historical, past_time]
    rivals: [postoperative@before, present_time@before]
    look_back: 2
    none: [present_time@before]
    examples:
      - {text: Colectomy in 2015. Recovery was slowed by a wound infection. It healed., expect: [remote]}
      - {text: Knee replaced in 2015. Prosthetic joint infection. Washout today., expect: []}
  in_general:
    description: Said of any patient, and not of this one.
    internal: true
    from: [any_infection, erythema, warmth, induration, turbid_fluid, odor, leak, antibiotic, washout]
    cases:
      - name: in counselling about an operation that is yet to come
        is: [any_infection]
        any: [counselling@nearby, before_the_operation@note]
        none: [reported_finding, present_time@before, new_event@before, reoperation@note, erythema@note, induration@note, washout@note,
               antibiotic@later]
        examples:
          - {text: Counselled about the implant. An infected implant has to come out., expect: [in_general]}
      - name: among risks, advice or teaching
        none: [about_this_patient:any]
        about: [general_opener:any]
        rivals: [about_this_patient:any, advice_recorded:any]
        look_back: 8
        examples:
          - {text: Consent obtained. The scar is discharging pus., expect: []}
          - {text: "Going home after surgery\nThe wound becomes red and pus drains from it.", expect: [in_general]}
          - {text: Leaflet given. Pus was expressed from the wound., expect: []}
          - {text: "Leaflet given.\nAssessment:\nWound infection.", expect: []}
      - name: in an item that nobody ticked
        all: [unticked_item:any@before]
        none: [ticked_item:any]
        examples: [{text: "[ ] Leakage - yellow/green (pus)", expect: ["in_general:any"]}]
      - name: in a sentence that advises or generalises
        any: [addressing:any, general_opener:any]
        none: [about_this_patient:any]
        examples:
          - {text: Fluid can collect and become an abscess., expect: [in_general]}
          - {text: "Your wound is infected, so I have sent antibiotics.", expect: []}
      - name: in a note that is all information for patients
        all: [note_type.information]
        none: [about_this_patient:any]
        about: [general_opener:any, addressing:any]
        look_back: 8
        examples:
          - text: Rest when you need to. The skin is red.
            note_type: Patient Information
            expect: [in_general]

  # Before the operation, or after it
  dated_operation:
    description: An operation that the note sets some time back.
    internal: true
    from: [operation:ever]
    all: [time_ago:any]
    examples: [{text: Colectomy ten days ago., expect: ["dated_operation:any"]}]
  primary_infection:
    description: An infection that, for all that this note tells, was there before the operation.
    from: [abscess:possible, organ_infection:possible, pus:possible, infection:possible, cellulitis:possible]
    is_not: [ssi_diagnosis, in_general]
    takes: [site]
    cases:
      # The sentence itself says that it led to the operation, or that a disease caused it.
      - name: the reason for a first operation
        with: {basis: stated}
        all: [operation:ever@before, first_operation_for_it]
        none: [washout:any@before, implant:any@phrase]
        about: [reason_for:any@before]
        rivals: [new_event:any@before, operation:ever@before, washout:any@before, contrast:any@before]
        examples:
          - {text: Hartmann procedure for an abscess., expect: [primary_infection with basis=stated]}
          - {text: Colectomy for cancer c/b abscess., expect: []}
      - name: it needed an operation
        with: {basis: stated}
        all: [needing_operation:any@phrase]
        none: [operation:ever@earlier, postoperative:any@earlier, postoperative:any]
        examples: [{text: Endocarditis requiring valve replacement., expect: [primary_infection with basis=stated]}]
      - name: found at the operation, or there on admission
        with: {basis: stated}
        none: [sequence:any@before]
        about: [primary_source:any]
        rivals: [new_event:any@before, postoperative:any@before]
        examples: [{text: Purulent peritonitis was found at laparotomy., expect: [primary_infection with basis=stated]}]
      - name: called the original infection
        with: {basis: stated}
        all: [primary_source:any@phrase]
        none: [new_event:any@before]
        examples: [{text: After surgery the diverticular abscess settled., expect: [primary_infection with basis=stated]}]
      - name: part of a disease that makes pus
        with: {basis: stated}
        all: [source_disease@before]
        none: [new_event:any@before, postoperative:any@before, sequence:any@before, incision:any]
        examples: [{text: Cholecystitis with an abscess., expect: [primary_infection with basis=stated]}]
      # The rest of the note implies it.
      - name: seen during a first operation
        all: [operative_note:any@note]
        none: [implant:any@phrase, reoperation:ever@note, ssi_diagnosis@note, at_a_wound_far_from_it]
        examples: [{text: Prepped and draped. There was pus in the pelvis., expect: [primary_infection]}]
      - name: the patient has never had an operation
        all: [never_operated]
        none: [incision:any, new_event:any@before, postoperative:any@before]
        examples: [{text: No prior surgery. There is a liver abscess., expect: [primary_infection]}]
      - name: too soon after the operation to be its result
        all: [just_operated:any@note]
        none: [new_event:any@before, incision:any, wound:any, leak@note, organ_infection:uncertain@here]
        examples: [{text: POD 1. Antibiotics for the abscess., expect: [primary_infection]}]
      - name: a disease that makes pus is named nearby
        all: [source_disease@nearby]
        none: [postoperative:any@note, new_event@note, sequence@note, implant:any]
        examples: [{text: Diverticulitis. There is an abscess., expect: [primary_infection]}]
      - name: brought to light by a first operation
        all: [seen_at_operation]
        none: [reoperation@earlier, implant:any@nearby, complication@earlier, ssi_diagnosis@note]
        examples: [{text: The mass was resected. Histology showed an abscess., expect: [primary_infection]}]
      - name: in the story of a first illness, which nothing sets after the operation
        all: [first_presentation@earlier]
        none: [reoperation@earlier, dated_operation:any@earlier, complication@before, follows_an_operation, postoperative:any,
               incision:any, wound:any, implant:any@nearby, surgical_bed:any]
        examples:
          - {text: She presented with pain. Laparotomy was performed. There was an abscess., expect: [primary_infection]}
          - {text: She presented with pain and had a colectomy. Course c/b abscess., expect: []}
      - name: the operation comes later in the story
        any: [operation@later, washout@later]
        none: [operation:any@earlier, postoperative:any@earlier, sequence:any, postoperative:any, incision:any@earlier,
               incision:any, wound:any, implant:any, surgical_bed:any]
        examples: [{text: She had a liver abscess. Hepatectomy was done., expect: [primary_infection]}]
  after_operation:
    description: A finding that the note places after an operation.
    internal: true
    from: [infection:actual, cellulitis:actual, abscess:actual, pus:actual, organ_infection:actual, organism:possible]
    cases:
      - name: days after an operation
        any: [reoperation@earlier]
        none: [just_operated:any@note]
        examples: [{text: POD 6. CT shows an abscess., expect: [after_operation]}]
      - name: later in a postoperative story
        all: [postoperative:any@note]
        any: [operation@earlier, sequence:any, implant@nearby]
        about: [operation, implant]
        look_back: 6
        examples:
          - {text: She had a colectomy last week. CT shows a pelvic abscess., expect: [after_operation]}
          - {text: CT shows a pelvic abscess. She will have a colectomy., expect: []}
      - name: a new event soon after the operation is named
        all: [operation@earlier, new_event:any]
        about: [operation]
        look_back: 5
        examples: [{text: A colectomy was done. She developed an abscess., expect: [after_operation]}]
      - name: named in the sentences that follow the operation
        all: [operation@earlier]
        none: [operation@sentence, other_wound@note]
        about: [operation]
        look_back: 4
        examples: [{text: A colectomy was done. There is an abscess., expect: [after_operation]}]
      - name: a new event at an implant
        all: [implant:any, new_event:any]
        examples: [{text: The mesh became infected., expect: [after_operation]}]
      - name: at the implant of an old operation
        is: organ_infection
        all: [operation:historical, implant:any@nearby]
        none: [primary_source@note]
        examples: [{text: History of valve replacement but with endocarditis., expect: [after_operation]}]
      - name: said to follow an operation
        all: [sequence:any]
        any: [operation:ever, new_and_postoperative]
        examples: [{text: Abscess after colectomy., expect: [after_operation]}]
      - name: called postoperative
        any: [postoperative:any@phrase]
        none: [other_wound@note, just_operated:any]
        examples: [{text: Postoperative infection., expect: [after_operation]}]
