# Part of ssi.yaml: an infection that is only the question that a note starts with. A worry, a referral or a
# differential counts unless the writer then looks, and finds something else or nothing.
lists:
  all_clear:
    - (reassured|reassurance|false alarm|nothing of the (sort|kind)|turns out|turned out)
    - (ct|scan|ultrasound|work-up) (is|was|) (negative|normal|clear|unremarkable)

concepts:
  lay_fear:
    internal: true
    terms:
      - (patient|pt|veteran|he|she|family|$relative) (is|was|are|were|) (worried|worries|concerned|anxious|afraid|scared|fears|feared)
      - (patient|pt|veteran|he|she|family|$relative) (is|was|are|were|) (convinced|sure|thinks|thought|believes)
      - ((his|her) (main|biggest|) (fear|worry)|read about|googled)
    examples: [{text: She was sure of it., expect: [lay_fear]}]
  referral_wording:
    internal: true
    terms:
      - (worried|feared)
      - (sent (in|to|by|from|over|here|up|for)|referred|referral|to rule out|r/o|query|queried)
      - (reason for (visit|referral|attendance|consult|call)|chief complaint|presenting complaint|triage)
      - "(cc|pc|rfv) :"
      - (rn|nurse|midwife|family|wife|husband|daughter|carer) (reported|called it|described|documented)
    examples: [{text: Sent in by her GP., expect: [referral_wording]}]
  hearsay:
    internal: true
    terms: [(told|said|says|thought|charted|labeled|labelled|called it|diagnosed)]
    examples: [{text: Her GP said so., expect: ["hearsay:any"]}]
  all_clear:
    internal: true
    terms: [$all_clear]
    examples: [{text: A false alarm., expect: ["all_clear:any"]}]
  reassurance:
    internal: true
    terms:
      - ($all_clear|benign)
      - (no|stop|stopped|discontinue|discontinued) (the|) (antibiotics|antibiotic|abx)
      - (stop|discontinue) $wound_antibiotic_names
      - (antibiotics|abx) (are|were|) (stopped|discontinued|not (needed|indicated|required))
      - (is|was|are) (just|simply|merely)
      - (normal|expected) (post-op|post-operative|healing|markers|inflammatory markers|crp)
    unless:
      - (just|simply|merely) (a|) (superficial|mild|skin|under|below)
      - (antibiotics|antibiotic|abx) (until|till|before|yet|pending|meanwhile|for now|in the meantime)
    examples: [{text: Reassured., expect: ["reassurance:any"]}]

conditions:
  put_as_a_question: {any: [lay_fear:any@before, referral_wording:any@before]}
  found_otherwise:
    any: [reassurance:any@later, the_wound_is_healthy, other_cause@later, no_redness_after_a_named_infection, ssi_not_found, harmless_collection]
  no_redness_after_a_named_infection: {all: [erythema:negated@later], none: [pus:any@here]}
  the_wound_is_healthy: {all: [healthy_site@later], none: [abscess_or_organ_here]}
  ssi_not_found: {any: [infection:negated@later, infected_wound:negated@later, pus:negated@later]}
  harmless_collection: {all: [collection@later], none: [infected_look@later, wound_opened@later]}
  upheld_later:
    any: [pus@later, abscess@later, ssi_diagnosis@later, infected_wound@later, organ_infection@later, turbid_fluid@later,
          organism@later, washout@later, signs_treated_later]
  signs_treated_later: {all: [antibiotic@later, started@later], none: [reassurance:any@later, other_source@later, healthy_site@later]}

mentions:
  unconfirmed_claim:
    description: An infection is feared or asked about, and the rest of the note finds none.
    internal: true
    from: [any_infection:any]
    none: [upheld_later]
    cases:
      - name: the writer looked, and found otherwise
        all: [put_as_a_question, found_otherwise]
        examples:
          - {text: "Reason for visit: wound infection.\nIncision intact, no erythema. Reassured.", expect: [unconfirmed_claim]}
          - {text: Sent in with a wound infection. No erythema but frank pus., expect: []}
      - name: someone else said so, and the writer names another cause
        all: [hearsay:any@before, ssi_not_found]
        any: [other_cause@later, stitch_abscess@later, harmless_collection]
        examples:
          - {text: Urgent care told her the incision was infected. It is a tape allergy and not an infection., expect: [unconfirmed_claim]}
          - {text: Urgent care told her the incision was infected. No sign of infection is left., expect: []}
      - name: the writer's own doubt, laid to rest
        all: [any_infection:uncertain@here, all_clear:any@later]
        examples: [{text: Possible wound infection. The scan was normal. Reassured., expect: ["unconfirmed_claim:uncertain"]}]
      - name: a lay fear, with no sign behind it
        all: [lay_fear:any@before]
        none: [pus:possible@note, erythema@note, fever@note, drainage@note, antibiotic@note]
        examples: [{text: Wife concerned that the lump is an abscess., expect: ["unconfirmed_claim:uncertain"]}]
  ssi_evidence:
    add:
      none: [unconfirmed_claim:any@here]
      examples: [{text: She was sure that the wound was infected. It is just a seroma., expect: []}]
