# Layout words, section headings and context cues for English clinical notes. It has no concepts:
# other packs extend it. The language is described in docs/rules.md.
format: 1
name: core
description: Sections and context cues for English clinical notes

lists:
  relative:
    - (mother|father|mom|mum|dad|parent|parents|sister|sisters|brother|brothers|sibling|siblings|twin)
    - (son|sons|daughter|daughters|children|kids|wife|husband|spouse|partner|boyfriend|girlfriend|fiance|fiancee)
    - (aunt|uncle|niece|nephew|cousin|cousins|relative|relatives|family member|family members)
    - grand(mother|father|ma|pa|parent|parents|son|daughter|child|children)
    - (friend|roommate|room mate|neighbor|neighbour|coworker|co-worker|colleague|housemate|household contact)
    - (his|her|their) (child|baby|toddler|infant)
  whose: [his, her, their, my, "patient's", "the patient's", "pt's"]
  reports:
    - (report|state|notice|note|observe|describe|mention|confirm|believe|think|feel|say|tell|call|phone|ask)*
    - (said|told|saw|seen|found|felt|thought|brought|brings|rang|sent|took|denies|denied|endorses|adds)
    - (concerned|worried|worries|anxious|aware|updated|informed|present|here|visiting|taught|shown|instructed)
    - (changing|changes|changed|packing|packs|dressing|dresses|helping|helps|caring|cares|doing|managing|able)
    - (at bedside|at the bedside|in the room|with (him|her|the patient)|a nurse|an rn)
  cannot:
    - (cannot|can not|can't|cant|could not|couldn't|unable to|not able to|am not able to|difficult to|hard to|impossible to)
    - (does not|doesn't|do not|don't|did not|didn't|would not|will not|fails to|failed to|insufficient to)
    - (not possible to|too early to|too soon to|not enough to)
  not: [not, never, no longer, "(isn|wasn|aren|weren|hasn|haven|hadn|doesn|didn|don)'t", doesnt, didnt, isnt]
  excluded: [excluded, ruled out, "r/o", "r/o'd", discounted, dismissed]
  found:
    - (seen|noted|found|present|identified|detected|demonstrated|observed|appreciated|evident|apparent|visible)
    - (visualized|visualised|encountered|elicited|palpable|palpated|expressed|expressible|reported|isolated)
    - (obtained|shown|documented|suspected|supported|felt|confirmed on|discovered|grown|recovered|a feature)
  empty_box: ["[ ]", "[_]", "[__]", "[-]", "[n]", "( )", (_), ☐]
  ticked_box: ["[x]", "[xx]", "(x)", "[✓]", "(✓)", "[y]", "[+]", '[\*]', _x_, __x__, ☑]
  get_help:
    - (call|phone|ring|contact|notify|page|alert|tell|inform|return|come back|come in|go to|seek|report|present|rtc)
  arise: [(develop|occur|arise|appear|recur|happen|worsen|persist|increase|ensue|emerge|form)(|s)]
  open_question:
    - (unclear|uncertain|unsure|not clear|not sure|not certain|unknown|wonder|wonders|wondering|wondered|determine)
    - (see|know|tell|say|decide|establish|clarify|ask|asks|asked|asking|find out|question|doubt|assess|evaluate)
  weighty: [(real|strong|distinct|main|major|leading|remote|serious|ongoing|likely|top|chief|further|definite|big)]
  duration_unit: [(minute|hour|hr|day|week|wk|month|night)(|s)]
  digit: ["(1|2|3|4|5|6|7|8|9)*"]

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

sections:
  present_illness:
    terms:
      - (history|hx) of (the|) (present|presenting|current) (illness|complaint|problem)
      - (hpi|hpc|present illness|interval history|interval events|subjective|overnight|overnight events|events)
      - (chief|presenting) (complaint|complaints|concern)
      - (cc|reason for (visit|consult|consultation|admission|referral)|history|clinical history|background)
    examples:
      - {text: "History of present illness: fever since Monday.", target: fever, expect: []}
      - {text: "HPI\nFever since Monday.", expect: [present_illness]}
  past_history:
    terms:
      - (past|previous|prior) (medical|surgical|medical and surgical|medical/surgical|health|ob|gyn|) (history|hx)
      - (medical|surgical) (history|hx)
      - (pmh|pmhx|psh|pshx|pmh/psh|pmsh|past|hx|past problems|resolved problems|inactive problems|past illnesses)
      - (past|previous|prior) (surgeries|operations|procedures|admissions|hospitalizations|infections)
    sets: historical
    keeps: [medical, surgical, illnesses, operations, surgeries, childhood, other]
    until: &back_to_the_present
      - (presents|presenting|presented today|here for|here with|comes in|admitted with|today|tonight|this morning)
      - (on exam|on examination|o/e|exam shows|exam reveals|examination shows|now with|now has|pod)
    examples:
      - {text: "PMH:\n- diabetes\n- wound infection", target: wound infection, expect: [historical]}
      - {text: "PMH: diabetes\nAbdomen: wound infection", target: wound infection, expect: []}
      - {text: "PMH: gout, asthma. Presents with a wound infection.", target: wound infection, expect: []}
      - {text: "Her past medical history was reviewed. Pus is draining.", expect: []}
  family_history:
    terms: [family (history|hx|medical history), fh, fhx, fam hx, fmh]
    sets: family
    keeps: [$relative, maternal, paternal]
    until: *back_to_the_present
    examples:
      - {text: "Family history:\nMother: MRSA", target: MRSA, expect: [family]}
      - {text: "FH: gout  Exam: cellulitis of the wound", target: cellulitis, expect: []}
  social_history:
    terms: [(his|her|) social (history|hx), shx, habits, personal history]
    sets: historical
    until: *back_to_the_present
    examples: [{text: "Social history: lives alone.", expect: [social_history]}]
  allergies:
    terms: [allergies, allergy, drug allergies, adverse reactions]
    sets: historical
    until: *back_to_the_present
    examples: [{text: "ALLERGIES: none", expect: [allergies]}]
  medications:
    terms: [(current|home|discharge|admission|outpatient|inpatient|) (medications|meds), medication list]
    examples: [{text: "Home meds: aspirin", expect: [medications]}]
  review_of_systems:
    terms: [review of systems, ros, systems review]
    examples: [{text: "ROS  Negative for chills", expect: [review_of_systems]}]
  examination:
    terms: [(physical|clinical|) (exam|examination), pe, o/e, on examination, objective, vitals, vital signs]
    examples: [{text: "Physical Exam:\nAfebrile.", expect: [examination]}]
  wound:
    terms:
      - (surgical|operative|abdominal|midline|sternal|) (wound|wounds|incision|incisions)
      - (wound|incision|surgical site) (assessment|exam|examination|check|description|status|review|appearance)
      - (surgical|operative|op|incision) site
    keeps:
      - (site|wound|skin|drainage|exudate|discharge|) (color|colour|appearance|type|amount|size|status|description)
      - (location|site|drainage|exudate|discharge|odor|odour|edges|margins|bed|wound bed|base|periwound|peri-wound)
      - (erythema|redness|warmth|swelling|induration|tenderness|pain|closure|dressing|approximation|tunneling)
      - (depth|length|width|surrounding skin|skin|temperature|signs of infection|infection|fluctuance|pus|healing)
    examples:
      - {text: "Incision:\nSite color: red\nDrainage: purulent", expect: [wound]}
      - {text: "She cleans the wound  daily.", expect: []}
  results:
    terms:
      - (labs|laboratory|laboratory data|lab results|results|data|micro|microbiology|cultures|pathology)
      - (imaging|radiology|studies|investigations)
    examples: [{text: "Labs: WBC 12", expect: [results]}]
  indication:
    terms: [(clinical|) (indication|indications), indication(|s) for (surgery|procedure|operation|the procedure)]
    examples: [{text: "INDICATION: pain", expect: [indication]}]
  question:
    terms: [clinical question, question, query, reason for (exam|study|examination|scan)]
    sets: uncertain
    examples: [{text: "Clinical question: abscess. FINDINGS: none.", target: abscess, expect: [uncertain]}]
  diagnosis:
    terms:
      - (pre-op|pre-operative|post-op|post-operative|admission|admitting|discharge|final|) (diagnosis|diagnoses|dx)
      - (principal|primary|secondary|transfer|working) (diagnosis|diagnoses|dx)
      - (active problems|problem list|problems|active issues|complications)
    examples: [{text: "POSTOP DX: hernia", expect: [diagnosis]}]
  procedure:
    terms:
      - (procedure|procedures|operation|operations|surgery) (performed|in detail|details|note|)
      - (description|details) of (the|) (procedure|operation|surgery)
      - (technique|operative note|op note|operative report|operative technique)
    examples: [{text: "Procedure: colectomy", expect: [procedure]}]
  findings:
    terms: [(operative|intra-operative|intra-op|) findings]
    examples: [{text: "Findings: adhesions", expect: [findings]}]
  course:
    terms: [(brief|) (hospital|clinical|post-operative|post-op|ed|) course]
    examples: [{text: "Hospital course: uneventful", expect: [course]}]
  assessment:
    terms:
      - (assessment|impression|impressions|imp|conclusion|conclusions|summary|mdm|medical decision making)
      - (assessment|impression) (and|&|/) plan
      - (a/p|a&p)
    examples: [{text: "A/P: doing well", expect: [assessment]}]
  plan:
    terms: [plan, plans, recommendation, recommendations, recs, disposition, dispo, follow-up]
    examples: [{text: "Plan - home tomorrow", expect: [plan]}]
  precautions:
    terms:
      - (return|ed|er|discharge) precautions
      - (warning|danger) (signs|symptoms|signs and symptoms)
      - (red flags|safety-netting|safety net advice|things to watch for|what to watch for|what to look out for)
      - (when|reasons) to (call|seek|return|get|contact|come|go|worry)
      - (when|reasons) to (call|seek|return|get|contact|come|go) ..4 (care|help|attention|advice|doctor|surgeon|us)
      - (when|reasons) to (call|seek|return|get|contact|come|go) ..4 (office|clinic|hospital|provider|team|back|ed|er)
      - when should (i|you) ..4 (help|care|doctor|surgeon|call)
      - (signs|symptoms|signs and symptoms) ..3 to (watch for|look for|report|look out for)
      - (patient|discharge|wound care|home care|after-care|post-op|post-operative) (education|teaching|information)
    sets: hypothetical
    until: &back_to_the_patient
      - (on exam|on examination|exam shows|exam reveals|today|this morning|at present|addendum)
    examples:
      - {text: "WHEN TO SEEK CARE  Your wound is red.  Pus is draining.", target: Pus, expect: [hypothetical]}
      - {text: "Return precautions: fever, pus.\n\nThe wound is infected.", target: infected, expect: []}
  instructions:
    terms: [(discharge|patient|post-op|post-operative|wound care|home|home care|care|) instructions]
    examples: [{text: "Instructions: keep dry", expect: [instructions]}]
  risks:
    terms:
      - (surgical|operative|procedure|specific|general|material|) risks (discussed|reviewed|explained|)
      - risks (and|&|/|,) (benefits|complications|benefits and alternatives)
      - (possible|potential) (complications|risks|side effects)
      - (informed|) consent
    sets: hypothetical
    until: [(was taken|was brought|was placed|was prepped|on exam|on examination|today)]
    examples:
      - {text: "Risks discussed: bleeding, infection, leak.", target: infection, expect: [hypothetical]}

cues:
  # Negation
  absent:
    terms:
      - (no|without|w/o|w/out|wo|sans|minus|nil|neither|zero|absence of|lack of|lacks|lacking|free of|free from|devoid of)
      - (denies|denied|deny|denying|negative for|neg for|-ve for|clear of|unremarkable for|none of|nothing to)
      - (at no (time|point|stage)|never any|not any|nothing (suggesting|suggestive|concerning|that))
      - (ruled out|ruled out for|rules out|excludes|excluded (a|an|any)|(have|has|had|we|which|and) excluded)
      - (clear for|screened negative for|tested negative for|shows none of|no longer has|stopped having)
      - (argues|argue|arguing|evidence|speaks|goes) against
      - (resolution of|resolved with no|rather than|instead of|as opposed to|not consistent with|inconsistent with)
      - (fails|failed) to (show|reveal|demonstrate|identify|detect|find|grow|yield)
      - (low|little|minimal) (clinical|index of|) (suspicion|concern) (for|of)
      - (pertinent|relevant|significant|important) negatives
      - '(negatives|absent|not present|not seen|not found|negative) (findings|symptoms|signs|):'
      - (excluding|ruling out|refuting|thereby excluding|spared|escaped|avoided|unaccompanied by|uncomplicated by)
      - nothing ..6 (points to|pointing to|suggests|suggested|indicates|indicated|supports|to suggest|resembling)
    unless:
      - (without|before|after|needs|need|of|for|worth) (excluding|ruling out)
      - ruled out (on|by|at|with|after|in|and|so|but|before|today|yesterday)
      - without (antibiotics|abx|treatment|drainage|surgery|source control) (,|) (the|his|her|this)
    regex: ['s̄']
    sets: negated
    clears: uncertain
    examples:
      - {text: "No erythema, warmth, or drainage from the wound.", target: drainage, expect: [negated]}
      - {text: "No fever, the wound is infected.", target: infected, expect: []}
      - {text: "No fever, purulent drainage from the lower wound.", target: purulent drainage, expect: []}
      - {text: "No findings to suggest an abscess.", target: abscess, expect: [negated]}
      - {text: "Denies:\n- nausea\n- chills\nReports:\n- pain", target: chills, expect: [negated]}
      - {text: "Denies:\n- nausea\nReports:\n- pain", target: pain, expect: []}
  not_found:
    terms:
      - $not (really|yet|ever|currently|clearly|) (show|reveal|demonstrate|suggest|indicate|identif|detect|support)*
      - $not (really|yet|ever|currently|) (have|has|had|having|see|seeing|seen|find|found|notice|noticed|note|noted)
      - $not (really|yet|ever|currently|) (develop|experienc|report|complain|endors|exhibit|appreciat|observ|encounter)*
      - $not (really|currently|) (think|believe|feel|felt|thought|suspect|consider|appear|seem|look|represent|meet)*
      - $not (currently|) (concern|worri|worrisome|suspicious|typical|convinc|associated|accompanied|complicated)*
      - $not (been|be) (any|a|an)
      - $not (grow|grown|yield|contain|express|require any|involve)*
      - (nor|neither) (is|was|are|were|has|have|did|does|do)
      - (unable to|could not|cannot) (express|elicit|appreciate|find|identify|see|detect|palpate)
    unless: [$not (feel|feeling|look|looking|seem) (well|good|right|great|better)]
    sets: negated
    clears: uncertain
    examples:
      - {text: "CT did not show a leak or an abscess.", target: abscess, expect: [negated]}
      - {text: "I do not think there is any wound infection.", target: wound infection, expect: [negated]}
  not:
    terms: [$not (a|an|the|due to|from|become|been|yet|)]
    unless: [$not (treat|feeling|eating|sleeping|doing|taking|getting|drain|improv|resolv|respond|heal|clear|control|tolerat|open|cover|chang|better|worse)*]
    sets: negated
    clears: uncertain
    scope: phrase
    reach: 2
    examples:
      - {text: "The wound is not red, warm or tender.", target: tender, expect: [negated]}
      - {text: "Antibiotics did not clear the wound infection.", target: wound infection, expect: []}
  minus:
    terms: ["(-)", "(neg)", "-ve", ⊖, ", 0", neg, negative, non, absent, none, ø, ∅]
    unless: [(gram|coagulase|coag|culture|hiv|node|rh|mrsa|vre|smear|swab) (negative|neg|-ve), negative pressure, non-(healing|productive|specific|compliant|operative)]
    regex: ['-(?:(?<=[a-z,;:] -)(?=[a-z]{3})|(?<!\w-)(?=[a-z][^\n]{1,50}[ ,]\+[a-z]))']
    sets: negated
    scope: phrase
    reach: 1
    examples:
      - {text: "(-) fever, (+) pus", target: fever, expect: [negated]}
      - {text: "(-) fever, (+) pus", target: pus, expect: []}
      - {text: "+erythema, -drainage", target: drainage, expect: [negated]}
      - {text: "Gram negative infection of the wound", target: infection, expect: []}
  absent_after:
    terms:
      - (is|are|was|were|been|remains|remained|both|all|now) (absent|denied|lacking|gone)
      - (is|are|was|were|been|now|both|all|reliably|confidently|effectively|essentially|thus|therefore|subsequently|later) $excluded
      - (has|have|had|is|are|was|were) (now|since|fully|completely|all|) (resolved|disappeared|subsided|ceased|cleared)
      - $not (been|currently|clinically|definitely|) $found
      - (did|has|have|had) not (occur|occurred|recur|recurred|materialize|materialise|eventuate)
      - never (occurred|recurred|materialized|materialised)
      - (could not|cannot|can't|couldn't) be $found
      - (was|were) (looked for|sought|checked for|searched for|tested for) (and|but) (not|none) $found
      - $not (been|) (an issue|a problem|a concern|a feature|in evidence|the (cause|problem|issue|diagnosis|culprit))
      - (is|are|was|were) (no longer|not) there
      - (has|have) (stopped|settled|dried up)
      - (proved|turned out|was|were) (to be|) unfounded
    unless:
      - $not (been|) $found (any|a|an|evidence|signs)
      - (is|was|been|now|later) $excluded (for|a|an|any)
      - (once|until|when) ..5 (resolved|disappeared|subsided|cleared|gone|eradicated|excluded|ruled out)
    sets: negated
    clears: uncertain
    direction: backward
    examples:
      - {text: "Erythema, warmth and drainage are absent.", target: Erythema, expect: [negated]}
      - {text: "Pus is present and crepitus is absent.", target: Pus, expect: []}
      - {text: "An abscess was not identified on CT.", target: abscess, expect: [negated]}
  absent_at_end:
    terms:
      - (negative|neg|-ve|ve|absent|denied|nil|none|none seen|none noted|resolved|excluded|ruled out|free|(-))
      - $not (develop|developed|appear|appeared|arise|form|formed)
      - (negative|neg|absent|denied|resolved|excluded|ruled out) (today|so far|to date|x2|x3|clinically|again|now)
      - (no growth|ngtd)
    unless: [(gram|coagulase|coag|culture|cultures|cx) (negative|neg|ve), (not|partially|partly|mostly|nearly) resolved,
             (once|until|when) ..5 (resolved|excluded|ruled out|negative)]
    at: end
    sets: negated
    clears: uncertain
    direction: backward
    examples:
      - {text: "MRSA: admission screen negative.", target: MRSA, expect: [negated]}
      - {text: "Ileus, resolved.", target: Ileus, expect: [negated]}
      - {text: "Pelvic abscess, blood cultures negative.", target: abscess, expect: []}
  excluded_by:
    terms: [(ruled out|excluded|absent|denied|negative) (on|by|at|with|after|in|during|throughout)]
    unless: [(be|not|not been|yet been|never|fully|entirely|completely) (ruled out|excluded), (gram|culture|coagulase) negative]
    sets: negated
    clears: uncertain
    direction: backward
    scope: phrase
    reach: 3
    examples: [{text: "Abscess ruled out on CT.", target: Abscess, expect: [negated]}]
  answered_no:
    terms:
      - (:|?|-|=|..|>|\|) (no|n|none|nil|never|false|denies|denied|neg|negative|absent|not present|-|(-)|no growth)
      - (:|?|-|=) (no|none) (signs|evidence|concerns|noted|seen|reported|observed|today|present|identified)
      - (no|n)
      - ': n/a'
      - (:|?|-|=) (patient|pt) (denies|denied|says no|states no)
      - '? (a|ans|answer|response|patient|pt): (no|none|denies|never)'
      - (:|?|-|=) (not (seen|noted|observed|identified|detected|found|reported|evident|suspected)|ruled out|excluded)
    regex: [':(?<=[a-z]:) 0(?![\d.:/])']
    unless: ["(:|?|-|=|) (no|n) ($empty_box|$ticked_box) (yes|y)"]
    at: end
    sets: negated
    clears: uncertain
    direction: backward
    examples:
      - {text: "Swelling: No [ ] Yes [x]", target: Swelling, expect: []}
      - {text: "Wound infection: No\nSeroma: Yes", target: Wound infection, expect: [negated]}
      - {text: "Dehiscence: No Seroma: Yes", target: Seroma, expect: []}
      - {text: "Any redness or drainage? No", target: redness, expect: [negated]}
      - {text: "Purulent drainage: no odor", target: Purulent drainage, expect: []}
  ticked_no:
    terms:
      - $empty_box (yes|y|present) $ticked_box (no|n|absent)
      - $ticked_box (no|n|absent) $empty_box (yes|y|present)
      - (yes|y|present) $empty_box (no|n|absent) $ticked_box
      - (no|n|absent) $ticked_box (yes|y|present) $empty_box
    sets: negated
    stops: negated
    direction: backward
    examples:
      - {text: "Fever  [ ] Yes  [X] No", target: Fever, expect: [negated]}
      - {text: "Fever: Yes ☐ No ☑", target: Fever, expect: [negated]}
  ticked_yes:
    terms:
      - $ticked_box (yes|y|present) $empty_box (no|n|absent)
      - $empty_box (no|n|absent) $ticked_box (yes|y|present)
      - (yes|y|present) $ticked_box (no|n|absent) $empty_box
      - (no|n|absent) $empty_box (yes|y|present) $ticked_box
    examples: [{text: "Odor: ( ) no (x) yes", target: Odor, expect: []}]
  unticked:
    terms: [$empty_box]
    sets: negated
    scope: sentence
    examples:
      - {text: "☐ Abscess  ☑ Seroma", target: Abscess, expect: [negated]}
      - {text: "☐ Abscess  ☑ Seroma", target: Seroma, expect: []}
  blank_before:
    regex: ['_(?<![\w]_)_{1,4}(?= [a-z])']
    sets: negated
    scope: phrase
    until: [_]
    examples: [{text: "_x_ Hematoma  ___ Cellulitis", target: Cellulitis, expect: [negated]}]
  unticked_after:
    terms: [$empty_box]
    at: end
    sets: negated
    direction: backward
    scope: phrase
    examples: [{text: "Seroma [x]\nAbscess [ ]", target: Abscess, expect: [negated]}]
  ruled_out_around:
    terms: [(ruled|rules) ..4 out]
    sets: negated
    direction: between
    examples: [{text: "The scan ruled an abscess out.", target: abscess, expect: [negated]}]
  not_negation:
    terms:
      - (no|without) (significant|interval|appreciable|real|much|further|any|substantial|major|obvious|) (change|changes|improvement)
      - (no|without) (significant|interval|appreciable|further|any|) (increase|decrease|reduction|progression|worsening)
      - (no|without) ..1 (enlargement|growth|extension|expansion|spread|shrinkage|regression|deterioration) (of|in) the
      - (no|without) ..1 (alteration|let-up|reprieve|end|control|drop|decline|progress|problem|trouble) (of|in|with|to) the
      - $not ..1 free (of|from|yet)
      - $not (yet|) (infection|pain|symptom|fever|disease)-free
      - (wrong|untrue|incorrect|false|not true|inaccurate|not correct|not the case) ..4 (no|not)
      - (nobody|no one|no-one|none of us) ..2 (deny|denies|doubt|doubts|dispute|disputes|miss)
      - $not (doubt|dispute|question|ignore|miss|overlook)*
      - (little|no|beyond|without a|without any) doubt
      - no (shortage|lack|absence|escaping|getting away from|disputing|longer any doubt)
      - (no|without) (significant|complete|any|) (response|relief|resolution|benefit|difference|effect|better|worse)
      - (no|without) (doubt|question|denying|mistaking|wonder|surprise|delay|difficulty|incident|success|hesitation)
      - (at no (time|point|stage)|never|not once|not one|not a single|rarely|seldom|hardly ever) ..6 (free of|free from|without|clear of)
      - $not ..2 (resolution|absence|clearance|eradication) of
      - $cannot be (denied|ignored|doubted|disputed|missed)
      - (hardly|scarcely|far from|anything but|by no means) (free of|free from|without|clear of|absent|resolved|gone)
      - no (one|body) (noticed|saw|told|mentioned|spotted|recognized|recognised|treated)
      - no (stranger|sooner|less|fewer|surprise that|end to|luck|accident|coincidence|exaggeration)
      - no (longer responding|matter|choice|option|alternative|sign of (improvement|resolution|settling))
      - no (antibiotics|abx|treatment|drainage procedure|intervention|surgery|need) (for|needed for|given for)
      - no (other|further|clear|obvious|) (cause|explanation|reason) (for|of) (the|his|her|this)
      - (not|non) (only|just|merely|simply|surprisingly|uncommon|to mention|limited to|to be limited to)
      - $not (yet|entirely|completely|been|) (without|free of|free from|clear of|deny|denies|denying|absent|negative)
      - $not (been|had|gone|) (a|one|a single) (day|night|week|time|visit|shift|dressing change) without
      - $not (yet|been|yet been|fully|completely|entirely|) (resolved|cleared|gone|eradicated|subsided|disappeared)
      - (whether or not|if not|lack of (improvement|response)|absence of (improvement|response))
      - (incomplete|partial|slow|near|until|awaiting|for|ensure|confirm) resolution of
      - (with or without|with and without|w/ and w/o|without contrast|w/o contrast)
    unless: [(change|changes) in (vision|hearing|appetite|weight|bowel|bladder|mental status|voice|taste|mood|sleep)]
    examples:
      - {text: "No change in the pelvic abscess.", target: abscess, expect: []}
      - {text: "The incision is not without erythema.", target: erythema, expect: []}
      - {text: "The cellulitis has not resolved.", target: cellulitis, expect: []}

  # Uncertainty
  possible:
    terms:
      - (possible|possibly|poss|prob|potential|potentially|probable|probably|likely|presumed|presumably|presumptive|questionable|perhaps|maybe)
      - (suspect|suspected|suspecting|suspects|susp|query|queried|querying|equivocal|doubt|doubtful|apparent|putative|borderline)
      - (concern|concerns|concerned|concerning|worry|worried|worrisome|worrying|suspicious|suspicion) (for|of|about|that)
      - (concern|suspicion|worry) (is|remains|was|exists|raised|is raised) (for|of|that)
      - (c/f|question of|question|possibility of|possibility that|suggestive of|suggesting|suggests|suggestion of)
      - (may|might|could|can) (well|also|still|possibly|) (be|have|represent|reflect|indicate|suggest|mean|signify)
      - (may|might|could) (be due to|be from|be caused by|be secondary to|relate to|be related to|or may not be|or may not have)
      - (wonder|wondering|wondered|thinking) about
      - (some|clinical|high|strong|ongoing|my|our|with) (concern|suspicion)
      - (rule out|r/o|ro|to exclude|to be sure there is no|favor|favour|favors|favours|favoring|favouring|favored to)
      - (evaluate|evaluation|eval|assess|assessment|look|looking|check|work-up|investigate|screen|test|scan) for
      - $open_question (if|whether)
      - (not|n't) (yet|entirely|at all|completely|) (sure|certain|clear|convinced|proven|established) (that|this|it|about)
      - (not|hardly) (inconceivable|impossible|unlikely|implausible|unreasonable|out of the question) (that|to|for)
      - (make sure|ensure|be sure|be certain|to confirm|to check) ..4 (not|no|n't) (a|an|the|)
      - (either|interpreted as either|raise(|s|d) the question of|raising the possibility|index of suspicion for)
      - (thinks|thought|fears|feared|believes|worried|concerned|afraid|suspicious) (that|it|this|the|he|she|his|her|there)
      - (looks|look|seems|sounds|appears) (as if|as though|like it (may|might|could))
      - (x-ray|xr|ct|mri|ultrasound|us|scan|imaging|aspirate|aspiration|tap|echo|tee) (ordered|requested|planned) for
      - (sent in|referred|referred in|sent|transferred) ..4 (as|as a|as an|with a query|with query)
      - (whether|consider|considering|considered|equivocal for|indeterminate for|thought to (be|have|represent))
      - (empiric|empirical|empirically) (treatment|therapy|coverage|cover|antibiotics|abx|) for
      - (unlikely|less likely) (to be|to represent|to have|that|a|an)
    unless:
      - (as (soon|much|far) as|if|when|where|whenever|not) possible
      - (on|at|in|to|from|of) either
      - (some|clinical|with) concern (about|regarding|over) (the|his|her)
      - (is|was|are|were|be|being) considered (to|a|an|)
      - (concern|concerns|concerned|worry|worried) about (the|his|her|this|their)
      - (sent|transferred|referred) ..4 as (an|a) (emergency|inpatient|outpatient|urgent|routine)
      - (may|might|could|can) be (discharged|removed|treated|managed|seen|drained|expressed|used|given|taken)
    sets: uncertain
    examples:
      - {text: "The collection may represent an abscess.", target: abscess, expect: [uncertain]}
      - {text: "Definite wound infection, possibly staph.", target: wound infection, expect: []}
      - {text: "r/o abscess", target: abscess, expect: [uncertain]}
  hedged:
    description: Leaves the whole sentence's diagnosis open.
    terms:
      - (unproven|not proven|unconfirmed|not (yet|) confirmed|not diagnostic|not (yet|) convinced|inconclusive)
      - (on (my|our) mind|(thing|diagnosis|one) to (exclude|rule out)|until proven otherwise|working diagnosis)
      - (cannot|can't) tell which
      - (sampling|time|culture|aspiration|imaging|ct) will tell
    sets: uncertain
    direction: both
    scope: sentence
    examples: [{text: "Device infection is on my mind.", target: Device infection, expect: [uncertain]}]
  wants_excluded:
    terms: [(want|wants|wanted|need|needs|get|like|must have) ..5 (ruled out|excluded)]
    sets: uncertain
    clears: negated
    direction: between
    examples: [{text: "She wants an abscess ruled out first.", target: abscess, expect: [uncertain]}]
  differential:
    terms: [(possible|potential|likely) (causes|sources|explanations|etiologies|aetiologies), differential, differentials, ddx, d/dx, diff dx, considerations (include|are), possibilities (include|are)]
    unless: [(with|and|w/|manual|count) differential]
    sets: uncertain
    scope: sentence
    examples: [{text: "Differential diagnosis:\n- abscess\n- ileus", target: abscess, expect: [uncertain]}]
  cannot_exclude:
    terms:
      - $cannot ..4 (exclude|rule out|r/o|discount|dismiss)
      - $cannot (say|tell|state|claim|be sure|be certain|confirm|guarantee|promise) (that|if|whether|there is no)
      - $cannot (say|state|be sure|be certain|confirm|guarantee|promise) ..4 (no|not|free of)
      - $cannot (distinguish|differentiate|deny the possibility|ignore the possibility)
      - (no|not a) (guarantee|proof|assurance|certainty) ..4 (no|not)
      - $cannot (mean|prove|imply|establish|guarantee|show that) ..4 (no|not|absence of)
      - no (way|means) (to|of) (know|knowing|tell|telling|say|exclude|excluding|rule out|ruling out)
      - (nothing|no test|no scan|neither) ..3 (rules out|excludes|can exclude|can rule out)
      - (would not|wouldn't) (be surprised|bet against|discount|dismiss)
      - (never|not) (been|) (excluded|ruled out) (a|an|the)
      - (have|has|had) not (yet|) (excluded|ruled out)
      - (without being able to|not been able to) (exclude|rule out|distinguish|differentiate)
      - (need|needs|needed|must|should|want|have|important) (to|) exclude
    sets: uncertain
    clears: negated
    stops: negated
    examples:
      - {text: "The images do not allow us to exclude a leak.", target: leak, expect: [uncertain]}
      - {text: "We cannot say that there is no infection.", target: infection, expect: [uncertain]}
  cannot_rule_around:
    terms: [$cannot rule ..5 out, (to rule|must rule|should rule) ..5 out]
    sets: uncertain
    direction: between
    examples: [{text: "I cannot rule an abscess out.", target: abscess, expect: [uncertain]}]
  possible_after:
    terms:
      - (cannot|can't|couldn't|not|yet to|needs to|need to|must|should|has to|have to) ..2 (excluded|ruled out|discounted|dismissed|be r/o)
      - to be $excluded
      - (by no means|far from|hardly|never|in no way) $excluded
      - (is|are|was|remains|remain|seems|appears) (also|still|now|very|quite|strongly|highly|) (suspected|possible)
      - (is|are|was|remains|remain|seems|appears) (also|still|very|more|most|less|) (likely|probable|unlikely|doubtful)
      - (is|are|remains|remain) (also|still|) (a|one|another|the|my|our) ($weighty|) (possibility|concern|consideration|worry)
      - (is|are|was|remains) (being|also|still|) (considered|queried|questioned|favored|favoured|entertained|feared)
      - (is|are|remains|also|still|high|stays) (on|in) (the|my|our|) (differential|ddx|list)
      - (is|are) not (impossible|improbable|implausible|inconceivable|off the table|unlikely|out of the question|certain|confirmed|yet confirmed|proven)
      - (may|might|could) be (present|developing|brewing|forming|the cause|responsible|to blame|starting)
      - (should|must|has to|needs to) (also|) be (considered|suspected|entertained|kept in mind|borne in mind)
      - (was|were|is|are) (initially|first|clinically|therefore|then|) (suspected|feared|presumed|postulated|hypothesized)
      - (would|could|might) (also|) (explain|account for|fit)
      - (now|) (is|seems|remains) the (likeliest|most likely|most probable|presumed|suspected|leading)
      - (is|was|were|are|remains|has been) (raised|suggested|debated|in doubt|in play|on the table|a worry|the worry)
      - (is|remains) (uncertain|unclear|unconfirmed|equivocal|questionable|in question)
    unless:
      - (is|are|was|seems|appears) (also|very|more|most|) (likely|probable) (due|from|secondary|related|caused|to|a|an|the)
      - (is|was) (also|) (suspected|possible|likely|considered) (to|that)
    sets: uncertain
    direction: backward
    examples:
      - {text: "A leak has not been excluded.", target: leak, expect: [uncertain]}
      - {text: "Cellulitis remains a possibility.", target: Cellulitis, expect: [uncertain]}
      - {text: "The abscess is likely due to a leak.", target: abscess, expect: []}
  possible_at_end:
    terms:
      - (suspected|possible|probable|likely|unlikely|questionable|queried|equivocal|uncertain|unclear|unsure|maybe)
      - (:|?|-) (query|queried|suspected|possible|probable|possibly|unsure|not sure|unknown|maybe|indeterminate|questionable|?)
      - (:|?|-) (not excluded|cannot exclude|pending|under investigation|to be determined|tbd)
      - "?"
    unless: ["? (a|answer|yes|no|y|n|$empty_box|$ticked_box)", (as|if|when|where|whenever|not) possible, (cause|source|etiology|aetiology|organism) (unclear|uncertain)]
    at: end
    sets: uncertain
    direction: backward
    scope: phrase
    examples:
      - {text: "Mesh infection suspected.", target: Mesh infection, expect: [uncertain]}
      - {text: "Deep SSI: suspected", target: Deep SSI, expect: [uncertain]}
  queried:
    regex: ['\?(?<![\w)]\?)']
    sets: uncertain
    scope: phrase
    reach: 4
    examples: [{text: "Imp: ?wound infection", target: wound infection, expect: [uncertain]}]
  versus:
    terms: [versus, vs, v/s]
    sets: uncertain
    direction: both
    scope: phrase
    reach: 5
    examples: [{text: "Hematoma vs early infection.", target: Hematoma, expect: [uncertain]}]

  # History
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

  # Things that have not happened
  if:
    terms:
      - (if|unless|in case|in the event|in case of|lest|suppose|supposing|were to|whenever|provided that)
      - should (he|she|they|you|there|it|this|any|the|a|an|symptoms|signs|patient|pt|her|his|your)
    unless:
      - (even if|if anything|if needed|if possible|if necessary|if tolerated|if any ,)
      - $open_question if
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
      - (pt|patient) (ed|education|teaching)
      - (call|return|come back|go|notify|contact) ..4 (ed|er|office|clinic|department|room|us|surgeon|md|also|sooner) for
      - (watch|watching|monitor|monitoring|monitored|observe|observing|look out|watch out|alert|vigilant) ..3 for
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
      - (can|may|could) be (a sign|signs|a symptom|symptoms) of
      - (stay away from|avoid people with|prn)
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
      - (any future|future|theoretical|risk factors such as|high risk|increased risk|elevated risk)
      - (so|so that) (it|they|the wound|the incision|you|he|she) (does not|doesn't|do not|don't|will not|won't)
      - (would|low threshold to|low threshold for) ..3 for any
      - (come back|return|rtc|call|be seen) (sooner|earlier|immediately|right away|at once|promptly) (with|for)
      - (signs|symptoms|s/s) of ..2 (include|includes|are as follows|to watch)
      - (complications|risks) ..2 (discussed|reviewed|explained|quoted|outlined|listed)
      - (in|out of) (100|1000|ten|twenty|fifty|a hundred) (patients|people|cases|new|operations|will|get)
      - (%|percent|per cent) of (patients|people|cases|operations|women|men|these)
      - (outcome|endpoint|end point|outcomes) (is|are|of|will be|measure|measures)
      - (some|most|many|few) (patients|people)
    unless: [(post-operative|post-op|his|her) complications (include|including)]
    sets: hypothetical
    clears: uncertain
    scope: sentence
    examples:
      - {text: "We discussed the risks of bleeding, infection and hernia.", target: infection, expect: [hypothetical]}
      - {text: "Risks include:\n1. Bleeding\n2. Abscess", target: Abscess, expect: [hypothetical]}
  prevention:
    terms:
      - (minimize|minimise|reduce|reduces|reducing|lower|lowers|decrease) (the|his|her|your|) (risk|chance)
      - to (minimize|minimise)
      - (prevent|prevents|preventing|prevention of|avoid|avoiding|to ward off|guard against|protect against)
      - (prophylaxis|prophylactic|prophylactically|ppx) ..2 (for|against|of)
    sets: hypothetical
    examples: [{text: "Cefazolin to prevent wound infection.", target: wound infection, expect: [hypothetical]}]
  risk_after:
    terms: [(prophylaxis|ppx|prevention|precautions|risk|risks|bundle|surveillance|education|teaching|rate|rates)]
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

  # Other people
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

  # Where scopes end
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
      - (does (have|report|endorse|note|show)|did (have|report|show)|confirmed|definite|definitely|proven|c/b)
      - (and|,) (with|now|then|subsequently|still|today)
    unless: [(no|not|without|any) (confirmed|definite|definitely|proven|c/o), not positive for]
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
      - (presents|presenting|presented|re-presents|returns|returned|comes|came|here|admitted|re-admitted|transferred)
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
