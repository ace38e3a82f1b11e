# Part of ssi.yaml: what tells how deep an infection lies, besides the sentence that names it.
lists:
  hardware: [(plate|mesh|hardware|metal|metalwork|screw|screws|wires|rod|rods|graft|generator)]

concepts:
  inner_space:
    description: A place or a route that only an organ or space has.
    internal: true
    terms:
      - "*(ectomy|otomy) (bed|cavity|fossa|space)"
      - (between|among) (the|) (loops|bowel)
      - "*(jejunostomy|oesophagostomy|esophagostomy|colic anastomosis)"
      - (the|bowel) (join|hookup|hook-up|connection)
      - (resection|tumor|tumour|breast) cavity
      - (speculum|vaginal (apex|suture line)|top of the vagina)
      - (behind|under|beneath) the (sternum|uterus|liver|diaphragm|bladder|bone flap)
      - (inside|within|in) (the|his|her|my) (belly|tummy|abdomen|chest)
      - where (the|his|her|my) (appendix|gallbladder|uterus|womb|kidney|spleen) (was|had been|used to be)
      - (transrectal*|transvaginal*|transgluteal*|transanal*|laparoscopically|morison*|pancreatic fistula|gutter|hemipelvis|parametri*)
    examples: [{text: Fluid in the hysterectomy bed., expect: [inner_space]}]
  inner_or_outer_site:
    description: These words mean the skin to a nurse, and what lies inside to a radiologist.
    internal: true
    terms: [(staple|suture) line, stump, "*ectomy (site|sites)", (surgical|operative|resection) site]
    examples: [{text: Beside the staple line., expect: [inner_or_outer_site]}]
  parts_exchanged:
    description: Surgery inside an artificial joint.
    internal: true
    terms: [dair, (liner|poly|polyethylene|bearing|insert|modular) (exchange|exchanged|swap|swapped), (two|2|one|single)-stage (exchange|revision),
            (antibiotic|cement) spacer, synovectomy]
    examples: [{text: Washout with liner exchange., expect: [parts_exchanged]}]
  incision_named_by_its_implant:
    internal: true
    terms: [$implant ($incision|wound|scar), (wound $infection|$infected wound) (after|following|s/p|post) ..3 $implant]
    examples: [{text: Right TKA incision., expect: [incision_named_by_its_implant]}]
  tissue_failed:
    internal: true
    terms: [(necrotic|necrosis|necroti(s|z)ing|separated|separation|given way|gave way|disrupted|disruption|came apart|breached|failed)]
    examples: [{text: It has given way., expect: [tissue_failed]}]
  wall_burst:
    internal: true
    terms: [burst abdomen, evisceration, eviscerated, full-thickness (dehiscence|breakdown),
            (fascia|sheath) ..2 (not|no longer) (intact|holding), (gap|hole) in the (fascia|sheath), down to the (sternal|) wires,
            (exposed|visible) $hardware, $hardware (is|was|are|) (exposed|visible|showing|on view)]
    unless: [(no|not|without) ..2 (exposed|visible|showing)]
    examples: [{text: Burst abdomen., expect: [wall_burst]}]
  space_sound:
    internal: true
    terms:
      - (capsule|arthrotomy|joint|dura|peritoneum|mediastinum) ..3 $sound
      - (no|without) ..2 (intra-abdominal|intra-peritoneal|intra-articular|epidural|joint|peritoneal|mediastinal) (extension|involvement|communication|collection|$abscess)
    examples: [{text: The capsule was sealed., expect: ["space_sound:any"]}]
  sewn_up:
    description: A layer that a surgeon closes may have been open before.
    internal: true
    terms: [closed]
    examples: [{text: Fascia closed., expect: [sewn_up]}]
  community_carer:
    internal: true
    terms: [(gp|pcp|family (doctor|physician)|own doctor|local doctor|walk-in|urgent care|out of hours|(practice|district) nurse|nurse practitioner|in (the|) (office|clinic)|under local)]
    examples: [{text: Saw her GP., expect: [community_carer]}]

