# Part of core.yaml: the words that show where sentences, clauses and lists end.
layout:
  abbreviations:
    - (dr|drs|mr|mrs|ms|prof|st|vs|approx|appt|e.g|i.e|eg|ie|cf|fig|incl|esp|poss|susp|pt|pts|abd|lt|rt|neg|pos|h.o)
    - (staph|strep). (aureus|epi|epidermidis|pyogenes|anginosus|milleri|lugdunensis|species|infection|viridans)
    - (e|s|c|p|k|b|h|m). (coli|aureus|diff|difficile|faecalis|faecium|aeruginosa|pneumoniae|fragilis|acnes|albicans)
    - no. (|1|2)(0|1|2|3|4|5|6|7|8|9)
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
    - (patient|pt) (states|says|reports) (yes|no)
  verbs:
    - (is|was|are|were|has|have|had|remains|remained|appears|appeared|looks|looked|feels|seems|does|did|will|would)
    - (shows|showed|reveals|revealed|demonstrates|demonstrated|confirms|confirmed|grew|grows|growing|noticed)
    - (continues|continued|persists|persisted|developed|develops|began|started|became|reports|notes|complains)
    - (drains|drained|opened|required|requires|needs|underwent|presents|presented|returned|admitted|treated)
  openers:
    - (the|he|she|they|we|i|it|there|this|his|her|patient|pt|some|just|only|now|still|new|with|w/|on|+|positive)
    - (mild|moderate|severe|marked|slight|minimal|small|large|scant|copious|trace|faint|ongoing|persistent|stable)
    - (increasing|worsening|spreading|improving|resolving|known|continue|cont|start|plan|likely|probable|possible)
    - (a|) (definite|proven)
    - (wound|incision|inc|site|midline|abdomen|abd|skin|stump|groin) (red|erythematous|open|warm|hot|with|w/|draining)
    - (wound|incision|inc|site|midline|abdomen|abd|skin|stump|groin) (infected|indurated|tender|clean|dry|soft|intact)
    - $digit
  conjunctions: [and, "&"]
  alternatives: [or, nor]
  contrasts: [but, whereas, while, whilst, however, although, though]
  rows:
    - (site|wound|incision|skin|periwound|peri-wound|wound bed|dressing|drain|stoma|line) (assessment|description|appearance)
    - (site|wound|incision|skin|periwound|peri-wound|wound bed|dressing|drain|line|edge) (condition|status|color|colour)
    - (wound|incision|) (drainage|exudate|discharge) (amount|description|appearance|type|color|colour|odor|odour|level)
    - (wound|incision|) (drainage|exudate) (characteristics|character|consistency|quality|volume|)
    - (type|amount|level|color|colour) of (drainage|exudate|discharge)
    - (wound|incision|) (edges|margins|odor|odour|malodour|closure|length|width|depth|size|tunneling|undermining)
    - (wound (bed|base)|surrounding (skin|tissue)|periwound|peri-wound|periwound skin|peri-wound skin|tissue type)
    - (dressing|dressing (type|intervention|changed|change due)|output|status|appearance|approximation|treatments)
    - (signs of infection|infection signs|clinical signs of infection|phlebitis (scale|score)|vip score)
    - (wound|surgical wound) (class|classification)
  subject_rows:
    - (wound|incision|incision/wound|wound/incision|drain|line|iv|) (location|type|etiology|aetiology)
    - (wound site|site of wound|type of wound|location of wound|body site|orientation|laterality)
  blocks:
    - (surgical|closed surgical|open|abdominal|sternal|) (incision|incisions|wound|wounds|site)
    - (closed/suction|closed suction|open|surgical|jp|wound|chest|pelvic|abdominal|) (drain|drains|tube)
    - (peripheral|central|arterial|midline|picc|iv) (iv|line|catheter|cannula|venous|access|site|)
    - (urethral|urinary|foley|epidural|dialysis|suprapubic) catheter
    - (cvc|piv|cannula|port|pressure (injury|ulcer)|ulcer|skin tear|burn|stoma|ostomy|colostomy|ileostomy)
    - (negative pressure wound therapy|npwt|gastrostomy|nephrostomy|tracheostomy|puncture|pin site|ng/og)
  block_marks: [(active), (removed)]
