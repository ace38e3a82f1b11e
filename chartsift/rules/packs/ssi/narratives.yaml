# Part of ssi.yaml: long narratives, such as a case report or a hospital course. One text tells of the illness,
# the operation and what followed, so most infections in it are no SSI. There a finding needs more proof than
# in a short note: someone names the SSI, or the story sets the finding at the site and after the operation.
note_types:
  narrative: [case report, narrative summary]

concepts:
  turn_for_the_worse:
    internal: true
    terms:
      - (developed|develops|complicated (by|with)|c/b|suffered|experienced|occurred|ensued|arose|emerged|worsened|worsening|deteriorated)
      - (re-admitted|re-admission|re-presented|returned (to|with)|presented|complained|complaining)
      - (leak|leakage|fistula|dehiscence|septic shock)
    unless:
      - (no|not|without|never) ..5 (developed|occurred|experienced|complained|leak|leakage|fistula|dehiscence|re-admission)
      - returned to (normal|work|baseline)
    examples:
      - {text: She deteriorated., expect: [turn_for_the_worse]}
      - {text: No complications occurred., expect: []}
  surgical_clock:
    description: Counts time from an operation, and not from an injury, an admission or a drug.
    internal: true
    terms: [$post_op, pod, pod(1|2|3|4|5|6|7|8|9)*, (after|following|post) (the|his|her|this|) (surgery|operation|procedure)]
    examples: [{text: On POD 4., expect: [surgical_clock]}]
  complicated_by:
    description: Introduces what went wrong after the event that was just named.
    internal: true
    terms: [complicated (by|with), c/b, complications (included|including)]
    examples: [{text: It was complicated by ileus., expect: [complicated_by]}]
  artificial_valve:
    internal: true
    terms:
      - (prosthetic|bioprosthetic|mechanical|biological|tissue|artificial) (aortic|mitral|tricuspid|pulmonary|heart|) (valve|valves)
      - (valve|aortic|mitral|root) (replacement|prosthesis)
      - (bioprosthesis|avr|mvr|tavr|tavi|bentall|annuloplasty)
    examples: [{text: She has a mechanical mitral valve., expect: [artificial_valve]}]
  valve_infection:
    internal: true
    terms: [endocarditis, pve, (root|annular|ring|peri-annular|peri-valvular|para-valvular|peri-aortic|aortic) $abscess]
    examples: [{text: An aortic root abscess., expect: [valve_infection]}]

conditions:
  in_a_narrative:
    description: A long text in the past tense, outside the parts of a note that record what was seen or concluded.
    any: [note_type.narrative, 8 of past_tense@note]
    none: [note_type.operative, section.wound, section.findings, section.procedure, section.diagnosis, section.assessment]
  surgery_in_the_story:
    any: [operation:ever@note, postoperative:any@note, incision:any@note, implant:any@note, artificial_valve@note, leak@note]
  first_infection_told: {none: [abscess:ever@earlier, organ_infection:ever@earlier, pus:ever@earlier]}
  while_operating: {any: [operation@before, washout@before, operative_note:any, seen_at_operation@before], none: [setback]}
  collection_after_surgery: {all: [collection, operation:ever@earlier]}
  wound_after_surgery: {all: [troubled_site:any, operation:ever@earlier]}
  another_illness_is_named: {any: [other_source@phrase, pneumonia@phrase]}
  not_the_first_illness_again:
    description: Once a story has told of an abscess or of pus, more pus is the same illness, unless something has happened since.
    any: [first_infection_told, infection:any@here, setback@nearby, timed_from_operation@nearby, complication]
  sign_of_a_setback: {all: [wound_sign:possible@here, setback@nearby]}
  unproven_in_a_narrative:
    description: Nobody names it as an SSI, and the story does not tie it to an operation.
    all: [in_a_narrative]
    none: [ssi_stated:any@here with shows=diagnosis, narrated_infection:any@here, sign_of_a_setback,
           site_infection:negated@here, wound_pus:negated@here]

