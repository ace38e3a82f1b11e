# Part of core.yaml: headings, and the flags of their sections.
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
      - (procedure|procedure/surgical) history
      - (pmh|pmhx|psh|pshx|pmh/psh|pmsh|past|hx|past problems|resolved problems|inactive problems|past illnesses)
      - (past|previous|prior) (surgeries|operations|procedures|admissions|hospitalizations|infections)
    sets: historical
    keeps: [medical, surgical, illnesses, operations, surgeries, childhood, other]
    until: &back_to_the_present
      - (presents|presenting|presented today|here for|here with|comes in|admitted with|today|tonight|this morning)
      - (on exam|on examination|o/e|exam shows|exam reveals|examination shows|now with|now has|pod)
      - (bp|spo2|pulse|temp|tmax) $number
      - (wound|incision) ..4 (is|looks|appears)
    examples:
      - {text: "PMH:\n- diabetes\n- wound infection", target: wound infection, expect: [historical]}
      - {text: "PMH: diabetes\nAbdomen: wound infection", target: wound infection, expect: []}
      - {text: "PMH: gout, asthma. Presents with a wound infection.", target: wound infection, expect: []}
      - {text: "PMH: gout BP 120/70. Pus at the top end.", target: Pus, expect: []}
      - {text: "PMH: gout, asthma\nThe top of the scar has opened, with pus under it.", target: pus, expect: []}
      - {text: "PMH: gout, asthma  Fever and cough.", target: Fever, expect: []}
      - {text: "PMH: gout, asthma\nWound infection after a colectomy", target: Wound infection, expect: [historical]}
      - {text: "PAST MEDICAL HISTORY\nShe had a wound infection after her colectomy.", target: wound infection, expect: [historical]}
      - {text: "Her past medical history was reviewed. Pus is draining.", expect: []}
  problem_list:
    description: The standing list, which keeps an entry long after the illness. A stay's own problems are diagnoses.
    terms:
      - (patient|) (active|chronic|computerized|ongoing|) problem list
      - (problem list|problems) (/|and|&) (past medical history|pmh|medical history)
      - (chronic|ongoing|historical|non-hospital|resolved hospital) (problems|conditions|medical problems)
      - (co-morbidities|comorbid conditions|significant past history|past medical/surgical history)
      - (active|current|known) (problems|conditions|medical problems)
      - (computerized|) problem list is the source for the following
    sets: historical
    keeps: [diagnosis, diagnoses, diagnosis date, ongoing, historical, active, inactive, chronic, resolved, problem, noted]
    until:
      - (presents|presenting|presented today|here for|here with|comes in|admitted with|today|tonight|this morning)
      - (on exam|on examination|o/e|exam shows|exam reveals|now with|now has|pod|he|she|pt|reports|continue|start|started)
      - (wound|incision) (is|has|with|looks|appears|red|draining|opened)
      - (bp|spo2|pulse|temp|tmax) $number
    examples:
      - {text: "Patient Active Problem List\nDiagnosis\n• Wound infection", target: Wound infection, expect: [historical]}
      - {text: "Problem list:\n- gout\n\nThe incision is draining pus.", target: pus, expect: []}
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
      - (active problems|problems|active issues|complications|(active|) hospital problems|hospital problem list)
      - (principal|primary) problem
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
      - (assessment|impression) (and|&|/) (plan|recommendation|recommendations)
      - (final|clinical|diagnostic|overall|radiologic|radiographic) (impression|impressions|assessment)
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
      - (problems|signs|symptoms|complications|things) to (watch|look|watch out|look out) for
      - (signs|symptoms|signs and symptoms) of an infected ..2 (wound|incision|joint|replacement|cut|implant)
      - (contact|call|phone|ring) ..4 (nurse|doctor|surgeon|office|clinic|team|provider|gp|ward) (for|if|when)
      - (get|seek) (help|medical care|immediate medical care|medical advice) (right away|) if
      - (yellow|amber|red) (zone|light)
      - (signs|symptoms|signs and symptoms) of (a|an) (wound|surgical site|) infection
      - (yellow|amber|red) (zone|light|) - (call|go|get|seek|contact) ..5 (today|now|away|911|999|nurse|doctor|office)
      - when should (i|you) ..4 (help|care|doctor|surgeon|call)
      - (signs|symptoms|signs and symptoms) ..3 to (watch for|look for|report|look out for)
      - (patient|discharge|wound care|home care|after-care|post-op|post-operative) (education|teaching|information)
    sets: hypothetical
    until: &back_to_the_patient
      - (on exam|on examination|exam shows|exam reveals|today|this morning|at present|addendum|you (were|are being) treated for)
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
      - (serious|significant|unavoidable) or frequently occurring risks
      - (common|uncommon|less common|rare|serious|frequent|occasional|known) (risks|side effects)
      - what (can|could|might) go wrong
      - (what are the|) (known|) risks (and side effects|) of (this|the) (treatment/procedure|procedure|operation|surgery)
    sets: hypothetical
    until: [(was taken|was brought|was placed|was prepped|on exam|on examination|today)]
    examples:
      - {text: "Risks discussed: bleeding, infection, leak.", target: infection, expect: [hypothetical]}