mentions:
  layer_involved:
    description: A layer of the wound, or a space below it, is in trouble.
    from: [superficial_tissue, deep_tissue, wall_burst, body_cavity, inner_space, surgical_bed, parts_exchanged]
    all: [sign_of_infection_in_the_note]
    any: [collection, abscess, pus, infection, infected_look, tissue_failed, dehiscence, wall_burst@here, parts_exchanged@here]
    none: [in_general:any, general_opener:any]
    takes: [site, side]
    cases:
      - name: a collection or an infection in a cavity
        is: [body_cavity, inner_space, surgical_bed]
        any: [collection, abscess, pus, infection, infected_look]
        none: [deep_tissue@phrase]
        with: {level: organ_space}
        examples: [{text: Pelvic collection. Frank pus was drained., expect: [layer_involved with level=organ_space]}]
      - name: parts of an artificial joint are exchanged
        is: parts_exchanged
        with: {level: organ_space}
        examples: [{text: Gross pus was found. We did a liner exchange., expect: [layer_involved with level=organ_space]}]
      - name: the fascia or muscle has failed, or is infected
        is: [deep_tissue, wall_burst]
        with: {level: deep}
        examples:
          - {text: Pus from the wound. The fascia has separated., expect: [layer_involved with level=deep]}
          - {text: Pus from the wound. The plate is exposed., expect: [layer_involved with level=deep]}
          - {text: Pus from the wound. The fascia is intact., expect: []}
      - name: pus or an infected collection in the fat
        is: superficial_tissue
        any: [abscess, pus, infection]
        with: {level: superficial}
        examples: [{text: Infected seroma in the subcutaneous space., expect: [layer_involved with level=superficial]}]
  ssi_evidence:
    add:
      cases:
        - name: in a collection or a drain of no stated place
          all: [in_an_organ_or_space]
          none: [called_organ_or_space, at_a_joint_or_graft, inside_a_joint, in_a_named_space]
          with: {level: organ_space, basis: assumed}
          examples: [{text: POD 8. The drain is purulent., expect: [ssi_evidence with basis=assumed]}]
        - name: an abscess that a scan shows at the site
          all: [abscess:any@here, inner_or_outer_site:any, on_a_scan]
          none: [superficial_tissue, deep_tissue, abdominal_wall:any, in_a_named_space]
          with: {level: organ_space, basis: assumed}
          examples: [{text: CT shows an abscess beside the staple line., expect: [ssi_evidence with basis=assumed]}]
        - name: at an incision that is only named after its implant
          all: [incision_named_by_its_implant:any]
          none: [deep_tissue@nearby, joint_space, body_cavity, superficial_tissue@nearby, fascia_intact@nearby]
          examples: [{text: Pus from the right TKA incision., expect: [ssi_evidence with level=none]}]
        - name: beside fascia or muscle that has failed
          all: ["layer_involved@nearby with level=deep"]
          none: [in_an_organ_or_space, in_fascia_muscle_or_implant, superficial_tissue@phrase, fascia_intact@nearby]
          with: {level: deep}
          examples: [{text: Pus from the wound. The fascia has separated., expect: [ssi_evidence with level=deep]}]
  layer_intact:
    description: A layer was found sound. Its `level` is the deepest that the infection can then have.
    from: [fascia_intact:any, space_sound:any]
    all: [sign_of_infection_in_the_note]
    none: [sewn_up:any@here]
    takes: [site, side]
    cases:
      - name: the fascia
        is: fascia_intact
        with: {level: superficial}
        examples: [{text: Abscess opened. The fascia holds., expect: [layer_intact with level=superficial]}]
      - name: the joint or cavity
        with: {level: deep}
        examples: [{text: Abscess opened. The capsule was sealed., expect: [layer_intact with level=deep]}]
  cared_for_outside_hospital:
    from: [community_carer]
    any: [any_infection@nearby]
    none: [admission@note, in_general:any@nearby]
    examples: [{text: Her GP said that the wound was infected., expect: [cared_for_outside_hospital]}]

conditions:
  on_a_scan: {any: [note_type.imaging, imaging@note, scan@before]}
  sign_of_infection_in_the_note: {any: [any_infection:possible@note, turbid_fluid@note, organism@note]}
