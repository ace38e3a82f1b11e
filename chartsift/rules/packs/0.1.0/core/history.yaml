# Part of core.yaml: cues of the past, and of the present.
cues:
  history_of:
    terms:
      - (history|hx|pmh|pmhx|psh|background) (of|significant for|is significant for|notable for|is notable for)
      - (history|hx|pmh|pmhx|background) (includes|including|included|positive for|is positive for|remarkable for)
      - (sequela of|sequelae of|residua of|residuals of|late effects of)
      - (h/o|hx|pmh|pmhx|past history|medical history|surgical history|remote history|in the past|previously had)
      - (recovered from|survivor of|successfully treated for|cured of)
      - (years|decades|a year|long) (earlier|before|previously|prior)
      - had been treated for
      - (recalls|remembers|recollects|once had|used to (have|get))
    unless:
      - $duration_unit('|'s|) (history|hx|h/o) (of|)
      - / (7|52|24) (history|hx|h/o) (of|)
      - (recent|short|brief|acute|family|fam) (history|hx|h/o) (of|significant for|includes|)
      - (history|hx) of (the|) (present|presenting|current)
    until: [on (monday|tuesday|wednesday|thursday|friday|saturday|sunday), last week, developed, underwent, was (found|diagnosed|noted), sustained, experienced, suffered]
    sets: historical
    scope: sentence
    examples:
      - {text: "History of diabetes, gout and MRSA abscess.", target: abscess, expect: [historical]}
      - {text: "History of diabetes, presents with pus.", target: pus, expect: []}
      - {text: "A 2 day history of fever.", target: fever, expect: []}
  former:
    terms: [prior, previous, previously, remote, former, past, old, childhood, distant, healed, earlier episode of]
    unless:
      - (prior to|(prior|previous) (day|night|note|visit|exam|examination|study|scan|ct|mri|imaging|week|dressing))
      - (year|years|yr|day|days|week|weeks|month|months) old
      - (the|extending|spreading|extends|spread|just|well) past
      - previously (noted|seen|described|identified|documented|drained|diagnosed|reported|marked)
      - (is|are|has|have|was|well|fully|now|and) healed
    sets: historical
    scope: phrase
    reach: 3
    examples:
      - {text: "Prior mediastinitis, fully treated.", target: mediastinitis, expect: [historical]}
      - {text: "Prior to discharge pus was seen.", target: pus, expect: []}
  status_post:
    terms: [status post, s/p]
    until: [c/b, complicated, with, w/, for, of, developed, then, $digit]
    sets: historical
    scope: phrase
    reach: 4
    examples:
      - {text: "Status post hysterectomy.", target: hysterectomy, expect: [historical]}
      - {text: "s/p LAR c/b pelvic abscess", target: abscess, expect: []}
  long_ago:
    terms:
      - (last year|years back|long ago|in the (sixties|seventies|eighties|nineties|70s|80s|90s)|, remote|(winters|summers|decades) ago|(that|the) (same|next|following) year|dates from|decade ago|many moons ago|years previously|in the (distant|remote|) past|decades ago|at the time|back then)
      - (as|when|while) (a|he was a|she was a) (child|teenager|teen|kid|baby|young (man|woman|adult)|student|boy|girl)
      - (in|during) (childhood|infancy|adolescence|college|high school|(his|her) (youth|teens|twenties|thirties|20s|30s))
      - when (he|she) was (only|just|) ($digit|five|six|seven|eight|nine|ten|eleven|twelve|young|little|small|younger)
      - (at age|that year|as an infant|long since|fully treated|long resolved|long healed|last (spring|summer|fall|autumn|winter))
    unless:
      - (in|over|for|during) the past ..2 $duration_unit
      - when (he|she) was $digit ($duration_unit|%)
      - (at the time of|since last year)
    older_than: 90d
    sets: historical
    direction: both
    scope: sentence
    examples:
      - {text: "She had a wound infection in 2011.", target: wound infection, expect: [historical]}
      - {text: "Mesh infection eight years ago.", target: Mesh infection, expect: [historical]}
      - {text: "Knee replaced in 2015, now with an abscess.", target: abscess, expect: []}
      - {text: "Abscess on 3/4/2021.", note_time: 2024-05-01, target: Abscess, expect: [historical]}
      - {text: "Abscess on 4/28/2024.", note_time: 2024-05-01, target: Abscess, expect: []}
  long_standing:
    description: A chronic condition that is a sentence by itself is an entry in a problem list, not a new event.
    terms:
      - (essential|) (hypertension|htn|hyperlipidemia|hypercholesterolemia|dyslipidemia|high (blood pressure|cholesterol))
      - (type (1|2|i|ii)|) (diabetes|diabetes mellitus|dm)
      - (hypothyroid|hypothyroidism|hyperthyroidism|adrenal insufficiency|obesity|morbid obesity|osteoporosis|gout)
      - (coronary artery disease|cad|chf|cardiomyopathy|atrial fibrillation|afib|peripheral vascular disease|pvd)
      - (copd|asthma|emphysema|(obstructive|) sleep apnea|gerd|gastroesophageal reflux disease|cirrhosis|diverticulosis)
      - (chronic (kidney disease|renal insufficiency|renal failure)|ckd|esrd|bph|benign prostatic hypertrophy)
      - (osteoarthritis|rheumatoid arthritis|arthritis|degenerative joint disease|fibromyalgia|psoriasis|lupus)
      - (dementia|parkinson's disease|multiple sclerosis|epilepsy|seizure disorder|cataracts|glaucoma|migraines)
      - (depression|anxiety|bipolar disorder|schizophrenia|tobacco (use|abuse))
    at: both
    sets: historical
    direction: between
    examples:
      - {text: "2. Hypothyroidism.", target: Hypothyroidism, expect: [historical]}
      - {text: "Admitted with gout.", target: gout, expect: []}
  lately:
    newer_than: 90d
    clears: historical
    direction: backward
    scope: phrase
    reach: 6
    examples: [{text: "History of wound infection 5 days ago.", target: wound infection, expect: []}]
  current:
    terms: [(current|currently|ongoing|active|new|now with|now has)]
    clears: historical
    stops: historical
    scope: phrase
    reach: 4
    examples: [{text: "PMH: gout, current wound infection", target: wound infection, expect: []}]
