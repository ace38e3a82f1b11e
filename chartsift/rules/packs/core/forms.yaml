# Part of core.yaml: the printed parts of care plans, teaching records, questionnaires, scores and protocols.
lists:
  asks:
    - (do|did|have|are|were) you
    - (is|was|has|does|did) your
    - (does|did|has|is|was) (the|) (patient|pt)
    - (is|are|was|were) there any
    - (has|have) there been
    - any
cues:
  care_plan_problem:
    description: A problem is the title of a care plan where a goal follows it. Elsewhere it is a diagnosis.
    regex:
      - ':(?:(?<=problem:)|(?<=problem :)|(?<=problem \d:)|(?<=problem #\d:)|(?<=problem \d :))(?=[^.:]{1,120}(?:\b(?:goals?|outcomes?|aims?|description|priority)\b[^.:]{0,20}:))'
    sets: hypothetical
    scope: sentence
    examples:
      - {text: "Problem: Wound infection\nGoal: Heals", target: Wound infection, expect: [hypothetical]}
      - {text: "Problem: Wound infection\nPlan: Keflex", target: Wound infection, expect: []}
  printed_field:
    description: The label says that its value is an aim, a topic, an order or a definition.
    terms:
      - (patient|pt|short term|long term|nursing|care plan|shift|) (goal|goals|aim|aims) ($digit|) (:|-)
      - (expected|desired|target|goal/|goals/) (outcome|outcomes) (:|-)
      - '(ipoc|ipocs|care plan|care plans|plans of care|cpg|noc|nic) (initiated|active|) :'
      - (intervention|interventions|action|actions) (:|-) ($digit .|) (assess|monitor|observe|inspect|teach|educate|instruct|report|notify|maintain|prevent|identify)
      - '(education|teaching|learning|instruction) (topic|topics|point|points|provided|given|content|materials|needs|objectives|record|) :'
      - '(topic|topics|point|handouts|handout|leaflets|materials) (taught|covered|reviewed|given|provided|discussed|) :'
      - '(order set|orderset|power plan|powerplan|bundle|guideline|policy|measure|quality measure|definition|definitions) (name|used|) :'
      - (notify|call|page) (md|provider|physician|surgeon|doctor|house officer|ho) (for|if|:)
      - '(key|legend|scale|reference|references|disclaimer|rationale for prophylaxis) :'
    until: [(not met|unmet|noted|observed|today|heal|treat|resolve|clear)]
    at: start
    sets: hypothetical
    clears: [uncertain, negated]
    scope: sentence
    examples:
      - {text: "Education Topics: Signs of wound infection, splinting", target: wound infection, expect: [hypothetical]}
      - {text: "Interventions: pus expressed, wound packed", target: pus, expect: []}
  aim:
    terms:
      - will (remain|be|stay) free (of|from)
      - will (not|) (show|exhibit|demonstrate|display|have|develop) no
      - will not (develop|show|exhibit|experience|acquire)
    sets: hypothetical
    scope: sentence
    examples: [{text: "Patient will remain free of infection.", target: infection, expect: [hypothetical]}]
  printed_item:
    description: What follows the item shows that it is a topic, an aim, a nursing risk or a class of wound.
    terms:
      - (:|-|) (verbalizes|verbalized|verbalises|demonstrates) understanding
      - (:|-) (needs reinforcement|needs further teaching|teach-back|returns demonstration|taught|goal met|outcome met)
      - ", (risk (of|for)|potential for)"
      - (care instructions|patient information)
      - \( ongoing , (progressing|not progressing) \)
      - (:|-) (adult|pediatric|paediatric) (inpatient|)
    unless:
      - (patient|pt|he|she|family|wife|husband|and|who|,) (verbalizes|verbalized|verbalises|demonstrates)
    at: end
    sets: hypothetical
    direction: backward
    scope: phrase
    examples:
      - {text: "Ed-Infection Signs/Symptoms :   Verbalizes understanding", target: Infection, expect: [hypothetical]}
      - {text: "Infection, Risk of", target: Infection, expect: [hypothetical]}
  wound_class:
    description: The name of class IV is printed whatever made the wound dirty.
    terms:
      - dirty (/|-|or|and|,|) infected
      - (wound class|wound classification|class (iv|4)) (:|-|) (iv|4|) (-|) infected
    sets: hypothetical
    direction: between
    examples: [{text: "Wound Class :   Dirty/Infected", target: Infected, expect: [hypothetical]}]
  score:
    terms:
      - (risk|nsqip|sts|p-possum|possum|sort|nela) (calculator|estimate|estimates|prediction|predictions|model)
      - (predicted|estimated|calculated|expected|average|baseline) (30-day|) (risk|risks|probability|outcomes)
      - (quality|core|performance|outcome) (measure|measures|indicator|indicators|metric|metrics)
      - (scip|psi|nqf|mips|cquin) (-|#|) (inf|$digit)
    sets: hypothetical
    scope: sentence
    examples: [{text: "Risk calculator: wound infection, pneumonia.", target: pneumonia, expect: [hypothetical]}]
  percentage:
    description: A percentage straight after a name is its risk.
    regex: ['%(?<=\d%)']
    at: end
    sets: hypothetical
    direction: backward
    scope: phrase
    reach: 2
    examples: [{text: "Surgical Site Infection   2.9%", target: Infection, expect: [hypothetical]}]
  odds:
    terms: [\( (about|up to|approx|around|) $digit in (10|20|25|50|100|200|250|500|1000) \), \( (about|up to|approx|around|less than) $digit % \)]
    sets: hypothetical
    direction: backward
    scope: phrase
    reach: 1
    examples: [{text: "Wound infection (1 in 20)", target: Wound infection, expect: [hypothetical]}]
  choices:
    description: The choices or the key that a form prints in brackets are not its answer.
    regex:
      - '\((?=[^()/]{2,30}/[^()/]{2,30}/[^()]{2,80}\) ?[:?])'
      - '\((?=\d ?= ?[^()=]{2,40}\d ?=)'
    sets: hypothetical
    scope: sentence
    examples:
      - {text: "Exudate (serous / bloody / purulent): serous", target: purulent, expect: [hypothetical]}
      - {text: "Exudate (serous / bloody / other): purulent", target: purulent, expect: []}
  unanswered:
    terms: [$asks ..25 ?]
    unless: ["? (a|ans|answer|response|patient|pt|) (:|-|states|says|reports|) (yes|y|no|n|none|denies|some|a little|$ticked_box|$unticked)"]
    at: start
    sets: hypothetical
    clears: uncertain
    direction: between
    examples:
      - {text: "Have you had any pus from the wound?", target: pus, expect: [hypothetical]}
      - {text: "Have you had any pus from the wound? Yes", target: pus, expect: []}
  left_blank:
    terms:
      - (:|?) (__|___|____|_____|______|_______|________|_________|__________|\*\*\*)
      - (:|?|) (yes|y) (/|or) (no|n)
      - (:|?|) $unticked (yes|y) $unticked (no|n)
      - (:|?|) (yes|y) $empty_box (no|n) $empty_box
      - (:|?|-) (not (assessed|asked|answered|recorded|documented|applicable|completed)|unanswered)
    regex: ['_(?<=[:?] _)_{10,}']
    unless: ["(yes|y) / (no|n) (:|?|-|) (yes|y|no|n)", "(yes|y) / (no|n) ) (:|?|-|) (yes|y|no|n)"]
    at: end
    sets: hypothetical
    clears: uncertain
    direction: backward
    examples:
      - {text: "Wound infection: ___", target: Wound infection, expect: [hypothetical]}
      - {text: "Wound infection? Y/N", target: Wound infection, expect: [hypothetical]}