mentions:
  timed_from_operation:
    description: Words that set their sentence after an operation.
    internal: true
    from: [postoperative, operation]
    cases:
      - name: a time that counts from surgery
        all: [surgical_clock@here]
        is: postoperative
        examples:
          - {text: She ate on POD 4., expect: [timed_from_operation]}
          - {text: She ate on day 4., expect: []}
      - name: after an operation that is named
        is: operation
        all: [sequence@before, sequence@phrase]
        examples: [{text: She ate well after her colectomy., expect: [timed_from_operation]}]
  setback:
    description: The patient gets worse after an operation, and no other illness is blamed.
    internal: true
    from: [turn_for_the_worse, fever, new_pain]
    none: [another_illness_is_named, improving@phrase]
    cases:
      - name: timed from the operation
        all: [timed_from_operation]
        examples:
          - {text: She had a fever on POD 4., expect: [setback]}
          - {text: She developed pneumonia on POD 4., expect: []}
      - name: some time later, with the operation just told
        all: [postoperative:any]
        about: [operation, timed_from_operation]
        look_back: 4
        examples: [{text: A colectomy was done. A week later she deteriorated., expect: [setback]}]
  valve_in_place:
    description: An artificial valve that was in place before the story's first infection.
    internal: true
    from: [artificial_valve:ever]
    all: [first_infection_told]
    none: [valve_infection:any@earlier]
    examples: [{text: She has had an AVR., expect: [valve_in_place]}]
  narrated_infection:
    description: An infection that a narrative sets at the site of an operation, or in its wake.
    internal: true
    from: [abscess:possible, organ_infection:possible, pus:possible, infection:possible, cellulitis:possible, organism]
    all: [surgery_in_the_story, in_a_narrative]
    none: [in_general:any@here, "primary_infection:any@here with basis=stated"]
    takes: [site, side, organ_site]
    with: {shows: abscess}
    cases:
      - name: at the wound, once the operation is over
        is: [pus, infection, cellulitis]
        all: [troubled_site:any@phrase, not_the_first_illness_again]
        any: [operation:ever@earlier, timed_from_operation@earlier, incision:any@phrase]
        none: [while_operating, unrelated:any@here]
        examples:
          - {text: A hernia was repaired. The wound gave pus., note_type: &story Case report, expect: [narrated_infection]}
          - {text: An abscess was excised. Pus lay in the wound., note_type: *story, expect: []}
          - {text: At laparotomy pus welled from the incision., note_type: *story, expect: []}
      - name: at an implant, once the operation is over
        is: [infection, abscess]
        all: [implant:any@phrase, not_the_first_illness_again]
        none: [while_operating, unrelated:any@here, another_illness_is_named]
        examples:
          - {text: An abscess lay against the mesh., note_type: *story, expect: [narrated_infection]}
          - {text: Debridement of the abscess preceded the graft., note_type: *story, expect: []}
      - name: the story's first abscess or pus, where an implant was just named
        is: [abscess, pus]
        all: [first_infection_told, operation:ever@earlier]
        none: [while_operating, unrelated:any@here]
        about: [implant:any]
        look_back: 1
        examples:
          - {text: A hip prosthesis was inserted. A scan showed an abscess., note_type: *story, expect: [narrated_infection]}
      - name: on a heart valve that had been replaced
        all: [valve_infection:any@here, valve_in_place:ever@earlier]
        none: [seen_at_operation@before]
        examples:
          - {text: He has a mechanical valve. Echo showed endocarditis., note_type: *story, expect: [narrated_infection]}
          - {text: Endocarditis led to an AVR. The endocarditis cleared., note_type: *story, expect: []}
      - name: what the operation, or the course after it, was complicated by
        is: [abscess, organ_infection, infection]
        all: [complicated_by@before]
        none: [pneumonia:any@here, urinary_infection:any@here, line_infection:any@here, other_infection:any@phrase]
        about: [operation:ever@before, timed_from_operation@before]
        examples:
          - {text: The fusion was complicated by an infection., note_type: *story, expect: [narrated_infection]}
          - {text: The fusion was complicated by a chest infection., note_type: *story, expect: []}
      - name: called postoperative
        is: infection
        all: [called_postoperative@phrase, first_infection_told]
        none: [unrelated:any@here]
        examples: [{text: He had a postoperative infection., note_type: *story, expect: [narrated_infection]}]
      - name: said to be a new complication
        is: [abscess, organ_infection]
        all: [setback, timed_from_operation, newly@before]
        examples:
          - {text: The abscess was resected. On POD 9 he developed peritonitis., note_type: *story, expect: [narrated_infection]}
      - name: the story's first infection, found after a setback
        is: [abscess, organ_infection, pus]
        all: [first_infection_told]
        any: [setback, setback@earlier]
        none: [seen_at_operation@before]
        about: [setback]
        look_back: 5
        examples:
          - {text: She had a fever on POD 6. A scan was done. It showed an abscess., note_type: *story, expect: [narrated_infection]}
          - {text: An abscess was resected. She had a fever on POD 6. The abscess was smaller., note_type: *story, expect: []}
      - name: the story's first infection, found in the days after the operation
        is: [abscess, organ_infection]
        all: [first_infection_told]
        any: [timed_from_operation, timed_from_operation@earlier]
        none: [seen_at_operation, unrelated:any@here]
        about: [timed_from_operation]
        look_back: 2
        examples:
          - {text: A scan was done on POD 9. It showed an abscess., note_type: *story, expect: [narrated_infection]}
          - {text: He went home on POD 9. Histology showed an abscess., note_type: *story, expect: []}
      - name: after a leak
        is: [abscess, organ_infection, pus]
        all: [leak@earlier]
        examples: [{text: There was an anastomotic leak. Peritonitis followed., note_type: *story, expect: [narrated_infection]}]
      - name: grown from the wound or a collection, once the operation is over
        is: organism
        all: [first_infection_told, culture_result]
        none: [unrelated:any@here, blood_culture:any, other_wound:ever@nearby]
        any: [collection_after_surgery, wound_after_surgery]
        examples:
          - {text: A hernia was repaired. A wound swab grew MRSA., note_type: *story, expect: [narrated_infection]}
