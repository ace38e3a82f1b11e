# Part of ssi.yaml: the verdict for each operation, from all the patient's notes and any tables of events.
# docs/operations.md explains it with worked timelines.
lists:
  never_from_surgery:
    - (blastomyces|histoplasma|coccidioides|paracoccidioides|cryptococcus|pneumocystis|anaplasma|ehrlichia|borrelia|rickettsia)

conditions:
  treated: {any: [antibiotics_started, "new_antibiotic_course >= 3"]}
  treated_without_admission: {any: [treated, on_antibiotics, community_care], none: [readmission]}
  never_readmitted:
    description: The table of encounters has the stay for the operation, and shows no return, no scan and no further operation.
    all: [own_stay]
    none: [readmission, late_scan, reoperation_at_site]
  swab_may_be_from_elsewhere: {all: [another_infection_named], none: [wound_culture with site!=none]}
  growth_written_off: {all: [called_a_contaminant], none: [treated]}
  flagged: {any: [this_operation with label=positive|probable]}
  seen: {any: [diagnosis, infection_at_site, pus_from_incision, early_infection, abscess_or_organ, new_abscess_or_organ,
               note_verdict, suspicion, suspected_below]}
  grown: {any: [deep_culture, deep_growth]}
  grown_in_a_space: {all: [grown with level=organ_space], none: [layer_spared with level=deep]}
  draining_at_the_surface:
    any: [pus_from_incision with level=none, signs_acted_on]
    none: [readmission, late_scan, new_abscess_or_organ, collection_or_leak]

