# Part of core.yaml: the words that show where sentences, clauses and lists end.
layout:
  abbreviations:
    - (dr|drs|mr|mrs|ms|prof|st|vs|approx|appt|e.g|i.e|eg|ie|cf|fig|incl|esp|poss|susp|pt|pts|abd|lt|rt|neg|pos|h.o)
    - (staph|strep). (aureus|epi|epidermidis|pyogenes|anginosus|milleri|lugdunensis|species|infection|viridans)
    - (e|s|c|p|k|b|h|m). (coli|aureus|diff|difficile|faecalis|faecium|aeruginosa|pneumoniae|fragilis|acnes|albicans)
  continues:
    - (a|an|the|any|some|no|not|nor|or|and|of|for|to|in|on|at|by|with|without|from|into|as|than|that|which|if|but)
    - (is|are|was|were|be|been|has|have|had|does|did|may|might|could|should|would|will|can|cannot|her|his|their)
    - (denies|denied|possible|probable|suspected|likely|obvious|significant|overt|frank|further|other|purulent)
    - (including|include|includes|following|regarding|about|around|under|over|versus|vs|w/|w/o|h/o|r/o|s/p|c/f|e/o)
    - (develop|notice|notices|experience|such|either|neither|remote|prior|previous|exclude|represent|suggest)
  resumes: [(or|nor|and|of|is|are|was|were|has|have|had|that|which|than|been|be|cannot|from|but|were)]
  answers:
    - (yes|no|y|n|none|nil|neg|negative|pos|positive|absent|present|denies|denied|never|suspected|possible|unknown)
    - (not present|not seen|none seen|none noted|ruled out|unsure|true|false|maybe|possibly|not sure)
    - '(a|ans|answer|response|patient|pt): (yes|no|none|denies|never|unsure|maybe)'
  verbs:
    - (is|was|are|were|has|have|had|remains|remained|appears|appeared|looks|looked|feels|seems|does|did|will|would)
    - (shows|showed|reveals|revealed|demonstrates|demonstrated|confirms|confirmed|grew|grows|growing|noticed)
    - (continues|continued|persists|persisted|developed|develops|began|started|became|reports|notes|complains)
    - (drains|drained|opened|required|requires|needs|underwent|presents|presented|returned|admitted|treated)
  openers:
    - (the|he|she|they|we|i|it|there|this|his|her|patient|pt|some|just|only|now|still|new|with|w/|on|+|positive)
    - (mild|moderate|severe|marked|slight|minimal|small|large|scant|copious|trace|faint|ongoing|persistent|stable)
    - (increasing|worsening|spreading|improving|resolving|known|continue|cont|start|plan|likely|probable|possible)
    - (wound|incision|inc|site|midline|abdomen|abd|skin|stump|groin) (red|erythematous|open|warm|hot|with|w/|draining)
    - (wound|incision|inc|site|midline|abdomen|abd|skin|stump|groin) (infected|indurated|tender|clean|dry|soft|intact)
    - $digit
  conjunctions: [and, "&"]
  alternatives: [or, nor]
