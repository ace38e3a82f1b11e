# Part of ssi.yaml: what a note observes that only means something once the operation is known. A pelvic
# abscess is an SSI after a colectomy and none after a knee replacement, so these label no note.
conditions:
  from_a_drain_site: {all: [drain_exit:any@earlier], none: [incision:any@note, abscess:any@note]}
  in_the_chart_of_another_wound: {all: [form_row:any, other_wound@earlier]}
  allergy_and_doubt: {all: [other_cause@here, infection:uncertain@earlier]}
  pathology_report: {any: [note_type.pathology, pathology_wording@earlier, pathology_wording@nearby]}
  below_the_wound:
    any: [drain:any, collection:any, body_cavity:any, surgical_bed:any, joint_space:any, inner_space, specimen:any,
          abscess:any, drained:any@nearby]
  said_to_be_primary:
    description: What was seen "on admission" may have been seen on a readmission, so the operation's rule decides that.
    all: ["primary_infection:any@here with basis=stated"]
    none: [on_admission:any]
  infected_collection: {all: [infection:any@here], any: [collection:any@phrase, inner_space@phrase], none: [incision:any, wound:any]}
  drained_pus: {all: [pus:any@here, below_the_wound], none: [drain_exit:any]}
  collected_below_the_wound:
    any: [abscess:any@here, infected_collection, drained_pus]
    none: [incision:any@phrase, wound:any@phrase]
  in_a_named_space: {any: [body_cavity, surgical_bed:any, joint_space:any, inner_space]}
  said_to_follow_an_operation: {all: [follows_an_operation], none: [sequence:any@before]}
  on_a_later_scan:
    description: A discharge summary also retells the scan that led to the operation.
    all: [scan@before]
    none: [on_admission:any, in_theatre:any, primary_infection:any@here]
  seen_afresh:
    any: [note_type.imaging, imaging@note, on_a_later_scan, newly:any@before, drained:any, called_postoperative:any@phrase,
          said_to_follow_an_operation]
  another_source_nearby:
    any: [pneumonia:possible@nearby, urinary_infection:possible@nearby, other_source:possible@nearby, other_wound@nearby,
          other_infection:possible@nearby]
  another_source_in_the_note:
    description: The note names another infection, and nothing near these words is about a surgical site.
    any: [pneumonia:possible@note, urinary_infection:possible@note, other_infection:possible@note]
    none: [troubled_site:any@nearby, collection@nearby, abscess@nearby]

