# Invasive fungal disease in CT reports of the chest, sinuses, abdomen and brain. A report is positive
# when the radiologist names the disease or describes a typical sign, and probable when the disease is
# one possibility among others. It needs no training data.
format: 1
name: fungal
description: Invasive fungal disease in CT reports
extends: [core]

lists:
  mould:
    - (aspergillus|aspergillosis|aspergilosis|aspergillous|aspergilus|mucor|mucormycosis|zygomycosis|zygomycete*)
    - (rhizopus|fusarium|fusariosis|scedosporium|scedosporiosis|lomentospora|mould|mold|moulds|molds)
  yeast: [(candida|candidiasis|candidal|candidosis|cryptococc*|histoplasmosis|blastomycosis|coccidioidomycosis)]
  fungal_word: [(fungal|fungus|fungi|mycosis|mycotic|ifd|ifi|angio-invasive), $mould, $yeast]

sections:
  request:
    description: What the referrer asks, or already knows, is not a finding.
    terms:
      - (clinical|) (indication|indications|history|notes|details|information|data|question|context)
      - (reason for (exam|examination|study|scan|referral|request)|request|referral|question|query|hx)
    sets: hypothetical
    until:  # where the findings follow with no heading of their own
      - (findings|there is|there are|comparison|compared|technique|the lungs|appearances|ct (chest|shows))
      - (is|are) (seen|noted|present|demonstrated|identified|typical|consistent|in keeping|suspicious|suggestive)
    examples:
      - {text: "Clinical notes: neutropenic, fungal infection?\nFindings: clear lungs.", expect: [request]}
      - {text: "History: aspergillosis.\nFindings: a cavity.", target: cavity, expect: []}
      - {text: "Indication: fever. Two nodules are typical of aspergillosis.", target: aspergillosis, expect: []}
  report:
    terms: [(report|comment|comments|opinion|interpretation|comparison|lungs|chest|sinuses|abdomen|brain)]
    examples: [{text: "Opinion: normal study.", expect: [report]}]
  indication: remove
  question: remove
  present_illness: remove

cues:
  # Radiologists write these of what they believe, and they outweigh a hedge earlier in the sentence.
  believed:
    terms:
      - (highly|very|strongly|most) (suspicious|suggestive|concerning|worrisome) (for|of)
      - (most likely|almost certainly|typical (of|for)|characteristic (of|for)|classic for|diagnostic of)
    unless: [not (typical|characteristic|diagnostic) (of|for)]
    clears: uncertain
    examples: [{text: Nodules highly suspicious for aspergillosis., target: aspergillosis, expect: []}]
  doubted:
    terms:
      - (unlikely|less likely) (to be|to represent|)
      - (atypical for|unusual for|not (typical|characteristic|suggestive|those|that) (of|for))
      - more (likely|in keeping with|consistent with|suggestive of) ..4 than
    sets: negated
    clears: uncertain
    scope: phrase
    examples: [{text: Atypical for aspergillosis., target: aspergillosis, expect: [negated]}]
  doubted_after:
    terms: [(is|are|seems|appears) (considered|thought|felt|) (very|much|) (unlikely|less likely|not favored|not favoured)]
    sets: negated
    clears: uncertain
    direction: backward
    examples: [{text: Fungal infection is considered unlikely., target: Fungal infection, expect: [negated]}]

