# Part of core.yaml: cues that negate, and wording that only seems to.
cues:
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
    unless: [$not (treat|feeling|eating|sleeping|doing|taking|getting|drain|improv|resolv|respond|heal|clear|control|tolerat|open|cover|chang|better|worse)*, (goal|goals|outcome) (:|) not met]
    sets: negated
    clears: uncertain
    scope: phrase
    reach: 2
    examples:
      - {text: "The wound is not red, warm or tender.", target: tender, expect: [negated]}
      - {text: "Antibiotics did not clear the wound infection.", target: wound infection, expect: []}
  minus:
    terms: ["(-)", "(neg)", "-ve", ⊖, ", 0", neg, negative, non, absent, none, ø, ∅]
    unless: [(gram|coagulase|coag|culture|hiv|node|rh|mrsa|vre|smear|swab) (negative|neg|-ve), negative pressure, non-(healing|productive|specific|compliant|operative|hodgkin*|small|st|insulin|union)]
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
      - ", not present on admission"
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
    unless: ["(:|?|-|=|) (no|n) ($empty_box|$ticked_box) (yes|y)", (yes|y) / (no|n)]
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
  answered_no_after_examples:
    description: The answer to a label that gives examples in brackets holds for the label too.
    terms: [") (:|?|-) (no|none|nil)"]
    at: end
    sets: negated
    clears: uncertain
    direction: backward
    scope: sentence
    examples: [{text: "Signs of infection (redness, heat, pus): No", target: infection, expect: [negated]}]
  ticked_no:
    terms:
      - $unticked (yes|y|present) $ticked_box (no|n|absent)
      - $ticked_box (no|n|absent) $unticked (yes|y|present)
      - (yes|y|present) $unticked (no|n|absent) $ticked_box
      - (no|n|absent) $ticked_box (yes|y|present) $unticked
      - (yes|y) (__|___|____|_____) (no|n) __
    sets: negated
    stops: negated
    direction: backward
    examples:
      - {text: "Fever  [ ] Yes  [X] No", target: Fever, expect: [negated]}
      - {text: "Fever: Yes ☐ No ☑", target: Fever, expect: [negated]}
  ticked_yes:
    terms:
      - $ticked_box (yes|y|present) $unticked (no|n|absent)
      - $unticked (no|n|absent) $ticked_box (yes|y|present)
      - (yes|y|present) $ticked_box (no|n|absent) $unticked
      - (no|n|absent) $unticked (yes|y|present) $ticked_box
    examples: [{text: "Odor: ( ) no (x) yes", target: Odor, expect: []}]
  unticked:
    terms: [$empty_box]
    sets: negated
    scope: sentence
    examples:
      - {text: "☐ Abscess  ☑ Seroma", target: Abscess, expect: [negated]}
      - {text: "☐ Abscess  ☑ Seroma", target: Seroma, expect: []}
  blank_before:
    description: An empty blank of a checklist. In running text, underscores stand for a masked word.
    regex: ['_(?<![\w]_)(?<![✓✔]_)_{1,11}(?= +[a-z])']
    at: item
    sets: negated
    scope: phrase
    until: [_]
    examples:
      - {text: "_x_ Hematoma  ___ Cellulitis", target: Cellulitis, expect: [negated]}
      - {text: "Mr. ___ developed cellulitis.", target: cellulitis, expect: []}
  unticked_after:
    description: In a line that ends with a box, each box follows its item.
    terms: [$empty_box, $empty_box ..4 ($empty_box|$ticked_box), $empty_box ..4 $empty_box ..4 ($empty_box|$ticked_box)]
    at: end
    sets: negated
    direction: backward
    scope: phrase
    until: [$ticked_box]
    examples:
      - {text: "Seroma [x]\nAbscess [ ]", target: Abscess, expect: [negated]}
      - {text: "Events: Abscess [ ] VTE [ ] None [x]", target: Abscess, expect: [negated]}
      - {text: "Events: Abscess [x] VTE [ ] None [ ]", target: Abscess, expect: []}
  ruled_out_around:
    terms: [(ruled|rules) ..4 out]
    sets: negated
    direction: between
    examples: [{text: "The scan ruled an abscess out.", target: abscess, expect: [negated]}]
  number_sign:
    description: '"No" is short for "number".'
    terms:
      - $numbered no (.|#|) $digit
      - no (.|#) $digit
      - no $digit (jp|drain|blake|penrose|port|blade|scalpel|suture|vicryl|nylon|prolene|pds|silk|with|has|is|was)
    unless: [$digit (+|cm|mm|ml|cc|x|$duration_unit), $digit . $digit, (1st|2nd|3rd|4th)]
    examples:
      - {text: "JP no 2 with purulent fluid.", target: purulent fluid, expect: []}
      - {text: "Wound no 2+ edema.", target: edema, expect: [negated]}
  not_negation:
    terms:
      - (no|without|w/o) (evidence of|) ($degree|) ($degree|) (change|changes|improvement|difference)
      - (no|without|w/o) (evidence of|) ($degree|) ($degree|) (increase|decrease|reduction|progression|worsening)
      - $not (been|show|shown|demonstrate) (a|an|) ($degree|) ($degree|) (change|improvement|decrease|reduction)
      - $not (significantly|appreciably|substantially|much|) (changed|improved|decreased|increased|enlarged)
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