episodes:
  ssi:
    window: {from: 0d, through: 30d}
    no_record: unknown
    treatments: [wash-out, debridement, i&d, (incision|irrigation) (and|&) (drainage|debridement), dair, $abscess, $infected]
    same_infection: 14d
    copied_within: 180d
    copied_across: 14d
    too_soon: 1d
    treatment_lag: 7d
    still_named: 4d

    findings:
      # What shows an infection. Each belongs to one operation.
      diagnosis:
        from: [ssi_evidence with shows=diagnosis and wording=specific|bare|none,
               ssi_evidence with shows=name and wording=specific, ssi_evidence with shows=name and wording=bare and opens_note=true]
        after: 3d
        dismissed_by: [explained_otherwise]
        dismissed_within: 3d
      named_in_passing:
        description: The bare name of an SSI far down a note is more often a code or a topic than a diagnosis.
        role: support
        from: [ssi_evidence with shows=name and wording=bare and opens_note=false,
               ssi_evidence with shows=name|diagnosis|infection|none and wording=plain,
               ssi_evidence with shows=name|diagnosis|infection|pus|none and wording=doubtful, space_infection with wording=doubtful,
               unplaced_infection with shows=pus and wording=doubtful]
        after: 3d
        dismissed_by: [explained_otherwise]
        dismissed_within: 3d
      infection_at_site:
        from: [ssi_evidence with shows=infection|none and wording!=plain|doubtful]
        after: 3d
        dismissed_by: [explained_otherwise]
        dismissed_within: 3d
      pus_from_incision:
        from: [ssi_evidence with shows=pus and wording!=doubtful]
        after: 3d
        dismissed_by: [explained_otherwise]
        dismissed_within: 2d
      signs_acted_on: {from: [treated_sign], after: 3d, dismissed_by: [explained_otherwise], dismissed_within: 3d}
      abscess_or_organ: {from: [space_infection with wording!=doubtful], after: 3d}
      new_abscess_or_organ: {from: [new_space_infection with wording!=doubtful], after: 4d}
      deep_growth:
        from: [specimen_growth with shows=deep_culture]
        after: 5d
        filled_in: true
      deep_culture:
        from: [cultures.abscess, cultures.tissue, cultures.fluid]
        after: 3d
        unless: [bile, amniotic, placenta, (drain|exit|tube|stab) site, drain (tip|bag), skin flora, contaminant*, $never_from_surgery]
      early_infection:
        description: So soon after an operation, most such words are about its risks or its reason.
        role: support
        from: [ssi_evidence with shows=diagnosis|infection|pus|none, ssi_evidence with shows=name and opens_note=true]
        window: {from: 0d, through: 2d}
      note_verdict:
        description: A label that a site's own case gave a note.
        from: [ssi.positive]
      suspicion:
        from: ["open_suspicion:uncertain", ssi.probable]
        heralds: 5d
        dismissed_by: [infection_denied, explained_otherwise]
        dismissed_within: 7d
      suspected_below:
        role: support
        from: ["likely_space_infection:uncertain"]
        after: 3d
        dismissed_by: [infection_denied, explained_otherwise]
        dismissed_within: 3d
      # What goes with an infection, but shows none by itself.
      unplaced: {role: support, after: 3d,
                 from: [unplaced_infection with wording!=doubtful, ssi_evidence with shows=unplaced and wording!=doubtful],
                 dismissed_by: [explained_otherwise], dismissed_within: 3d}
      local_sign: {role: support, from: [wound_sign], after: 2d, dismissed_by: [explained_otherwise]}
      local_pain: {role: support, from: [wound_complaint], after: 3d}
      opened: {role: support, from: [wound_reopened], after: 3d}
      collection_or_leak: {role: support, from: [suspect_collection], after: 3d}
      wound_culture:
        role: support
        from: [cultures.wound, specimen_growth with shows=wound_culture]
        filled_in: true
        after: 5d
        unless: [(drain|exit|tube|stab) site, skin flora, contaminant*, coloni*, commensal*, $never_from_surgery]
      layer_reached: {role: support, from: [layer_involved with wording!=doubtful], after: 3d}
      coded_infection: {role: support, from: [diagnoses.surgical_infection], after: 3d}
      # The rest of the patient's course.
      infection_before:
        role: background
        from: [space_infection with wording!=doubtful, primary_infection with wording=specific|bare, infection_at_surgery]
        window: {from: -14d, through: 1d}
      found_at_operation: {role: background, from: [infection_at_surgery], window: {from: 0d, through: 1d}}
      infection_denied: {role: background, from: ["ssi_denied:negated", "abscess:negated", "antibiotic:negated", no_treatment_needed]}
      another_infection_named: {role: background, from: [competing_infection], after: 1d}
      explained_otherwise: {role: background, from: [other_explanation]}
      called_a_contaminant: {role: background, from: [harmless_growth], after: 3d}
      other_cause_named: {role: background, from: [other_cause], after: 2d}
      note_retracted: {role: background, from: ["retraction:any"], retracts: 3d}
      antibiotics_started: {role: background, from: [treatment_started with shows=none], after: 3d, bears_out: true}
      on_antibiotics: {role: background, from: [treatment_started with shows=ongoing and wording!=doubtful], after: 3d}
      community_care: {role: background, from: [cared_for_outside_hospital], window: {from: 3d, through: 30d}}
      earlier_stay: {role: background, from: [stay_elsewhere], after: 5d, dates_its_note: true}
      layer_spared: {role: background, from: ["layer_intact:any"], after: 3d}
      own_stay: {role: background, from: [encounters], window: {from: -1d, through: 0d}}
      new_antibiotic_course: {role: background, from: [drugs], measure: course, after: 3d, bears_out: true,
                              unless: [$urinary_antibiotic_names, $bowel_antibiotic_names]}
      readmission: {role: background, from: [encounters.inpatient], after: 2d}
      late_scan: {role: background, from: [imaging.ct, imaging.mri, imaging.intervention], after: 4d}
      reoperation_at_site: {role: background, from: [operations], after: 3d}

    cases:
      - name: diagnosed by a clinician
        label: positive
        any: [diagnosis, infection_at_site, note_verdict]
        examples:
          - {notes: [{day: 9, text: Wound infection.}], expect: [positive]}
          - notes: [{day: 9, text: Wound infection.}, {day: 10, text: "Seroma, not infected."}]
            expect: [negative]
      - name: named in passing, and borne out by the chart
        label: positive
        within: 4d
        independent: true
        all: [named_in_passing]
        any: [treated, on_antibiotics, local_sign, opened with basis=none, wound_culture, layer_reached, collection_or_leak]
        none: [another_infection_named]
        examples:
          - notes: [{day: 9, text: &codes "Chart for the ward round. Mobility with a frame, diet as usual, bowels open. Item 2 wound infection"}]
            expect: [negative]
          - {notes: [{day: 9, text: *codes}, {day: 10, text: Started cephalexin.}], expect: [positive]}
      - name: pus from the incision
        label: positive
        any: [pus_from_incision]
        examples:
          - {notes: [{day: 9, text: Pus from the incision.}], expect: [positive, depth.superficial]}
          - operations: [{day: 0, procedure: left knee replacement}, {day: 10, procedure: right knee replacement}]
            notes: [{day: 18, text: Pus from the left knee incision.}]
            expect: [positive, negative]
      - name: an infection in the first two days, treated or not followed up
        label: positive
        within: 2d
        all: [early_infection]
        any: [early_infection with followed_up=false, antibiotics_started, opened]
        none: [infection_before]
        examples:
          - {notes: [{day: 2, text: Wound infection.}], expect: [positive]}
          - {notes: [{day: 1, text: Wound infection.}, {day: 14, text: Well.}], expect: [negative]}
      - name: signs at the wound, which was opened or treated for them
        label: positive
        any: [signs_acted_on]
        examples: [{notes: [{day: 9, text: The incision is red and hot. Opened at the bedside.}], expect: [positive]}]
      - name: wound opened for pain or redness, and treated
        label: positive
        within: 3d
        all: [opened, treated]
        any: [local_sign, local_pain]
        examples:
          - notes: [{day: 9, text: New pain at the incision. Surgeon opened the incision. Started cephalexin.}]
            expect: [positive]
      - name: abscess or infection of an organ or space
        label: positive
        all: [abscess_or_organ]
        none: [infection_before]
        examples:
          - {procedure: craniotomy, notes: [{day: 12, text: Bacterial meningitis.}], expect: [positive, depth.organ_space]}
          - {procedure: knee replacement, notes: [{day: 12, text: Pelvic abscess.}], expect: [negative]}
      - name: a new abscess, whatever was found at the operation
        label: positive
        any: [new_abscess_or_organ]
        examples:
          - notes: [{day: 0, text: "Operative note. Pus in the pelvis."}, {day: 9, text: CT shows a pelvic abscess.}]
            expect: [positive, patos.true]
          - notes: [{day: 0, text: "Operative note. Pus in the pelvis."}, {day: 4, text: Antibiotics for the abscess.}]
            expect: [negative]
      - name: an organism from deep fluid or tissue
        label: positive
        any: [deep_culture, deep_growth]
        none: [growth_written_off]
        examples:
          - notes: [{day: 11, text: The growth is a contaminant.}]
            events: [{day: 9, concept: cultures.fluid, text: Aspirate}]
            expect: [negative]
          - {procedure: colectomy, events: [{day: 9, concept: cultures.fluid, text: Peritoneal fluid}], expect: [positive]}
          - {procedure: colectomy, events: [{day: 9, concept: cultures.fluid, text: Knee fluid}], expect: [negative]}
          - {procedure: colectomy, events: [{day: 9, concept: cultures.abscess, text: Perianal abscess}], expect: [negative]}
      - name: an organism from the wound, with signs or treatment
        label: positive
        within: 7d
        all: [wound_culture]
        any: [treated, opened]
        none: [swab_may_be_from_elsewhere]
        examples:
          - events: [{day: 9, concept: cultures.wound, text: Wound}, {day: 10, concept: drugs.penicillins, days: 7}]
            expect: [positive]
          - {events: [{day: 9, concept: cultures.wound, text: Wound}], expect: [negative]}
      - name: wound opened within a day of redness or heat
        label: probable
        within: 1d
        all: [opened with level=none and basis=none, local_sign]
        none: [explained_otherwise, infection_denied, infection_before]
        examples: [{notes: [{day: 8, text: The incision is hot.}, {day: 9, text: I opened the incision.}], expect: [probable]}]
      - name: a leak or an infected-looking collection, treated
        label: probable
        within: 7d
        all: [collection_or_leak]
        any: [treated, on_antibiotics, reoperation_at_site]
        examples:
          - notes: [{day: 8, text: Rim-enhancing collection.}, {day: 9, text: Started meropenem.}]
            expect: [probable]
      - name: pus that no note places, and nothing else explains
        label: probable
        within: 4d
        all: [unplaced with shows=pus]
        none: [another_infection_named, infection_before]
        examples: [{notes: [{day: 9, text: Two spoons of pus came out.}], expect: [probable]}]
      - name: an infection that no note places, treated at a troubled wound
        label: probable
        within: 4d
        all: [unplaced, treated]
        any: [local_sign, local_pain, opened]
        none: [another_infection_named]
        examples:
          - notes: [{day: 8, text: New pain at the incision.}, {day: 9, text: It looks infected. Started cephalexin.}]
            expect: [probable]
      - name: an infection that no note places, and a new course that nothing else explains
        label: probable
        within: 2d
        all: [unplaced, "new_antibiotic_course >= 5"]
        none: [another_infection_named, infection_before, explained_otherwise, other_cause_named]
        examples:
          - notes: [{day: 9, text: Photo reviewed. It looks infected.}]
            events: [{day: 9, concept: drugs.penicillins, days: 7}]
            expect: [probable]
      - name: an infection in a named layer, treated or opened
        label: probable
        within: 4d
        all: [unplaced, layer_reached]
        any: [treated, on_antibiotics, opened, local_pain, reoperation_at_site, collection_or_leak]
        none: [infection_before]
        examples:
          - notes: [{day: 8, text: Sheath necrotic and infected. Wound very tender.}]
            expect: [probable, depth.deep]
      - name: a likely abscess or infected organ, treated
        label: probable
        within: 2d
        all: [suspected_below, treated]
        none: [another_infection_named, infection_before, explained_otherwise]
        examples:
          - {procedure: CSEC, notes: [{day: 5, text: Likely endometritis. Started clindamycin.}], expect: [probable, depth.organ_space]}
      - name: a suspicion that was treated, and not dismissed
        label: probable
        within: 4d
        all: [suspicion with wording!=doubtful, treated]
        none: [another_infection_named, explained_otherwise]
        examples:
          - notes: [{day: 9, text: Possible wound infection.}, {day: 10, text: Started cephalexin.}, {day: 20, text: Well.}]
            expect: [probable]
      - name: a suspicion that nobody followed up
        label: probable
        within: 1d
        all: [suspicion with followed_up=false and wording!=doubtful]
        any: [suspicion with shows!=infection, local_sign]
        none: [another_infection_named, explained_otherwise, other_cause_named]
        examples:
          - {notes: [{day: 9, text: Possible wound infection.}], expect: [probable]}
          - notes: [{day: 9, text: Possible wound infection.}, {day: 10, text: Wound infection ruled out.}]
            expect: [negative]
      - name: operated on again at the same site, with a long course of antibiotics
        label: probable
        within: 7d
        all: [reoperation_at_site, "new_antibiotic_course >= 7"]
        examples:
          - operations: [0, 12]
            events: [{day: 12, concept: drugs.glycopeptides, days: 21}]
            expect: [probable, negative]
      - name: coded as an infection of a surgical site
        label: probable
        any: [coded_infection]
        examples: [{events: [{day: 12, concept: diagnoses.surgical_infection}], expect: [probable]}]
    default: negative

    attributes:
      depth:
        cases:
          # First, the deepest layer that a note or a specimen names.
          - name: named in an organ or space
            label: organ_space
            all: [flagged]
            any: [seen with level=organ_space and basis!=assumed, grown_in_a_space]
          - {name: named in fascia or muscle, label: deep, all: [flagged], any: [seen with level=deep and basis!=assumed]}
          - name: the fascia gave way, or a deep specimen grew
            label: deep
            all: [flagged]
            any: [layer_reached with level=deep, grown with level=deep]
            none: [layer_reached with level=organ_space, layer_spared with level=superficial]
          - name: an abscess in a wound that drained it, or whose deeper layers were sound
            label: superficial
            all: [flagged, seen with basis=assumed]
            any: [layer_spared with level=superficial, layer_reached with level=superficial, draining_at_the_surface]
            none: [reoperation_at_site, layer_reached with level=organ_space]
          - name: an abscess where no cavity was opened, or none was reached
            label: deep
            all: [flagged, seen with basis=assumed]
            any: [seen with level=deep, layer_spared with level=deep, this_operation with category=AMP|FUSN|FX|HER|LAM|PVBY]
            none: [seen with level=superficial, layer_reached with level=organ_space]
          - {name: an abscess of no stated place, label: organ_space, all: [flagged, seen with basis=assumed],
             none: [seen with level=superficial]}
          - {name: named in the skin or fat, label: superficial, all: [flagged], any: [seen with level=superficial]}
          # Where nothing says how deep it lay, the patient's course may tell.
          - {name: a collection or a leak inside, label: organ_space, all: [flagged],
             any: [layer_reached with level=organ_space, collection_or_leak, named_in_passing with level=organ_space]}
          - {name: the fascia was sound, label: superficial, all: [flagged],
             any: [layer_spared with level=superficial, layer_reached with level=superficial, grown with level=superficial]}
          - {name: an artificial joint was operated on again, label: organ_space,
             all: [flagged, this_operation with category=HPRO|KPRO, reoperation_at_site], none: [layer_spared]}
          - {name: washed out in theatre, label: deep, all: [flagged], any: [opened with level=deep, reoperation_at_site]}
          - {name: fluid or tissue grew and the wound was quiet, label: organ_space, all: [flagged, grown],
             none: [pus_from_incision, diagnosis, infection_at_site, wound_culture]}
          - name: seen at the surface, or managed outside hospital
            label: superficial
            all: [flagged]
            any: [pus_from_incision, signs_acted_on, opened, wound_culture, unplaced with shows=pus, treated_without_admission,
                  never_readmitted]
      patos:
        cases:
          - {label: "true", all: [found_at_operation], none: [this_operation with depth=superficial|deep]}
          - {label: "true", all: [found_at_operation with level=superficial|deep]}
        default: "false"

    # Log-odds, set by judgement and not fitted. They order the worklist; they are no probabilities.
    weights:
      baseline: -5
      positive: 4
      probable: 3
      diagnosis: 1.5
      named_in_passing: 0.7
      infection_at_site: 1
      pus_from_incision: 1.5
      new_abscess_or_organ: 1.5
      abscess_or_organ: 0.3
      deep_culture: 1.5
      deep_growth: 1
      wound_culture: 1.5
      signs_acted_on: 0.5
      suspicion: 0.7
      unplaced: 0.4
      local_sign: 0.6
      local_pain: 0.2
      opened: 0.8
      collection_or_leak: 0.8
      antibiotics_started: 0.6
      new_antibiotic_course: 1
      readmission: 0.4
      late_scan: 0.2
      reoperation_at_site: 0.5
      coded_infection: 1.5
      explained_otherwise: -1
      another_infection_named: -1

    examples:
      - {notes: [{day: 30, text: Wound infection.}], expect: [positive]}
      - {notes: [{day: 31, text: Wound infection.}], expect: [negative]}
      - operations: [0, 12]
        notes: [{day: 11, text: Deep wound infection.}, {day: 15, text: Wound infection is improving.}]
        expect: [positive, negative]