concepts:
  fungal_disease:
    terms: [$fungal_word (infection|infections|disease|pneumonia|sinusitis|abscess|abscesses|process|)]
    unless:
      - (anti|non) fungal
      - (mycosis fungoides|mycotic (aneurysm|aneurysms|pseudoaneurysm)|(oral|esophageal|oesophageal|vaginal) candidiasis)
      - (allergic|allergic broncho-pulmonary) (aspergillosis|fungal)
      - $fungal_word (prophylaxis|cover|coverage|culture|cultures|serology|pcr|antigen|markers|ball|balls)
      - (old|healed|prior|remote) (histoplasmosis|coccidioidomycosis)
    examples:
      - {text: Angioinvasive aspergillosis., expect: [fungal_disease]}
      - {text: Known mycosis fungoides., expect: []}
      - {text: This would be atypical for fungal infection., expect: ["fungal_disease:negated"]}
  fungus_ball:
    description: A colony in a cavity, which is not in itself invasive.
    terms: [(aspergilloma|aspergillomas|mycetoma|mycetomas), (fungal|fungus) (ball|balls)]
    examples: [{text: An apical mycetoma., expect: [fungus_ball]}]
  opportunistic_infection:
    terms: [(opportunistic|atypical) (infection|infections|organism|organisms|pathogen|pathogens)]
    examples: [{text: Opportunistic infection., expect: [opportunistic_infection]}]
  halo:
    terms:
      - (halo|halos|haloes|atoll sign|bird's nest sign)
      - (surrounding|peripheral|perilesional|perinodular|rim of|surrounded by) ..2 (ground-glass|ggo)
    unless: [halo (brace|vest|device|traction|fixation)]
    examples: [{text: A nodule with surrounding ground-glass change., expect: [halo]}]
  air_crescent:
    terms: [(air|gas) crescent*, crescent sign, (crescent|crescents|crescentic) ..2 (air|gas|lucency|cavitation), monod sign]
    examples: [{text: An air-crescent has formed., expect: [air_crescent]}]
  named_sign:
    terms: [(halo|atoll|crescent|bird's nest) sign, (reverse|reversed) halo]
    examples: [{text: A reversed halo., expect: [named_sign]}]
  nodule:
    terms: [(nodule|nodules|nodular|nodularity|macronodule|macronodules|mass-like)]
    unless: [(thyroid|adrenal|calcified|subcutaneous|breast|perifissural) (nodule|nodules), nodular (liver|contour|goiter|goitre)]
    examples:
      - {text: Two pulmonary nodules., expect: [nodule]}
      - {text: A thyroid nodule., expect: []}
  cavity:
    terms: [(cavity|cavities|cavitation|cavitating|cavitary|cavitated|cavitatory)]
    unless: [(nasal|oral|pleural|peritoneal|abdominal|thoracic|chest|sinus|uterine|medullary|resection) (cavity|cavities)]
    examples: [{text: A cavitating lesion., expect: [cavity]}]
  consolidation:
    terms: [(consolidation|consolidations|consolidative|infiltrate|infiltrates), air-space (opacity|opacities|disease)]
    examples: [{text: Wedge-shaped consolidation., expect: [consolidation]}]
  ground_glass:
    terms: [ground-glass, ggo]
    examples: [{text: Groundglass opacity., expect: [ground_glass]}]
  tree_in_bud:
    terms: [tree-in-bud]
    examples: [{text: Tree in bud opacities., expect: [tree_in_bud]}]
  sinus_disease:
    terms: [(sinusitis|rhinosinusitis|sinus|sinuses|antrum|mucosal thickening)]
    unless: [(coronary|sagittal|transverse|renal|venous|sigmoid) (sinus|sinuses), gastric antrum]
    examples: [{text: Maxillary sinusitis., expect: [sinus_disease]}]
  invasion:
    terms:
      - (bone|bony|osseous|wall) (erosion|erosions|destruction)
      - (erosion|destruction) of ..4 (wall|bone|plate|palate|septum|lamina)
      - (orbital|intracranial|periantral|retroantral|pterygopalatine) (extension|invasion|fat stranding|infiltration)
    examples: [{text: Erosion of the medial orbital wall., expect: [invasion]}]
  organ_lesions:
    description: The small lesions of hepatosplenic candidiasis.
    terms: [(micro-abscess|micro-abscesses), (target|bull's eye|bullseye) (lesion|lesions)]
    examples: [{text: Splenic microabscesses., expect: [organ_lesions]}]
  immunosuppression:
    terms:
      - (neutropeni*|neutropaeni*|immuno-compromised|immuno-suppress*|leukemia|leukaemia|aml|myelodysplas*|gvhd)
      - (transplant|allograft|hsct|bmt|chemotherapy)
    examples: [{text: Febrile neutropenia., expect: [immunosuppression]}]
  other_explanation:
    terms:
      - (metastasis|metastases|metastatic|carcinoma|adenocarcinoma|malignancy|malignant|neoplasm|neoplastic|tumor|tumour)
      - (tuberculosis|tuberculous|mycobacterial|bacterial|viral|septic emboli|vasculitis|sarcoid*|granuloma*)
      - (edema|oedema|fluid overload|hemorrhage|haemorrhage|infarct|infarction|drug (reaction|toxicity)|aspiration)
    examples: [{text: Pulmonary oedema., expect: [other_explanation]}]
  worse:
    terms: [(new|enlarging|enlarged|larger|increased|increasing|progression|progressed|progressive|worsening)]
    examples: [{text: The lesion is larger., expect: [worse]}]
  better:
    terms: [(smaller|improved|improving|improvement|resolving|decreased|reduced|regressed|regression)]
    examples: [{text: The lesion is smaller., expect: [better]}]

mentions:
  typical_sign:
    description: A halo around a lung lesion, an air crescent, or sinus disease that invades.
    from: [halo, air_crescent, invasion]
    cases:
      - {all: [halo:any@here], any: [nodule:any@nearby, consolidation:any@nearby, cavity:any@nearby]}
      - {all: [air_crescent:any@here], any: [nodule:any@nearby, consolidation:any@nearby, cavity:any@nearby]}
      - {all: [named_sign:any@here]}
      - {all: [invasion:any@here, sinus_disease@nearby]}
    examples:
      - {text: A 12 mm nodule with a ground-glass halo., expect: [typical_sign]}
      - {text: Bony destruction of the left femur., expect: []}
  suggestive_finding:
    description: A finding that fits, in a patient at risk, which the report does not put down to something else.
    from: [nodule, cavity, organ_lesions]
    none: [other_explanation:possible@note, fungal_disease:negated@note]
    cases:
      - {all: [immunosuppression:any@note], any: [worse, cavity@here, organ_lesions@here]}
      - {all: [opportunistic_infection:possible@note]}
    examples:
      - {text: "Indication: neutropenic fever.\nFindings: three new nodules.", expect: [suggestive_finding]}
      - {text: "Indication: neutropenic fever.\nFindings: a stable nodule.", expect: []}
  fungal_evidence:
    description: The disease by name, or a typical sign that nothing else explains; with its flags.
    from: [fungal_disease, typical_sign]
    cases:
      - {all: [fungal_disease:any@here]}
      - {all: [fungal_disease:possible@note]}
      - {none: [other_explanation:possible@note, fungal_disease:negated@note, fungus_ball:possible@note]}
    examples:
      - {text: No evidence of fungal infection., expect: ["fungal_evidence:negated"]}
      - {text: Nodules with halos are in keeping with haemorrhagic metastases., expect: []}

documents:
  fungal:
    cases:
      - {label: positive, any: [fungal_evidence]}
      - {label: probable, any: ["fungal_evidence:uncertain", suggestive_finding, "fungus_ball:possible"]}
    default: negative
    examples:
      - {text: Appearances are consistent with invasive aspergillosis., expect: [positive]}
      - {text: "Right upper lobe nodule with a halo, suspicious of fungal infection.", expect: [positive]}
      - {text: These are more likely bacterial than fungal., expect: [negative]}
      - {text: Patchy consolidation. Fungal infection cannot be excluded., expect: [probable]}
      - {text: "Clinical history: AML, ?fungal infection.\nFindings: the lungs are clear.", expect: [negative]}
      - {text: "Effusions and ground-glass change, compatible with pulmonary oedema.", expect: [negative]}
