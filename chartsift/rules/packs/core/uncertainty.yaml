# Part of core.yaml: cues of doubt.
cues:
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
      - (thinks|thought|fears|feared|believes|worried|concerned|afraid|suspicious) (that|it|it's|this|the|he|she|his|her|my|there|wound|incision|cut|scar)
      - (could|might|will|can) (it|this|that) (be|become|get|spread|infect)
      - (looks|look|seems|sounds|appears) (as if|as though|like it (may|might|could))
      - (x-ray|xr|ct|mri|ultrasound|us|scan|imaging|aspirate|aspiration|tap|echo|tee) (ordered|requested|planned) for
      - (sent in|referred|referred in|sent|transferred) ..4 (as|as a|as an|with a query|with query)
      - (whether|consider|considering|considered|equivocal for|indeterminate for|thought to (be|have|represent))
      - (empiric|empirical|empirically) (treatment|therapy|coverage|cover|antibiotics|abx|) for
      - (unlikely|less likely) (to be|to represent|to have|that|a|an)
    unless:
      - (as (soon|much|far) as|if|when|where|whenever|not) possible
      - (on|at|in|to|from|of) either
      - considering (the|his|her|how|that|all)
      - (some|clinical|with) concern (about|regarding|over) (the|his|her)
      - (is|was|are|were|be|being) considered (to|a|an|)
      - (concern|concerns|concerned|worry|worried) about (the|his|her|this|their)
      - (thinks|fears|worried|concerned|afraid|convinced) "
      - (was|were|is|are) (sure|certain|convinced) (that|) (it|this|there|the)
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
