# Part of core.yaml: cues of things that have not happened.
cues:
  if:
    terms:
      - (if|unless|in case|in the event|in case of|lest|suppose|supposing|were to|whenever|provided that)
      - should (he|she|they|you|there|it|this|any|the|a|an|symptoms|signs|patient|pt|her|his|your)
    unless:
      - (even if|if anything|if needed|if possible|if necessary|if tolerated|if any ,)
      - $open_question if
      - if (yes|so|present|abnormal|other) (,|) (please|) (describe|specify|give details|details|explain|which|what|:)
      - if ..5 (specify|check all|tick all|select all|check one|tick one|please tick|please select|please state)
    sets: hypothetical
    clears: [uncertain, negated]
    scope: sentence
    examples:
      - {text: "Call if you have fever, the wound is red, or pus drains.", target: pus, expect: [hypothetical]}
      - {text: "The incision has cellulitis; call if it spreads.", target: cellulitis, expect: []}
  should_arise:
    terms: [should ..6 $arise, were (a|an|any|he|she|there|it|the) ..4 to $arise]
    unless: [should not ..6 $arise]
    sets: hypothetical
    direction: between
    examples: [{text: "Should fever or pus develop, come back.", target: pus, expect: [hypothetical]}]
  watch_for:
    terms:
      - $get_help ..5 (for|with|at) (any|signs|symptoms|s/s|worsening|increasing|increased|new|the first)
      - (call|return|come back|rtc|rted|seek care|seek attention|seek medical attention|notify md|notify provider) for
      - (notify|inform|alert|advise|tell) ..3 (of|about|re) (any|signs|new|increased|increasing)
      - (assess|inspect|check|examine|observe|evaluate) (the|your|) (wound|wounds|incision|incisions|site|dressing) for
      - (to|should|please|must) $get_help ..8 (for|with) (any|worsening|increasing|increased|new|persistent|recurrent)
      - (reasons|indications|criteria|instructions) (to|for) (return|call|seek)
      - (pt|patient) (ed|education|teaching)
      - (call|return|come back|go|notify|contact) ..4 (ed|er|office|clinic|department|room|us|surgeon|md|also|sooner) (immediately|right away|at once|promptly|) for
      - (,|or|follow up|recheck) sooner (for|with any)
      - (watch|watching|monitor|monitoring|monitored|observe|observing|look out|watch out|alert|vigilant) ..3 for
      - (~monitor|~observe) for
      - (check|inspect|assess) ..3 (daily|every day|each day|regularly|each shift|q shift) for
      - (followed|follow|followed up|screened|watched) (closely|) for (signs|symptoms|evidence) of
      - (precautions|warning signs|red flags|safety-netted|safety-netting) ..3 (for|include|including|such as|re|regarding|:)
      - (educated|education|counseled|counselled|counseling|instructed|taught|teaching|warned|cautioned) ..3 (on|about)
      - (educated|education|counseled|counselled|instructed|taught|teaching|warned|advised) ..3 (regarding|re|of)
      - (reviewed|discussed|explained|taught|understands|verbalized) ..3 (signs|s/s|s/sx|symptoms|warning)
      - (report|to report) (any|signs|immediately)
      - (,|:|and|please) report
      - (when|what) to (report|call|return|seek)
      - (how to|what to|able to|learn to) (recognize|recognise|spot|identify|watch for|look for|detect|notice)
      - (tell us|let us know|let me know|tell your|ask about|will be asked about|on the lookout for|be aware of|beware)
      - (seek|get|obtain) ..2 (care|help|attention|advice|review)
      - (knows|aware|advised|instructed|told|understands|agrees|encouraged|asked) to $get_help
      - (taught|educated|reminded|counseled|counselled|warned|cautioned|urged|directed|shown how|informed) to ($get_help|watch|look|monitor|observe|check)
      - (can|may|could) be (a sign|signs|a symptom|symptoms) of
      - (stay away from|avoid people with|prn)
      - (report|reported) to (md|provider|physician|surgeon) (:|for|any)
      - (return|ed|er) precautions
      - hold (discharge|transfer) for
      - (send|swab|culture|obtain) ..2 (when|whenever)
    unless:
      - (call|phone|ring|contact|return|report|present|page) (from|was|received|today|visit) ..6 (for|with|at)
      - (not|no|did not|does not|didn't|doesn't) report any
      - (monitor|monitoring|watch|observe) ..3 for (improvement|resolution|response)
    sets: hypothetical
    clears: [uncertain, negated]
    scope: sentence
    examples:
      - {text: "Return to the ED for pus or worsening pain.", target: pus, expect: [hypothetical]}
      - {text: "He returned to the ED today with pus.", target: pus, expect: []}
      - {text: "Go to the emergency room at once for fever.", target: fever, expect: [hypothetical]}
      - {text: "Review in a week, sooner for redness.", target: redness, expect: [hypothetical]}
      - {text: "Monitor closely for signs of infection.", target: infection, expect: [hypothetical]}
  risk:
    terms:
      - (risk|risks|chance|chances|likelihood|probability|odds|danger|rate|rates|incidence) (of|for)
      - risks
      - risk ..3 (include|includes|including)
      - complications ..4 (include|including|such as)
      - (potential|possible|rare|known|recognized|recognised) (complications|complication|side effects|adverse)
      - (consent|discussion|counselling|counseling) (covered|included|includes|covers|addressed)
      - (went over|talked through|warned of|warned about|quoted)
      - (predispose|predisposes|predisposing|vulnerable|liable) ..2 to
      - (more|less) likely to (get|develop)
      - (potential for|prone to|susceptible to|predispose(|s) to|not limited to)
      - consented for ..6 including
      - (may|might|could|can|would) (develop|get|cause|lead to|result in|become|occur|seed|experience|notice)
      - for fear of
      - (informed|warned|aware) (of|about) the (possibility|possibilities) of
      - (any future|future|theoretical|risk factors (such as|for)|high risk|increased risk|elevated risk)
      - (so|so that) (it|they|the wound|the incision|you|he|she) (does not|doesn't|do not|don't|will not|won't)
      - (would|low threshold to|low threshold for) ..3 for any
      - (come back|return|rtc|call|be seen) (sooner|earlier|immediately|right away|at once|promptly) (with|for)
      - (signs|symptoms|s/s) of ..2 (include|includes|are as follows|to watch)
      - (complications|risks) ..2 (discussed|reviewed|explained|quoted|outlined|listed)
      - (in|out of) (100|1000|ten|twenty|fifty|a hundred) (patients|people|cases|new|operations|will|get)
      - (%|percent|per cent) of (patients|people|cases|operations|women|men|these)
      - (outcome|endpoint|end point|outcomes) (is|are|of|will be|measure|measures)
      - (some|most|many|few) (patients|people)
    unless: [(post-operative|post-op|his|her) complications (include|including), outcome of (the|) (visit|call|review|assessment)]
    sets: hypothetical
    clears: uncertain
    scope: sentence
    examples:
      - {text: "We discussed the risks of bleeding, infection and hernia.", target: infection, expect: [hypothetical]}
      - {text: She was informed of the possibility of infection., target: infection, expect: [hypothetical]}
      - {text: Mesh was omitted for fear of infection., target: infection, expect: [hypothetical]}
      - {text: "Risks include:\n1. Bleeding\n2. Abscess", target: Abscess, expect: [hypothetical]}
  prevention:
    terms:
      - (minimize|minimise|reduce|reduces|reducing|lower|lowers|decrease) (the|his|her|your|) (risk|chance)
      - to (minimize|minimise)
      - (protect|protects|protecting|protection|safeguard) (the patient|patients|you|yourself|) (from|against)
      - (protect|protects|protecting) your ..2 (from|against)
      - (helps|help|shown to|proven to|known to|measures to|steps to|ways to|strategies to) (reduce|lower|decrease|cut|stop)
      - (control|warming|normothermia|prep|wash|washes|showers|bath|wipes|hygiene|cessation) ..6 to (reduce|lower|decrease)
      - (chg|chlorhexidine|mupirocin|antiseptic|prophylaxis|powder|protector|clippers|changed) ..8 to (reduce|lower|decrease)
      - (prevent|prevents|preventing|prevention of|avoid|avoiding|to ward off|guard against|protect against)
      - (prophylaxis|prophylactic|prophylactically|ppx) ..2 (for|against|of)
    sets: hypothetical
    examples: [{text: "Cefazolin to prevent wound infection.", target: wound infection, expect: [hypothetical]}]
  against:
    description: Names what a treatment is aimed at, and does not say that the patient has it.
    terms: [anti]
    sets: hypothetical
    scope: phrase
    reach: 1
    examples: [{text: "Anti-infection treatment was given.", target: infection, expect: [hypothetical]}]
  as_needed:
    terms: [(as|when|if) (needed|required|necessary) for, p.r.n (.|) (for|)]
    sets: hypothetical
    scope: phrase
    reach: 4
    examples: [{text: "Ondansetron as needed for moderate to severe nausea.", target: nausea, expect: [hypothetical]}]
  risk_after:
    terms: [(prophylaxis|ppx|prevention|precautions|risk|risks|bundle|surveillance|education|teaching|rate|rates|reduction|leaflet|handout|booklet|fact sheet|information sheet|guidance|guideline|guidelines|questionnaire|audit|faq|faqs|policy|checklist|control (:|precautions|measures|policy))]
    sets: hypothetical
    direction: backward
    scope: phrase
    reach: 1
    examples: [{text: "SSI prevention bundle completed.", target: SSI, expect: [hypothetical]}]
  explained:
    terms:
      - (possibility|possibilities|potential) (of|for) ..20 (discussed|explained|reviewed)
      - (signs|symptoms|s/s) of ..2 (include|includes|reviewed|discussed|explained|taught)
      - (signs|symptoms|s/s) of ..14 (were|was|have been|has been) (also|all|) (reviewed|discussed|explained|taught|covered)
    sets: hypothetical
    clears: uncertain
    direction: between
    examples: [{text: "The possibility of infection was discussed.", target: infection, expect: [hypothetical]}]
  if_it_persists:
    description: What may persist or worsen is already there.
    terms:
      - if (the|his|her|this) ..4 (does not|fails to|has not|is not|persists|worsens|spreads|enlarges|gets worse)
      - in case (his|her|the) ..3 (persists|worsens|returns|continues)
      - if the ..3 (you|he|she) (are having|is having|have now|has now|already)
    clears: hypothetical
    direction: between
    examples: [{text: "If the abscess does not shrink, we will drain it.", target: abscess, expect: []}]
  named_as_risk:
    terms:
      - (is|are|as|remains) (a|an|the|among the|) (known|recognized|recognised|small|rare|potential|$weighty|) (risk|risks)
      - (were|was) (all|also|thoroughly|fully|) explained to
      - (are|as) (possible|potential|known|recognized|recognised) complications
      - is a (possible|potential|known|recognized|recognised|rare) complication
      - (may|might|could|can) (occur|happen|develop|arise|result|follow)
      - (happens|occurs|happen|occur|runs) (in|after|at) (about|around|roughly|approximately|less|fewer|under|up to|one|$digit)
      - (nearly always|almost always|usually|often|sometimes|rarely|typically) (has|have|needs|requires|means|occurs)
      - (is|are) (rare|uncommon|very rare)
      - would be (unusual|rare|surprising|unexpected|a disaster|serious)
      - (would|should) (require|need|mean|prompt|warrant|necessitate|be treated|be reported|trigger)
    sets: hypothetical
    direction: backward
    examples: [{text: "Infection and bleeding are known risks.", target: Infection, expect: [hypothetical]}]
  vital_rate:
    description: Hides "rate", which elsewhere announces a statistic.
    terms: [(heart|pulse|respiratory|respiration|breathing|ventricular|sedimentation|sed|saturation) rate (of|)]
    examples: [{text: "Heart rate of 90, BP of 120/80.", target: BP, expect: []}]
