# Part of core.yaml: where the scopes of cues end.
cues:
  contrast:
    terms:
      - (but|however|although|though|yet|whereas|nevertheless|nonetheless|except|apart from|aside from|other than)
      - (besides|save for|with the exception of|otherwise|despite|in spite of|instead|only|just)
    unless: [but not limited, but are not limited, but is not limited, (not|no|as) yet, not only, not just]
    stops: [negated, uncertain, family]
    examples: [{text: "No fever, but there is pus.", target: pus, expect: []}]
  turn:
    terms: [(but|however|although|though|whereas|nevertheless|unfortunately)]
    unless: [but not limited, but (are|is|were) not limited]
    stops: [historical, hypothetical]
    examples: [{text: "We warned of the risks, but he now has an abscess.", target: abscess, expect: []}]
  clause:
    terms: [;, '\|', $ticked_box, "- -", "->", "=>"]
    unless: [": ..3 ;", "; ..2 ;", "; (or|nor)"]
    stops: [negated, uncertain, historical, hypothetical, family]
    examples: [{text: "No fever; pus at the incision.", target: pus, expect: []}]
  dash:
    regex: ['-(?<=[a-z] -) (?=[a-z])']
    stops: negated
    direction: forward
    examples: [{text: "No PE - abscess in the pelvis", target: abscess, expect: []}]
  reason:
    terms:
      - (because|due to|secondary to|2/2|owing to|on account of|as a result of|given|since|so|therefore|hence|thus)
      - (in the setting of|in view of|in light of|despite|after|following|until|while|when|which|who|whose|where)
      - as (the|he|she|there|it|this|they|we|his|her)
      - (for|of|from|to|with|about) (his|her|their|this|the known|the existing|the ongoing)
      - (for|about|despite|site of|size of|cause of|source of|treatment of|drainage of|treat|treating|explain) the
    unless: [(the|as|for the) following, for the (past|last|presence), (signs|evidence|recurrence|sign) of (his|her|this), so far]
    stops: [negated, uncertain]
    direction: forward
    examples: [{text: "No appetite because of the wound infection.", target: wound infection, expect: []}]
  affirmed:
    terms:
      - (positive for|pos for|+ve|(+)|notable for|significant for|remarkable for|complains of|c/o|endorses|admits to)
      - (does (have|report|endorse|note|show)|did (have|report|show)|confirmed|definitely|c/b)
      - (with|w/|shows|showed|is|was|has) (a|an|) (definite|proven)
      - (and|,) (with|now|then|subsequently|still|today)
    unless:
      - (no|not|without|any|or|nor|of|for|suggest|show|denies) (a|an|) (culture|clinically|) (confirmed|definitely|c/o)
      - (not|or|nor) positive for
      - (nor|neither) (is|was|has) (a|an|) (definite|proven)
    regex: ['\+(?<!\w\+)(?= ?[a-z])']
    stops: [negated, uncertain]
    direction: forward
    examples: [{text: "Negative for fever and positive for chills.", target: chills, expect: []}]
  subject:
    terms: [$empty_box, with, w/, that, which, who, when, where, while, so, because, since, after, then, given, as, but]
    stops: [negated, uncertain]
    direction: backward
    examples: [{text: "Abscess with drain output now negative.", target: Abscess, expect: []}]
  present:
    terms:
      - (now|today|tonight|this (morning|afternoon|evening|week|admission|visit)|yesterday|overnight|last night)
      - (presents|presenting|presented|re-presents|returns|returned|comes|coming in|came|arrives|arrived|here|admitted|re-admitted|transferred)
      - (brought in|brought to|is seen|referred|found to have|noted to have|complains|complaining|c/o|reports|recent|recently|pod)
      - (who (is|has|had|underwent|developed)|has developed|is being|on exam|is on|remains|still|continues|since)
      - (and|,) (has|is|he has|she has|he is|she is|the patient (has|is))
    stops: [historical]
    examples: [{text: "History of gout, admitted with an abscess.", target: abscess, expect: []}]
  already:
    terms:
      - (now has|now with|currently has|has developed|did develop|developed|was found|found to have|known|existing)
      - (is being treated|on exam|on examination|there is now|did so|today with|(leaving|treating|draining) (his|her|the)|(for|of) (his|her|this|the (known|current|existing)))
    unless: [(if|should) ..3 (developed|has developed), (known|existing) (risk|complication)*, risk(|s) of (his|her|this)]
    stops: [hypothetical]
    direction: forward
    examples: [{text: "At high risk of failure given his known abscess.", target: abscess, expect: []}]
  patient:
    terms: [(patient|pt), "(and|that|,|says|said) (he|she|his own|her own)"]
    stops: [family]
    examples: [{text: "Mother has asthma and the patient has a fever.", target: fever, expect: []}]
  new_statement:
    description: Dictation runs sentences together, and these words open the next one.
    terms: [there (is|are|was|were)]
    unless:
      - (that|if|whether|evidence|suggestion|sign|signs|indication|reason|way|chance|concern|suspicion|proof|sure|certain|convinced) there
      - (think*|thought|believ*|feel*|felt|suspect*|appear*|seem*|say*|mean*|show*|suggest*|indicat*|deni*|deny|like|unlikely) there
    stops: negated
    direction: forward
    examples:
      - {text: No fever no vomiting there is pus at the top., target: pus, expect: []}
      - {text: No evidence there is an abscess., target: abscess, expect: [negated]}
