# Syndromes in emergency department chief complaints. A complaint may have several.
# A queried symptom or diagnosis ("?flu") counts; a denied, past or other person's one does not.
format: 1
name: syndromes
description: Flu-like illness, acute respiratory illness and diarrhoea in chief complaints
extends: [core]

lists:
  # Spellings are built from the slips that people make in each part of the word.
  fever_word: [(fever|fevr|feaver|fevor|fver|feever|fevre|fevere|feber|fevver|feverr|fvr)(|s|ish)]
  cough_word: [(cough|cogh|coug|couh|cugh|coughh|couhg|cuogh|cought|caugh|coff|cof|cgh)(|s|ed|ing|in)]
  breath: [(breath|breathe|breth|breat|brath|breah|breaht|beath|bretah|br)]
  breathing: [(breathing|breating|brething|breathin|breatheing|braething|breahting|respiration|respirations|resps)]
  flu_word: [(flu|flue|influenza|influenze|influensa|infuenza|influnza|infleunza|influeza|inluenza|grippe)]
  stool: [(stool|stoll|bm|poo|poop|motion|bowel|bowel movement|bowel motion|bowel action)(|s), feces, faeces]
  gut: [stomach, tummy, gastric, intestinal, gi, belly]
  joined: [/, "&", +, and, ","]

cues:
  # A complaint gives no instructions, so "come in for worsening cough" is no warning.
  watch_for: remove
  history_of:
    add:
      # At triage, "history of fever" or "hx COPD, SOB" gives today's symptom.
      skips: [fever, cough, sore_throat, coryza, aches, breathless, wheeze, loose_stools]
      unless:
        - $digit (/7|/24|/52|d|wk) (history|hx|h/o) (of|)
        - (1|2|3|4|5|6|7|8|9|10|12|24|48)(d|day|days|h|hr|hrs|wk) (history|hx|h/o) (of|)
    examples:
      - {text: "3/7 hx of gastro", target: gastro, expect: []}
      - {text: "Ankle injury, hx of pneumonia", target: pneumonia, expect: [historical]}
  since_replaced:
    terms: [(history|hx|h/o) ..5 (now|here for|here with|here today|presents|presenting)]
    unless: [($duration_unit|/7|/24|/52) (history|hx|h/o)]
    sets: historical
    direction: between
    examples: [{text: "h/o diarrhea, here for a cut", target: diarrhea, expect: [historical]}]
  lasting:
    description: A symptom that has a duration is no part of the list of denials before it.
    terms:
      - ", ..4 (x|for) ($digit|a|one|two|three|four|five|few|a few|several)"
      - ", ..4 (x(1|2|3|4|5|6|7|8|9)*|/7|/24|/52|since)"
    unless: [", ..4 (or|nor)"]
    stops: negated
    examples:
      - {text: "nil fever, cough 3/7", target: cough, expect: []}
      - {text: "no fever, chills, or cough x 3 days", target: chills, expect: [negated]}
  other_denial:
    description: A denial of something that is no symptom does not run on to symptoms.
    terms: ["(allergies|contacts|exposure|travel|pmh|pmhx|hx|history|meds|medications|trauma|injury) ,"]
    stops: negated
    examples: [{text: "no sick contacts, fever, cough", target: cough, expect: []}]
  relative:
    add:
      unless: [(bib|by|per|via|with) ..1 $relative (with|w/|:)]
    examples:
      - {text: "BIB mother with fever and cough", target: fever, expect: []}
      - {text: "Rash. Sister has the flu", target: flu, expect: [family]}
  lacking:
    description: These are symptoms, and deny nothing that follows.
    terms:
      - no (appetite|energy|voice|taste|smell|sense of|sleep|strength|urine|wet|oral intake|po intake|intake)
      - not feeling (well|good|right|great|better|any better|too good|very well)
      - non-(productive|prod|bloody|bilious|stop|resolving|improving|infectious|specific)
    examples: [{text: "no appetite, fever, cough", target: cough, expect: []}]
  exposure:
    terms: [(exposure|exposed) to, contact (with|of|w/), (vaccine|vaccination|vaccinated|shot) (for|against)]
    sets: hypothetical
    scope: phrase
    reach: 3
    examples: [{text: "exposed to flu, has a cough", target: flu, expect: [hypothetical]}]
  exposure_after:
    terms:
      - (exposure|exposed|contact|contacts|shot|shots|jab|vax|vac|vaccine|vaccination|immunization|immunisation)
      - (test|testing|swab|screen|screening)
    unless: [(test|swab) (positive|pos|+)]
    only: [influenza, respiratory_infection]
    sets: hypothetical
    direction: backward
    scope: phrase
    reach: 1
    examples: [{text: "sore arm after flu shot", target: sore arm, expect: []}]
  long_standing:
    terms: [chronic]
    sets: historical
    scope: phrase
    reach: 2
    unless: [acute (on|and|or|upon) chronic, (worsening|worse|increased|exacerbation of) chronic]
    examples: [{text: "chronic cough", target: cough, expect: [historical]}]

