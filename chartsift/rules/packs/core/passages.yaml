# Part of core.yaml: cues that reach beyond their sentence, over a leaflet or a retracted note.
lists:
  charted: [(entered|charted|documented|written|filed|placed|recorded|posted|dictated|signed|created|made|scanned)]
  entry: [(note|entry|documentation|document|report|assessment|addendum)]
  record: [patient, pt, veteran, chart, record]
  supposing: [(if|when|unless|whether|should|once|until|after|before|while|where|think|case|mean|means|sign)]
cues:
  leaflet:
    description: Text that keeps addressing the reader is advice, as is what stands between its sentences.
    terms:
      - (you|your|yourself)
      - (most people|most patients|some people|this (leaflet|sheet|handout|booklet)|patient education materials)
      - (frequently asked questions|questions we hear|patient information leaflet|care instructions|call us|phone us)
    unless:
      - (thank you|thanks|thanking you) (very much|so much|) (for|) (your|)
      - (your|this) (patient|referral|letter|request|consult|consultation|records|information|assistance|help)
      - (as|let|keep|update|to) you (know|are aware|will recall|informed|updated|posted)
      - (grateful|appreciate it) if you
      - (do|did|have|are|were) you
      - (is|was|has|does|did|how is) your
      - (can|could|would|will) you
      - (what|when|how) (do|would) you
      - (sorry|glad|hope) (that|to hear|) (you|your)
    sets: hypothetical
    scope: passage
    examples:
      - text: "Wash your hands. Pus is thick and yellow. Keep your wound dry. Do not swim."
        target: Pus
        expect: [hypothetical]
      - {text: "Pus at the incision. Wash your hands. Keep your wound dry. Do not swim.", target: Pus, expect: []}
  instruction:
    description: A command carries a leaflet on. It starts none, as a clinician's plan is written in commands too.
    terms:
      - (do not|don't|never|always|try to|be sure|make sure|remember|please|it is (normal|usual|important|common))
      - (wash|keep|take|avoid|call|phone|ring|contact|drink|eat|walk|shower|pat|wear|use|look|watch|get|go|ask|tell|put)
      - (seek|leave|rest|lift|finish|stay|let|hold|clean the|change the|check the|what|how|when|why|most|some)
    at: start
    scope: passage
    examples: [{text: "Keep dry. Wound infection is better. Do not soak. Call Monday.", target: infection, expect: []}]
  own_story:
    description: A sentence that tells of this patient is no part of a leaflet, even where it says "you".
    terms:
      - (he|she|him|his|her|pt|pt's|mr|mrs|ms|pod|s/p|c/o|addendum|today|yesterday|tonight|last night|this morning)
      - (i|i'm|i've|my|patient (is|has|was|had|reports|states|called|calls|presents|denies|with))
      - (noted|showed|revealed|grew|growing|expressed|cultured|swabbed|diagnosed|admitted|readmitted|prescribed|started on)
      - (on exam|on examination|o/e|(looks|sounds|seems) like|consistent with|concerning for|appears)
      - you (had|were|developed|came|presented|underwent|needed|required|reported|described|told|mentioned|sent)
      - you (have|have got|do have|now have|are being treated for|have been treated for) ..4 ($illness|infected|pus)
      - your ..3 (was|were|became|had|got|shows|show|confirms|confirmed|came back|looks|looked|is infected|has become|is positive)
      - (your|the|this) ..2 $illness (is|was|has|should|will)
      - (for|treat|treating|of|with|clear) your ..3 ($illness|infected)
      - (your|the) (photo|photos|picture|pictures|message|swab|culture|cultures|scan|results)
      - we (found|treated|opened|drained|started|saw|think|have (started|sent|found))
      - (diagnosis|diagnoses|reason for (visit|admission|your)|hospital course|chief complaint|assessment|impression|hpi|a/p)
      - '(exam|findings|comment|comments|note|notes|narrative|complications|subjective|objective|indication) :'
      - (?|:|-) (yes|y)
      - $ticked_box
      - (mg|qds|tds|bid|tid|qid) ..8 for
      - "(indication|indications|reason|purpose) :"
      - (became|turned out|you have been in hospital)
      - (this|that) is (a|an|) (wound|mild|superficial|) ($illness|pus)
    unless:
      - $supposing (that|) (you|your|the|this)
      - (can|do|should|will|may|would|am|can't|if) i
      - (call|phone|ring|contact|see) ..4 today
      - (q|question) (:|.) ..1 (i|my)
      - (he or she|him or her|his or her|as prescribed|(was|were|been) prescribed|i have (read|received))
    stops: hypothetical
    scope: passage
    examples:
      - text: "Wash your hands. You had a wound infection. Keep your wound dry. Take your pills. Do not swim."
        target: wound infection
        expect: []
  retracted_above:
    terms:
      - (the|$entry|:) (above|preceding|foregoing) ($entry|information|text|) (was|is|were|has been|) ($charted|) in error
      - (above|preceding|foregoing) $entry (was|is|has been|) ($charted|) in error
      - (above|preceding|foregoing) ..6 (wrong|incorrect) $record
      - addendum (:|-) wrong $record
      - (box|item|option) ..2 (selected|ticked|checked|clicked) (in error|inadvertently|by mistake|by accident)
      - (disregard|ignore|retract|strike) (the|all of the|) (above|preceding|foregoing)
      - addendum (:|-) ($entry|) ($charted|) (in error|(on|in|for|to) (the|) wrong $record)
    unless: [(do not|don't) (disregard|ignore)]
    sets: hypothetical
    direction: backward
    scope: note
    examples:
      - {text: "Pus at the wound.\n\nADDENDUM: The above was entered in error.", target: Pus, expect: [hypothetical]}
      - {text: "The above was entered in error. Pus at the wound.", target: Pus, expect: []}
  retracted_alone:
    description: These words retract the note only where they are a whole sentence.
    terms:
      - ($entry $charted in error|($entry|) $charted (on|in|for|to) (the|) wrong $record) (\*\*\*|)
      - wrong $record , please (ignore|disregard)
    until: [(correct|corrected|amended) ($entry|information|findings), correction, should read]
    at: both
    sets: hypothetical
    direction: both
    scope: note
    examples:
      - {text: "Note entered in error.\nPus at the wound.", target: Pus, expect: [hypothetical]}
      - {text: "Pus at the wound. Weight entered in error.", target: Pus, expect: []}
  retracted_note:
    terms:
      - this $entry (was|is|has been|) ($charted in error|retracted|rescinded|voided|erroneous)
      - this $entry ..4 (wrong|incorrect|another|different) $record
      - (disregard|ignore) this $entry
      - '(status : (in error|entered in error|retracted)|in error report|retracted (document|note)|erroneous encounter)'
      - $charted in error (-|,|.|:|on|on the|) wrong (patient|pt|chart)
      - in error (-|:) $charted (on|in) (the|) wrong $record
    unless: [(previous|prior|earlier|yesterday's|last|above) ..6 $charted in error, (above|preceding) ..3 in error]
    until: [(correct|corrected|amended) ($entry|information|findings), correction, should read]
    sets: hypothetical
    direction: both
    scope: note
    examples:
      - {text: "This note was entered in error.\nPus at the wound.", target: Pus, expect: [hypothetical]}
      - {text: "This note was entered in error. Correction: pus at the wound.", target: pus, expect: []}