mentions:
  sore_place:
    description: Signs at a named part of the body. An infection in the next sentences is there too.
    internal: true
    from: [erythema, induration, warmth, pus]
    takes: [site, side]
    examples: [{text: The left breast is red., expect: [sore_place with site=breast]}]
  space_infection:
    description: An abscess, pus or an infected organ below the wound, wherever it is and whatever caused it.
    from: [abscess:possible, organ_infection:possible, pus:possible, infection:possible, sinus_to_implant:possible]
    none: [said_to_be_primary, about_something_else, unconfirmed_claim:any@here, pathology_report, stitch_abscess, superficial_tissue@phrase, fascia_intact, other_wound@nearby]
    takes: [site, side, organ_site, site from sore_place@nearby with site=breast|arm|knee|hip,
            side from sore_place@nearby with site=breast|knee|hip]
    with: {level: organ_space}
    cases:
      - name: an infected organ
        is: organ_infection
        examples: [{text: Bacterial meningitis., expect: [space_infection with site=meninges]}]
      - name: a sinus tract to the joint
        is: sinus_to_implant
        any: [joint:any, joint_space:any]
        examples: [{text: Sinus tract communicating with the joint., expect: [space_infection]}]
      - name: somewhere in the abdominal wall
        all: [abdominal_wall:any]
        any: [abscess:any@here, infected_collection]
        none: [deep_tissue, implant:any, in_a_named_space]
        with: {level: deep, basis: assumed}
        examples: [{text: Abdominal wall abscess., expect: [space_infection with level=deep and basis=assumed]}]
      - name: in the muscle, or around a mesh or metalwork
        any: [abscess:any@here, sinus_to_implant:any@here, pus:any@here, infected_collection]
        about: [sinus_to_implant:any, deep_tissue, abdominal_wall:any]
        rivals: [body_cavity, joint_space, inner_space]
        none: [body_cavity@phrase, joint_space@phrase]
        with: {level: deep}
        examples:
          - {text: Abscess in the rectus sheath., expect: [space_infection with level=deep]}
          - {text: Infected hematoma in the rectus sheath., expect: [space_infection with level=deep]}
      - name: in a cavity, a joint or the bed of the operation
        all: [collected_below_the_wound, in_a_named_space]
        examples:
          - {text: There is a 5 cm pelvic abscess., expect: [space_infection with site=abdomen and basis=none]}
          - {text: Infected perihepatic hematoma., expect: [space_infection]}
          - {text: The pelvic drain is purulent., expect: [space_infection]}
      - name: in a collection or a drain of no stated place
        all: [collected_below_the_wound]
        with: {basis: assumed}
        examples:
          - {text: The abscess was drained., expect: [space_infection with basis=assumed]}
          - {text: Appendectomy for an abscess., expect: []}
          - {text: Pus at the drain site., expect: []}
      - name: pus in a row of a drain's chart
        is: pus
        all: [form_row:any@nearby]
        none: [drain_exit:any@nearby]
        about: [drain:any]
        rivals: [incision:any, wound:any, line_infection:any, other_site:any]
        look_back: 8
        with: {basis: assumed}
        examples: [{text: "Blake Drain 1 placed today  Drainage Appearance  Purulent", expect: [space_infection]}]
  new_space_infection:
    description: The same, as a fresh finding and not the echo of an infection that led to the operation.
    from: [space_infection]
    all: [seen_afresh]
    none: [improving:any@phrase]
    examples:
      - {text: CT shows a new pelvic abscess., expect: [new_space_infection]}
      - {text: Day 3 of antibiotics for the abscess., expect: []}
  likely_space_infection:
    description: The same, as a clinician's working diagnosis and not as one of the things to look for.
    from: ["space_infection:uncertain"]
    all: [working_diagnosis:any@phrase]
    none: [abscess:negated@later, organ_infection:negated@later, collection:negated@later, section.indication]
    examples:
      - {text: Likely endometritis., expect: ["likely_space_infection:uncertain"]}
      - {text: Evaluate for abscess., expect: []}
  suspect_collection:
    description: A collection that looks infected on a scan, or gives cloudy fluid, or a leaking anastomosis.
    from: [collection, leak]
    is_not: in_general
    none: [other_site@phrase, superficial_tissue@phrase]
    takes: [site, side]
    with: {level: organ_space}
    cases:
      - name: a leak
        is: leak
        examples: [{text: Anastomotic leak., expect: [suspect_collection]}]
      - name: with an enhancing wall, gas or cloudy fluid
        any: [infected_look, turbid_fluid@nearby]
        none: [abscess:negated@nearby, abscess:negated@later, ssi_denied:negated@nearby, ssi_denied:negated@later,
               no_growth_reported:any@later]
        examples:
          - {text: Rim-enhancing collection in the left gutter., expect: [suspect_collection]}
          - {text: Simple fluid collection., expect: []}
  specimen_growth:
    description: An organism that grew from a wound, a collection, a joint or tissue, as a laboratory reports it.
    from: [organism]
    any: [note_type.microbiology, culture:any@note, growth, sample:any]
    none: [about_something_else, contaminant:any@note, screening:any@nearby, from_a_drain_site]
    takes: [organism from words of organism@here, site, side, level, site from specimen_label@earlier with site!=none,
            side from specimen_label@earlier with side!=none, level from specimen_label@earlier with level!=none]
    cases:
      - name: from deep fluid or tissue
        about: [deep_specimen:any]
        rivals: [wound_specimen:any, blood_culture:any, other_site:any, line_infection:any, other_wound:any]
        look_back: 10
        with: {shows: deep_culture}
        examples:
          - text: "Body Fluid Culture\nSpecimen: Knee, Left; Synovial fluid\nCulture: Moderate growth Staphylococcus aureus"
            expect: [specimen_growth with site=knee and side=left]
          - {text: "Urine Culture\nSpecimen: Urine\nCulture: Escherichia coli", expect: []}
      - name: drawn from a wound with a needle, and so no mere coloniser
        all: [needle_sample:any@earlier]
        about: [wound_specimen:any]
        rivals: [blood_culture:any, other_site:any, line_infection:any, other_wound:any, drain_exit:any]
        look_back: 10
        with: {shows: deep_culture}
        examples:
          - text: "Source: Aspirate, subcutaneous, incision\nCulture: Staphylococcus aureus"
            expect: [specimen_growth with shows=deep_culture]
      - name: from a wound
        about: [wound_specimen:any]
        rivals: [blood_culture:any, other_site:any, line_infection:any, other_wound:any, drain_exit:any]
        look_back: 10
        with: {shows: wound_culture}
        examples: [{text: Wound swab grew MRSA., expect: [specimen_growth]}]
  unplaced_infection:
    description: Pus or an infection that the note gives no place and no other source.
    from: [pus, infection]
    is_not: [ssi_diagnosis, infected_wound]
    none: [about_something_else, unconfirmed_claim:any@here, another_source_nearby, "primary_infection:any@nearby with basis=stated",
           in_the_chart_of_another_wound, healthy_site@nearby, stitch_abscess@nearby, drain_exit:any@nearby]
    takes: [site, side, site from dotted_location@earlier, side from dotted_location@earlier,
            site from sore_place@nearby with site=breast|arm|elsewhere]
    cases:
      - name: pus
        is: pus
        none: [item_of_a_list@here]
        with: {shows: pus}
        examples: [{text: Two spoons of pus came out., expect: [unplaced_infection]}]
      - name: the word alone
        examples: [{text: The photo looks infected., expect: [unplaced_infection]}]
    examples:
      - {text: She has a UTI. The infection is better., expect: []}
  wound_complaint:
    description: New pain, tenderness or swelling at a surgical wound.
    from: [tenderness, swelling, new_pain]
    about: [troubled_site:any]
    rivals: [another_infection]
    takes: [site, side]
    examples: [{text: New pain at the incision., expect: [wound_complaint]}]
  wound_reopened:
    description: A clinician opens or washes out the wound, for no bleeding and no seroma.
    from: [wound_opened, washout, closure_released]
    is_not: in_general
    none: [collection@nearby, stitch_abscess@nearby, other_wound@nearby, left_open:any]
    takes: [site, side]
    cases:
      - name: washed out in theatre
        is: washout
        any: [in_theatre:any@note, note_type.operative]
        none: [bedside:any, superficial_tissue@phrase, percutaneous:any@here]
        with: {level: deep}
        examples: [{text: Readmitted for washout., expect: [wound_reopened with level=deep]}]
      - name: a few staples taken out
        is: closure_released
        with: {basis: assumed}
        examples: [{text: Removed 4 staples., expect: [wound_reopened with basis=assumed]}]
      - name: opened at the bedside
        none: [operative_note:any@nearby, note_type.operative]
        about: [troubled_site:any, closure:any]
        look_back: 2
        examples: [{text: Surgeon opened the incision at the bedside., expect: [wound_reopened]}]
  treatment_started:
    description: An antibiotic is given, and no other infection explains it.
    from: [antibiotic, course_in_lay_words]
    is_not: in_general
    none: [another_source_nearby, another_source_in_the_note, operative_note:any@nearby, prophylaxis:any]
    cases:
      - name: a course is begun
        any: [started, course_length, course_in_lay_words]
        examples: [{text: Started cephalexin., expect: [treatment_started with shows=none]}]
      - name: it is named beside the trouble
        any: [any_infection:possible@nearby, turbid_fluid@nearby]
        with: {shows: ongoing}
        examples: [{text: Wound infected. On doxy., expect: [treatment_started with shows=ongoing]}]
    examples:
      - {text: Started nitrofurantoin and cephalexin for a UTI., expect: []}
  other_explanation:
    description: A clinician puts the trouble at the wound down to something else, and denies an infection.
    from: [other_cause, collection, stitch_abscess]
    is_not: bruising
    any: [ssi_denied:negated@note, dismissed:any@note, no_growth_reported:any@note, stitch_abscess@here,
          allergy_and_doubt]
    none: [ssi_stated@note]
    takes: [site, side]
    examples:
      - {text: Wound infection ruled out. Seroma., expect: [other_explanation]}
      - {text: Wound infection and a seroma., expect: []}
  harmless_growth:
    description: Someone judges that what grew is a contaminant or a coloniser.
    from: [contaminant]
    none: [screening:any, other_site:any@nearby, blood_culture:any@nearby, section.diagnosis]
    examples:
      - {text: This is a contaminant., expect: [harmless_growth]}
      - {text: One of two blood cultures is a contaminant., expect: []}
  competing_infection:
    description: Another infection, which would explain a fever, an antibiotic or a swab.
    from: [pneumonia, urinary_infection, other_infection, line_infection, other_wound]
    none: [general_opener:any@before, addressing:any]
    cases:
      - name: named as such
        is: [pneumonia, urinary_infection, other_infection]
        examples: [{text: Treated for pneumonia., expect: [competing_infection]}]
      - name: of a line or of another wound
        any: [infection, pus, cellulitis]
        examples:
          - {text: Infected heel ulcer., expect: [competing_infection]}
          - {text: Heel ulcer is dry., expect: []}
  stay_elsewhere:
    description: An admission or a visit that a note tells of afterwards. Its date is when the infection in that note showed.
    from: [admission, visit, parts_exchanged]
    none: [another_source_nearby]
    cases:
      - name: an admission
        is_not: visit
        any: [any_infection@note, organism@note]
        examples: [{text: Admitted 8 days ago. CT showed an abscess., expect: [stay_elsewhere]}]
      - name: a visit at which it was found
        all: [any_infection@nearby]
        any: [any_infection, community_carer]
        none: [healthy_site, ssi_denied:negated, present_time@before, this_visit@nearby]
        examples:
          - {text: Seen at a walk-in 8 days ago. They said the wound was infected., expect: [stay_elsewhere]}
          - {text: Seen by her GP 8 days ago. Today the wound is infected., expect: []}
          - {text: Seen 8 days ago and was well. CT shows an abscess., expect: []}
