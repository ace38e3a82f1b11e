# Part of ssi.yaml: internal concepts for the words that tell order, cause and doubt.
lists:
  of_one_patient:
    - (he|she|him|his|her|pt|pt's|my|i|mr|mrs|ms|pod|s/p|c/o|o/e|today|yesterday|now|new|since|ago|this morning)
    - (was|were|had|noted|seen|shows|showed|grew|expressed|found|diagnosed|admitted|re-admitted|developed|treated|started)
    - (appears|looks|looked|consistent with|c/w|secondary to|due to|2/2|likely|confirmed|present|yes|copious|scant|frank|moderate)
    - (exam|examination|assessment|impression|imp|a/p|plan|diagnosis|diagnoses|dx|addendum|findings|hpi|course|comment|comments)
    - (left|right|lower|upper|distal|proximal|inferior|superior|midline|umbilical|cm|ml|cc|mg)
    - there is (a|an|some|purulent|pus|thick|erythema|redness)
    - (you have|you had|you've|your (culture|swab|scan|photo)|prescribed|opened|packed|drained|sent|positive|treat|treating)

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
    unless: [(the|his|her|my) new]
    examples: [{text: Seen today., expect: [present_time]}]
  other_event:
    internal: true
    terms: [(discharged|discharge|went home|removed|pulled|placed|implanted|inserted|extubated|last seen|follow-up|appointment|until|through|born)]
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
      - (counselled|counseled|booklet|leaflet|handout|information sheet|discharge sheet)
      - (before|ahead of|prior to|after) your
    unless: [(valve|mitral|aortic|anterior|posterior|septal) leaflet, leaflet (vegetation|vegetations|thickening|perforation|prolapse)]
    examples: [{text: She was counselled., expect: [counselling]}]
  before_the_operation:
    internal: true
    terms: [pre-op (visit|class|teaching), (wants|wishes|wish|agrees|elects|keen|happy|would like) to (proceed|go ahead)]
    unless: [(proceed|go ahead) with (rehab*|chemo*|radi*|therapy|discharge|antibiotics|drainage|wash-out|debridement|treatment)]
    examples: [{text: She wishes to proceed., expect: [before_the_operation]}]
  settled:
    internal: true
    terms: [(healed|complete healing|resolved|cured|eradicated|settled|cleared|recovered|recalls|no recurrence|well since|no problems)]
    examples: [{text: It healed completely., expect: [settled]}]
  unlikely:
    internal: true
    terms: [unlikely, doubt, doubtful, improbable, less likely]
    unless: [(not|no|little|in) (unlikely|doubt|improbable)]
    examples: [{text: This is unlikely., expect: [unlikely]}]
  working_diagnosis:
    internal: true
    terms: [(likely|probable|probably|presumed|presumptive|afraid|suspect|suspected|favor*|favour*|(concerning|concern|suspicious|worrisome) for|suggestive of)]
    unless: [less likely]
    examples: [{text: Presumed., expect: ["working_diagnosis:any"]}]
  own_worry:
    internal: true
    terms: [(patient|pt|he|she|$relative) (is|was|called|rang|) (worried|concerned|afraid|anxious|thinks|fears|wonders|asks),
            (i|i'm|im|i am) (think|worried|scared|afraid|wonder), is (it|this) infected]
    examples: [{text: She is worried., expect: [own_worry]}]
  dismissed:
    description: Dismisses a suspicion without naming it again.
    internal: true
    terms:
      - (this|it|that|both|these|which) (is|was|are|were|has been|have been) (now|since|) (excluded|ruled out|disproved)
      - (exclude|excludes|excluded|rule out|rules out|ruled out) (both|this|it|these|that)
      - work-up ..5 negative
      - (not|non) (-|) (infective|infectious)
    unless: [(not|cannot|to) (exclude|rule out) (both|this|it|these|that)]
    examples: [{text: This is now excluded., expect: ["dismissed:any"]}]
  not_the_source:
    description: Says that an infection does not come from the place that the sentence names.
    internal: true
    terms:
      - ($not|unlikely|doubt|ruled out as|excluded as) ..5 (source|cause|focus|nidus|origin|site) (of|for) (the|his|her|this|any|) $infection
      - (source|cause|focus|origin) of (the|his|her|) $infection (is|was|does|) ($not|unlikely) ..4 (wound|$incision|$implant|site)
      - $infection (is|was|) ($not|unlikely) (to be|) (from|coming from|arising from|related to) (the|his|her) (surgical|) (wound|$incision)
    unless: [(no|little|without) doubt, $not (only|just), ($not|cannot|can't) (been|be|yet|) (excluded|ruled out)]
    examples: [{text: Incision not the source of infection., expect: [not_the_source, ssi.negative]}]
  sequence:
    internal: true
    terms: [after, following, post, s/p, status post, complicating, complication of, since]
    examples: [{text: After a colectomy., expect: [sequence]}]
  newly:
    description: Says that a finding is a fresh one.
    internal: true
    terms: [(new|developed|develops|developing|c/b|complicated by|re-admitted|re-admission|returns|re-presents|recurrent|now)]
    unless: [now ..2 (s/p|post|out|pod)]
    examples: [{text: She developed a fever., expect: [newly]}]
  improving:
    internal: true
    terms: [(resolved|resolving|improving|decreased|decreasing|smaller|treated|settled|settling)]
    examples: [{text: It is resolving., expect: [improving]}]
  onset_word:
    description: Ties a date in another phrase to the infection.
    internal: true
    terms: [(began|begun|onset|developed|diagnosed|noted|noticed|appeared|first|since|presented|admitted|re-admitted|opened|started)]
    unless: [started ..3 (chemo*|radi*|warfarin|insulin|therapy)]
    examples: [{text: It began on Monday., expect: [onset_word]}]
  called_postoperative:
    internal: true
    terms: [$post_op]
    unless: [$post_op (day|check|course|visit|week)]
    examples: [{text: A postoperative abscess., expect: [called_postoperative]}]
  general_opener:
    description: Opens text about any patient, such as a list of risks, advice or a teaching record.
    internal: true
    terms:
      - (risks|risk of)
      - (problems|complications|side effects) ..2 (include|included|including|may|can|could)
      - (warning signs|danger signs|red flags|know the signs|(look|watch) (out|) for|what to expect|when to (call|seek|get))
      - (information|advice|instructions|leaflet|education|teaching) (given to|to|for) (the|) (patient|patients|veteran|carer|family)
      - (patient|discharge|aftercare) (information|advice|education|instructions|teaching)
      - (education|teaching|information|advice) (provided|given|topics)
      - (leaflet|handout|booklet|fact sheet|teach-back|care bundle|topics|going home after|after your|what is a|what are)
      - (seek (medical|urgent|help|advice)|call 911|ring 999|return precautions|safety-net*|consent*)
      - (parq|parq'd|(and|or|even) death|risk calculator|to be (tracked|monitored|reported)|such as :)
      - (spoke|talked|asked) (about|through|re)
      - (rp|rps|precautions) (given|reviewed|discussed)
      - explained ..5 about
      - (knowledge deficit|deficient knowledge)
      - (accepts|understands|accepted|understood) the (possibility|chance)
      - (call|phone|ring|contact) (your|the|us) ..4 if
    unless: [(high|increased|low) risk of, (valve|mitral|aortic) leaflet, leaflet (vegetation|vegetations)]
    examples: [{text: Know the signs., expect: [general_opener]}]
  advice_recorded:
    description: Ends a sentence that only records a consent or a leaflet. What follows is the note again.
    internal: true
    terms: [(obtained|given|signed|discussed|reviewed|provided|verified|explained|on (the|) chart) .]
    examples: [{text: Consent obtained., expect: [advice_recorded]}]
  about_this_patient:
    description: Words that only a sentence about one patient has, or that open a part of a note that is.
    internal: true
    terms:
      - $of_one_patient
      - "(incision|wound|drainage|exudate|site|skin|description|type|appearance) :"
    unless: [(he or she|his or her|if (there is|present)|(was|were) (discussed|explained|reviewed)|d/w pt|with (the|) pt), if you (have|had), as prescribed,
             you have (signs|symptoms|any), (call|phone|ring|contact) your ..3 now, (is|are|be) (opened|drained|treated|found|seen) (to|with|by|if|when)]
    examples: [{text: Seen today., expect: [about_this_patient]}]
  earlier_episode:
    description: Puts an infection down to an earlier operation or birth, or to another hospital's.
    internal: true
    terms:
      - (had|got|infection) (with|after|following) (her|his|my|the) (son|daughter|first|last|previous|prior|other|eldest|twins)
      - (went through|suffered|had|got) (with|after) (her|his|my) ..2 (surgery|operation) (years|last year|before|.)
      - (last time|previous (pregnancy|section|delivery)|years back|(on|in) the (other|opposite|contralateral) (side|knee|hip))
      - (after|following|from) (an|the|his|her|) (outside|osh|previous|prior) (hospital|) (surgery|operation|section|colectomy|repair|procedure)
    examples: [{text: As she had with her first., expect: [earlier_episode]}]
  addressing:
    description: Speaks to the reader, or of what happens as a rule.
    internal: true
    terms: [you, your, can, usually, sometimes, often, (is|are) (a|all|) (sign|signs|symptoms) of, causes, (call|phone|ring) (the|us),
            is not normal, is not ., (site|wound|post-op) infections, ssis,
            (ssi|infection) (follow-up|questions|questionnaire|surveillance|screening|bundle|prevention|audit|rate|rates),
            edu, s/s, (some|many|most|few) (people|patients|women|men|infections|wounds|incisions),
            (a|an) ..2 ($infection|$abscess|$implant|wound) (may|might) (need|require|have to|cause|develop),
            is an infection (in|of|that|which), these include, (should|must) be correlated]
    unless: [can (not|be seen), (the|i|we|he|she) can, (no|other|possible) causes, thank you]
    examples: [{text: Rest when you can., expect: [addressing]}]
  first_presentation:
    description: Opens the story of an illness that brought the patient in.
    internal: true
    terms:
      - (presented|presenting|referred|admitted|came|transferred|visited|evaluated) (to|with|at|in|for|because|our|complaining)
      - (complaint|complaints) of
    examples: [{text: She presented with pain., expect: [first_presentation]}]
  item_of_a_list:
    description: The bare word between commas is one of the things asked about, or to watch for.
    internal: true
    terms: ['(,|/|\() pus (,|/|\)|or)']
    examples: [{text: "Fever, pus, bleeding.", expect: [item_of_a_list]}]
  time_ago:
    internal: true
    terms: [$time_span (ago|earlier|previously|before|back), recently, last (week|month), s/p, $post_op]
    examples: [{text: Repaired ten days ago., expect: ["time_ago:any"]}]
  complication:
    internal: true
    terms: [(c/b|complicated by|complicating|complication|complications|developed|re-admitted|subsequently|later|leak|leakage)]
    examples: [{text: Course c/b ileus., expect: [complication]}]
  seen_at_operation:
    description: Tells of what an operation, or the specimen from it, brought to light.
    internal: true
    terms:
      - (intra-operatively|intra-operative|exploration|post-mortem|autopsy|macroscopic*|microscopic*|biopsy|biopsies)
      - (histolog*|histopatholog*|patholog*|eosin|neutrophil infiltration)
    examples: [{text: Histology showed it., expect: [seen_at_operation]}]
  unticked_item: {internal: true, terms: [$empty_box], examples: [{text: "[ ] Pus", expect: [unticked_item]}]}
  ticked_item: {internal: true, terms: [$ticked_box], examples: [{text: "[x] Pus", expect: [ticked_item]}]}