concepts:
  fever:
    terms:
      - $fever_word
      - (febrile|febril|pyrexia|pyrexial|pyrexic|f/c|f/c/s|chill|chills|chils|chilling|rigor|rigors|rigours|shivers)
      - (high|elevated|raised|running a) (temp|temps|temperature)
    regex: ['\bt(?:emp(?:erature)?|max)?[ :=]*(?:of )?(?:3[89]|4[01]|100\.[4-9]|10[1-6])\b']
    unless: [(hay|rheumatic|cabin) fever, fever (blister|blisters), a-febrile]
    examples:
      - {text: "FEVR X2D", expect: [fever]}
      - {text: "temp 39.2 at home", expect: [fever]}
      - {text: "T 36.8, hay fever", expect: []}
  cough:
    terms: [$cough_word, sputum, phlegm, flem, (haemoptysis|hemoptysis|hemoptisis)]
    unless: [cough (syrup|medicine|mixture|drop|drops|drug)]
    examples:
      - {text: "prod cogh", expect: [cough]}
      - {text: "drank cough syrup", expect: []}
  sore_throat:
    terms:
      - (sore|soar|sor|painful|scratchy|strep) (throat|thorat|throut|troat|thoat|throad)
      - (throat|thorat|throut|troat) (pain|ache|hurts|soreness|sore|infection)
      - (pain in (the|) throat|pain , throat|sorethroat|pharyngitis|pharingitis|tonsillitis|tonsilitis|laryngitis)
    examples: [{text: "soar throat", expect: [sore_throat]}]
  sore_throat_initials:
    description: Too ambiguous to count without a fever.
    terms: [st, s/t]
    unless: [st (elevation|depression|change|segment)*, st .]
    examples:
      - {text: "fever, ST", expect: [sore_throat_initials]}
      - {text: "ST elevation", expect: []}
  coryza:
    terms:
      - (runny|running|runy|stuffy|blocked|snotty) nose
      - (rhinorr*|rhinorh*|rinorr*|coryza|coryzal|congestion|congested|nasal (discharge|drainage))
      - (common|head|chest|bad|has a|have a) cold
      - cold (symptoms|sx|sxs|s/s|like)
      - (cough|flu) $joined cold
    regex: ['^\s*cold(?=\s*(?:$|[,;/&]|x ?\d|for\b))']  # as the complaint itself
    unless: [(csf|cerebrospinal fluid) rhinorr*, (pelvic|venous|hepatic|vascular|liver) congestion, cold (sore|foot|leg)]
    examples:
      - {text: "runny nose", expect: [coryza]}
      - {text: "Cold x3 days", expect: [coryza]}
      - {text: "has a cold foot", expect: []}
  aches:
    terms:
      - (body|muscle|general|generalized|generalised) (ache|aches|aching)
      - (bodyache|bodyaches|myalgia|myalgias|mylagia|achy|achey|aches and pains|(aching|aches) all over)
    examples: [{text: "body aches", expect: [aches]}]
  breathless:
    terms:
      - (sob|s.o.b|s/o/b|shob|soboe|sobe|soa|doe|dib|d.i.b|dysp|dyspn*|dispn*|dypsn*|dyspena|dsypnea|breathless*|tachypn*)
      - (sh|short|shortness|shortnes|shorness|shotness|shortess|sortness|out) (of|) ($breath|air)
      - (difficult|difficulty|difficulties|diff|dificulty|difficuly|trouble|problem|problems) (in|with|) $breathing
      - (labored|laboured|fast|rapid|noisy|heavy|work of) $breathing
      - $breathing (difficulty|difficulties|problem|problems|trouble|issues|fast)
      - (can't|cant|cannot|can not|unable to|hard to|struggling to) (catch (his|her|my|)|) $breath
      - (resp|respiratory|respitory) (distress|difficulty|failure|arrest|symptoms|sx|problem|problems|complaint)
      - (increased|inc|incr) wob
      - (orthopnea|orthopnoea)
      - (hypoxia|hypoxic|hypoxemia|hypoxaemia|desat*|low (o2|oxygen|sats|spo2))
    unless: [(john|jane) doe, hypoxic (brain|ischemic|ischaemic)]
    examples:
      - {text: "INCREASING SOB", expect: [breathless]}
      - {text: "shortnes of breth", expect: [breathless]}
      - {text: "Jane Doe, found down", expect: []}
  wheeze:
    terms:
      - (wheez*|weez*|whez*|wheese|wheesing|stridor)
      - (asthma|athsma|asma|ashtma|copd|coad) (attack|exacerbation|exac|exacerb|flare)
      - (asthma|copd) ..3 exacerbation
      - (exacerbation|exac|flare) (of|) (asthma|copd|coad)
      - (status asthmaticus|aecopd|acute asthma)
    regex: ['^\s*asthma(?=\s*(?:$|[,;/&]|x ?\d))']  # as the complaint itself
    examples:
      - {text: "asthma attack, weezing", expect: [wheeze]}
      - {text: "refill of asthma inhaler", expect: []}
  respiratory_infection:
    terms:
      - (pneumonia|pnuemonia|pneumona|penumonia|pnemonia|neumonia|pneomonia|pnumonia|pna|bronchopneumonia)
      - (bronchitis|bronchitus|broncitis|bronchiolitis|broncholitis|bronchilitis|croup|croupy|pertussis)
      - (uri|urti|lrti|lri|rsv|covid|covid19|coronavirus|sars|acute sinusitis|nasopharyngitis|tracheitis)
      - (chest|lung|resp|respiratory|respiratory tract|sinus|upper resp) (infection|infections|infxn|illness)
    examples:
      - {text: "on antis for chest infection", expect: [respiratory_infection]}
      - {text: "covid vaccine", expect: ["respiratory_infection:hypothetical"]}
  influenza:
    terms: [$flu_word, flulike, fluish, ili, h1n1, h3n2, h5n1, viral (syndrome|illness)]
    unless: [$gut $flu_word, (h|h.|haemophilus|hemophilus) $flu_word]
    examples:
      - {text: "flu-like sx", expect: [influenza]}
      - {text: "stomach flu", expect: []}
  loose_stools:
    terms:
      - (diarr*|diarh*|diahr*|dirrh*|dairrh*|darrh*|dierrh*|diorrh*|dihar*|diarea|diaria|direa|direah|diar)
      - (dia|di|dai|die|dio|dya)(r|rr)(h|)(ea|oea|ia|eah)
      - (loose|watery|liquid|runny|frequent) $stool
      - (loose|watery) (and|,|) (bloody|watery|green|yellow|brown) $stool
      - $stool (loose|watery)
      - (the runs|lbm|nvd|dnv|n v d)
      - (n|nausea) $joined (v|vomiting) $joined d
      - (n|v|vomiting) $joined d
      - d $joined (v|vomiting|n/v)
    unless: [(post|s/p|after|following) nvd, (vitamin|vit) d]
    examples:
      - {text: "N/V/D x 2 days", expect: [loose_stools]}
      - {text: "D&V", expect: [loose_stools]}
      - {text: "diarhoea", expect: [loose_stools]}
      - {text: "N/V, dizzy", expect: []}
  gut_infection:
    terms:
      - (gastroenteritis|gastroenteritus|gastroentritis|gastro|enteritis|dysentery|food poisoning|cholera)
      - $gut (flu|bug|virus)
      - (norovirus|rotavirus|shigellosis|giardiasis|c diff|c. diff|cdiff|infectious colitis)
    unless:
      - gastro (clinic|referral|team|review|consult|appt|tube|intestinal|esophageal|oesophageal|reflux|bleed)
      - (regional|radiation) enteritis
    examples:
      - {text: "?gastro", expect: ["gut_infection:uncertain"]}
      - {text: "gastro-oesophageal reflux", expect: []}

documents:
  flu_like:
    description: Influenza by name, or fever with a cough, a sore throat, a cold or aches.
    cases:
      - {label: positive, any: ["influenza:possible"]}
      - label: positive
        all: ["fever:possible"]
        any: ["cough:possible", "sore_throat:possible", sore_throat_initials, "coryza:possible", "aches:possible"]
    examples:
      - {text: "fever/cough/body aches", expect: [positive]}
      - {text: "?flu", expect: [positive]}
      - {text: "cough, denies fever", expect: []}
      - {text: "wants flu shot", expect: []}
      - {text: "fever", expect: []}
  acute_respiratory:
    description: A new symptom or infection of the airways or lungs.
    cases:
      - label: positive
        any:
          - cough:possible
          - sore_throat:possible
          - coryza:possible
          - breathless:possible
          - wheeze:possible
          - respiratory_infection:possible
    examples:
      - {text: "SOB, MOIST COUGH, RR 24", expect: [positive]}
      - {text: "come in for worsening cough", expect: [positive]}
      - {text: "chest pain, nil SOB or cough", expect: []}
      - {text: "fall, hx pneumonia", expect: []}
  diarrhoea:
    description: Loose stools, or an infection of the gut by name.
    cases:
      - {label: positive, any: ["loose_stools:possible", "gut_infection:possible"]}
    examples:
      - {text: "abd pain, watery stools", expect: [positive]}
      - {text: "vomiting, no diarrhea", expect: []}
      - {text: "denies n/v/d", expect: []}

examples:
  - {text: "hx htn, copd, non-productive cough", expect: [acute_respiratory.positive]}
  - {text: "fever, cough and diarrhoea", expect: [flu_like.positive, acute_respiratory.positive, diarrhoea.positive]}
  - {text: "+cough -fever -diarrhea", expect: [flu_like.negative, acute_respiratory.positive, diarrhoea.negative]}
