# Part of ssi.yaml: internal concepts for the words that tell order, cause and doubt.
concepts:
  first_operation:
    internal: true
    terms:
      - (no|without|denies|never had) (any|) (prior|previous|past|earlier) ..2 (surgery|surgeries|operations|procedures)
      - never (been|had|undergone|previously) ..3 (operated|surgery|operation|operations)
      - (never operated|surgically naive|virgin abdomen|first (surgery|operation)|no (operations|surgery) before)
      - (no surgical history|no history of surgery|was (his|her) first)
    examples: [{text: No prior abdominal surgery., expect: ["first_operation:any"]}]
  reason_for:
    internal: true
    terms: [(for|due to|because of|secondary to|2/2|failure of), to (treat|drain|evacuate|control|decompress), drainage of]
    examples: [{text: Colectomy for cancer., expect: [reason_for]}]
  contrast:
    internal: true
    terms: [but, however]
    examples: [{text: Well but sore., expect: [contrast]}]
  needing_operation:
    internal: true
    terms: [(requiring|required|necessitating|necessitated|needing|treated (by|with)) ..4 (surgery|replacement|resection)]
    examples: [{text: Endocarditis requiring valve replacement., expect: [needing_operation]}]
  new_event:
    description: Wording that introduces something that happened afterwards.
    internal: true
    terms:
      - (c/b|complicated by|complicating|complication of|developed|develops|developing|followed by|subsequently|new|now)
      - (re-admitted|re-admission|returns|returned|re-presents|re-presented|presents|presenting|recurrent|residual)
      - (became|become|since|then|found to have|shows|showed|demonstrates|revealed|reveals|occurred|ensued|marked by)
    examples: [{text: Course c/b ileus., expect: [new_event]}]
  present_time:
    internal: true
    terms: [(now|today|tonight|currently|presents|returns|recently|again|new|this (week|morning|admission))]
    examples: [{text: Seen today., expect: [present_time]}]
  other_event:
    internal: true
    terms: [(discharged|discharge|went home|removed|pulled|extubated|last seen|follow-up|appointment|until|through|born)]
    unless: [(purulent|wound|yellow|green|thick) discharge]
    examples: [{text: Discharged on POD 4., expect: [other_event]}]
  past_time:
    internal: true
    terms:
      - (in|since|of) (19|200|201|202)*
      - (years ago|years earlier|years previously|that year|at that time|at the time|originally|as a child|at age|amputee)
    unless: [at the time of]
    examples: [{text: Back in 2014., expect: [past_time]}]
  past_tense:
    internal: true
    terms: [was, were, became, had, c/b, complicated by, required, needed]
    examples: [{text: It became sore., expect: [past_tense]}]
  counselling:
    internal: true
    terms:
      - (counselled|counseled|booklet|leaflet|handout|information sheet|discharge sheet|pre-op (visit|class|teaching))
      - (wants|wishes|wish|agrees|elects|keen|happy|would like) to (proceed|go ahead)
      - (before|ahead of|prior to|after) your
    examples: [{text: She wishes to proceed., expect: [counselling]}]
  settled:
    internal: true
    terms: [(healed|complete healing|resolved|cured|eradicated|settled|cleared|recovered|recalls|no recurrence|well since|no problems)]
    examples: [{text: It healed completely., expect: [settled]}]
  unlikely:
    internal: true
    terms: [unlikely, doubt, doubtful, improbable, less likely]
    unless: [(not|no|little|in) (unlikely|doubt|improbable)]
    examples: [{text: This is unlikely., expect: [unlikely]}]
  own_worry:
    internal: true
    terms: [(patient|pt|he|she|$relative) (is|was|called|rang|) (worried|concerned|afraid|anxious|thinks|fears|wonders|asks)]
    examples: [{text: She is worried., expect: [own_worry]}]
  dismissed:
    description: Dismisses a suspicion without naming it again.
    internal: true
    terms:
      - (this|it|that|both|these|which) (is|was|are|were|has been|have been) (now|since|) (excluded|ruled out|disproved)
      - (exclude|excludes|excluded|rule out|rules out|ruled out) (both|this|it|these|that)
      - work-up ..5 negative
    unless: [(not|cannot|to) (exclude|rule out) (both|this|it|these|that)]
    examples: [{text: This is now excluded., expect: ["dismissed:any"]}]
  sequence:
    internal: true
    terms: [after, following, post, s/p, status post, complicating, complication of, since]
    examples: [{text: After a colectomy., expect: [sequence]}]
