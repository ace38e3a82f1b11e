# Part of core.yaml: cues of other people.
cues:
  relative:
    terms:
      - $relative (also|currently|recently|once|still|now|too|) (has|had|have|is|was|are|were|with|w/|who|both|, who)
      - $relative (also|recently|once|) (died|passed|developed|got|suffered|suffers|contracted|caught|carries|tested)
      - $relative (also|recently|once|) (lost|needed|required|underwent|experienced|battled|being|diagnosed|treated)
      - $relative ('s|'|:|-|hx|h/o|history)
      - $relative (in hospital|hospitalized|hospitalised|sick|ill|recovering|at home (has|with|is))
      - (family|fam) (history|hx|h/o)
      - (fh|fhx|sick contact with|sick contacts with)
    unless:
      - $relative (has|had|have|is|was|are|were|who|who is|who has|has been|had been|'s|:|-) (also|very|not|) $reports
      - $relative ('s|') (concern|report|account|request|help|house|home|observation|photo)*
      - (by|with|per|to|from) $whose $relative (with|is|has)
      - (brought in|brought|accompanied|driven) by $relative with
      - (by|with|per|to|from) $whose $relative (,|) who $reports
      - (reviewed|updated|took|obtained) (the|his|her|) family history (and|,|.)
      - $relative (has|had) (power of attorney|poa|questions|concerns|to)
    sets: family
    clears: historical
    scope: sentence
    examples:
      - {text: "Her husband is in hospital with a wound infection.", target: wound infection, expect: [family]}
      - {text: "His wife noticed pus at the incision.", target: pus, expect: []}
      - {text: "Daughter is worried about the redness.", target: redness, expect: []}
  in_relative:
    terms:
      - (in|affecting|affected) ($whose|both|two|several|one) (maternal|paternal|older|younger|) $relative
      - in (a|an|the|) (maternal|paternal) $relative
      - in (a|an|the|) (mother|father|sister|brother|son|daughter|aunt|uncle|cousin|sibling|parent|relative)
      - ( $relative )
      - (run|runs|ran) in (the|his|her|their) family
    sets: family
    clears: historical
    direction: backward
    examples: [{text: "MRSA in her brother.", target: MRSA, expect: [family]}]
