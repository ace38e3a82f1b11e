# Part of core.yaml: sentences that speak of patients in general, or of what was talked about.
# docs/templates.md explains how these cues, forms.yaml and passages.yaml work together.
lists:
  as_a_rule: [usually, often, typically, commonly, generally, normally, sometimes, rarely, seldom, frequently, occasionally]
  illnesses: [infections, ssis, complications, leaks, hais, utis, clots]
  illness: [infection, ssi, abscess, cellulitis, sepsis, pneumonia, seroma, dehiscence, leak]
  clinician: [(doctor|surgeon|provider|nurse|gp|physician|team|care team|office|clinic|ward|consultant|midwife)]
  procedure_word: [(surgery|operation|procedure|anesthesia|anaesthetic|anaesthesia)]
cues:
  general_statement:
    description: The generic present says what an illness is like, and not that the patient has it.
    terms:
      - (most|many|not all|nearly all|the majority of) ..3 $illnesses (can|are|do|will|may|occur|happen|clear|need|respond|develop|get|start|show)
      - (some|these|such) ..3 $illnesses (can|may|occur|happen|need|involve|clear)
      - $illnesses (can|may|$as_a_rule|occur|happen|develop|affect|account|tend|cause|remain (a|an|the|one))
      - $illnesses (after|following) ..4 (can|may|$as_a_rule|are|occur|happen)
      - $illnesses (are|is) ($as_a_rule|a|an|the|one|among|common|more|serious|preventable|caused|treated|associated|defined|classified)
      - $illness (can|may|will|) $as_a_rule (is|are|occurs|starts|shows|appears|develops|causes|presents|needs|begins|happens|clears|responds)
      - $illness ..3 is ($as_a_rule|defined as|an infection (that|of|in|which)|when|one of the most|the most common)
      - $illness is (a|an) (common|serious|rare|uncommon|frequent|major|leading|dreaded|devastating|bacterial) (complication|cause|problem after)
      - $illness (can|could) (happen|occur|develop|start|be serious|be treated|be prevented|delay|slow|spread|cause|lead|make)
      - is (an infection|a collection of pus|a pocket of pus) that (occurs|happens|develops|forms|can)
      - (is|are) (a|an|one of the) (most|) (common|frequent|rare|uncommon|recognized|recognised|known) (complication|complications) (of|after|following)
      - (about|around|roughly|approximately|up to|fewer than|less than|only) ..3 (in|out of) (every|) (10|20|50|100|1000|a hundred|ten|twenty)
      - (is|are) (normal|expected|common) (after|following) (any|most|this kind of|this type of)
      - (germs|bugs) (can|may|that|from|get|enter)
      - (people|patients|anyone|smokers|diabetics|those) (who|with) ..8 (are more|are at|is at|have a higher|can get|may|should|are likely)
      - (studies|trials|research|evidence|data) (show|shows|suggest|suggests|have shown|has shown) that
      - (contributes|leads|predisposes) to ..2 $illnesses
      - is always a (concern|risk|possibility|danger)
      - (are|is) (all|) (common|typical|classic|the usual|early|possible|) (signs|symptoms) of (a|an|) (wound|) infection .
      - (signs|symptoms) of (a|an|) (wound|) infection are ..2 ,
      - (this|the|our) (hospital|trust|unit|department) (monitors|takes part|participates|collects|reports|audits)
      - (is|are) (reported|reportable|counted|tracked) (within|to nhsn|up to|for 30|for 90)
      - it is not normal (to|for)
    unless:
      - $illnesses (can|may) be (seen|present|related|due)
      - (his|her|patient's) ..3 ($illness|$illnesses)
      - $illness (can|could) be treated (as an outpatient|at home|with oral|conservatively)
      - (there|which|these|findings) (are|is) (all|) (signs|symptoms) of
    sets: hypothetical
    clears: uncertain
    direction: both
    scope: sentence
    inside: true
    examples:
      - {text: "Most surgical site infections can be treated with antibiotics.", target: infections, expect: [hypothetical]}
      - {text: "Most of the wound infection is superficial.", target: infection, expect: []}
  any_such:
    description: '"An infected incision is red" is about any incision.'
    terms:
      - (an|a) (infected|septic) (wound|incision|cut|joint|implant) (is|may|can|will|looks|feels|needs|$as_a_rule)
      - (an|a) (wound|deep|superficial|surgical site|surgical wound|joint|serious|) $illness ..6 (causes|can|may need|may cause|means|$as_a_rule)
      - (a|an) ..2 $illness ..1 is an
      - (what is|what's) (a|an) ..5 ?
      - what (are|causes) (the (signs|symptoms|risks)|ssis|surgical site|wound infections|infections)
      - (how|can) ..5 be (treated|prevented|diagnosed|avoided)
      - how (is|are) ..5 (treated|prevented|diagnosed)
      - (how (do|will|would|can) (i|you) (know|tell|prevent|reduce|avoid|lower)|what happens if|what can (i|you) do to)
      - (preventing|stopping|avoiding|reducing|understanding|recognizing|recognising|spotting|facts about|faqs about) ..3 ($illness|$illnesses)
      - (common|early|typical|other|possible|warning|some of the common) (signs|symptoms|signs and symptoms) of ..5 (are|include)
      - (signs|symptoms|signs and symptoms) of ..5 (are :|may include|can include|to look)
    unless: [(stopping|reducing) ..3 (for|as|since|because)]
    at: start
    sets: hypothetical
    clears: uncertain
    scope: sentence
    inside: true
    examples:
      - {text: "An infected incision is red and drains pus.", target: pus, expect: [hypothetical]}
      - {text: "An abscess is seen in the pelvis.", target: abscess, expect: []}
  may_mean:
    description: A leaflet says what a sign would mean. A clinician's "may represent" leaves a real finding in doubt.
    terms:
      - (can|may|could|might) (mean|signal) (that|) (you|your|infection|an infection)
      - (can|may|could) be (a sign|signs|a symptom|symptoms|an early sign) of
      - (must|should) be (seen|checked|reported) (the same day|right away|at once|promptly|immediately|to your)
      - (are|is) (all|) (warning signs|a warning sign|not normal and|reasons to call|a reason to call)
    unless: [(this|which|that|these|findings) (can|may|could|might)]
    sets: hypothetical
    clears: uncertain
    direction: both
    scope: sentence
    inside: true
    examples: [{text: "Pus or a bad smell may mean infection.", target: Pus, expect: [hypothetical]}]
  advice:
    terms:
      - (call|phone|ring|contact|tell|notify|see|ask|inform) your ..2 $clinician
      - (call|phone|ring|dial) (911|999|111|nhs 111)
      - (look at|check|inspect|examine|watch) (your|each|the) ..5 for
      - (look|watch|check) (out|) for (any|signs|these|the following)
      - you (may|might|could|can) (get|develop|notice|see|experience|become)
      - (may|might|could|can) (become|get|turn) (infected|red)
      - (do not|don't) ignore
      - (worsening|red flag|sepsis|wound care|safety net|safety-net) advice
      - (advised|aware|informed|told|reminded) ..2 (of|about|on|re) (the|) (signs|symptoms|s/s|risk)
      - (call|contact|phone|ring|return|come back|notify) ..6 (for|with) (any of|) the following
      - "(call|contact|phone|ring|return|come|go|seek|notify) ..14 (for|if|when|should) :"
      - (suspected|any|possible|all) ..6 (should|must) be (referred|reported|seen|discussed|reviewed|escalated|swabbed|sent)
      - (formulary|prescribing|antibiotic|antimicrobial) (reminder|guidance|guideline|policy)
      - (for|with) ..14 , (call|phone|ring|contact) (the|us|your)
      - (description|response|answer) options
      - $digit or more (signs|of the following)
    unless: [(i|we) (can|could) see]
    sets: hypothetical
    clears: [uncertain, negated]
    scope: sentence
    inside: true
    examples: [{text: "Look at each cut daily for pus.", target: pus, expect: [hypothetical]}]
  consent_talk:
    terms:
      - (talked|spoke) (about|of|through) ..12 (bleeding|scarring|transfusion|death|blood clots)
      - (discussed|explained|reviewed|understands|accepts|acknowledges|aware of) ..8 bleeding (,|and) (wound|) infection
      - (bleeding|haemorrhage|hemorrhage) , (wound|) infection , ..12 (injury|damage|death|scarring|need for|recurrence|dvt|vte)
      - (infection|bleeding) , ..12 (injury|damage) to (surrounding|adjacent|nearby|other)
      - (other|possible|potential|rare|less common) (problems|complications) (are|include|can|may)
      - (r/b/a|rba|pros and cons|benefits and risks)
      - (consented|consent form) ..3 (-|:|\(|including|incl)
      - (consented|counseled|counselled|warned) (re|regarding|about|of|as to)
      - (i|patient|pt) (understand|understands|accept|accepts|acknowledge|acknowledges) that ..8 (may|can|could|possible)
      - (any|every|all) (major|) ($procedure_word|operations|surgeries|procedures) (carries|carry|has|have|involves|can)
      - (raise|raises|increase|increases) (the|your) (chance|chances|risk)
    unless: [(talked|spoke) (about|of|through) (his|her|their)]
    sets: hypothetical
    clears: uncertain
    scope: sentence
    inside: true
    examples:
      - {text: "We talked about pain, wound infection, bleeding and abscess.", target: abscess, expect: [hypothetical]}
      - {text: "We talked about her wound infection.", target: wound infection, expect: []}
  signs_taught:
    terms: [(signs|symptoms) (reviewed|discussed|explained|taught|covered|reinforced)]
    sets: hypothetical
    direction: backward
    at: end
    examples: [{text: "Mastitis and wound infection signs discussed.", target: wound infection, expect: [hypothetical]}]
  taught:
    terms:
      - (signs|symptoms|s/s|s/sx|s&s) of ..8 (reviewed|discussed|explained|taught|covered|reinforced)
      - (signs|symptoms|s/s|s/sx|s&s) of ..8 (revisited|reiterated|gone (over|through)|went over|outlined|highlighted)
      - "teach-back :"
      - (leaflet|handout|booklet|brochure|pamphlet|information sheet|fact sheet|video|literature) ..2 (on|about|re|regarding|:)
      - (verbalizes|verbalized|verbalises|verbalised|states|demonstrates|voiced|voices) (good|) understanding of (the|) (signs|s/s|symptoms|how|when)
      - (able to|can|will) (state|list|name|describe|verbalize|verbalise|identify|teach back) ..3 (signs|s/s|s/sx|symptoms)
      - (s/s|s/sx|s&s) ..3 (reviewed|discussed|explained|taught|covered|reinforced)
      - (signs|symptoms) to (report|watch|look)
      - teach-back (on|of|for|re|regarding)
    unless: [(signs|symptoms|s/s) of ..8 (noted|present|seen|observed|found)]
    sets: hypothetical
    clears: uncertain
    scope: sentence
    inside: true
    examples: [{text: "Leaflet given on wound infection.", target: wound infection, expect: [hypothetical]}]
