# Wordings for synthetic CT reports; see prose.py. Each course has findings and a conclusion for each scan.

request:
  - "<disease>, [febrile neutropenia|persistent fever|new cough|rising CRP]. [Fungal infection?|Exclude infection.|]"
  - "<disease>. [Restaging|Follow-up|Fever despite antibiotics]."
disease: [AML on induction, ALL, Myeloma, Lymphoma, Allogeneic transplant]
lobe: ["[right|left] [upper|lower] lobe", right middle lobe, lingula]
size: ["[6|9|12|18|25] mm"]

chest.normal:
  - No [pleural|pericardial] effusion.
  - The heart is [normal in size|mildly enlarged].
  - No [mediastinal|hilar] lymphadenopathy.
  - The [central line|PICC] ends in the SVC.
  - The upper abdomen is unremarkable.
  - Minor basal atelectasis.
  - A [calcified granuloma|thyroid nodule] is unchanged.
sinuses.normal: [The orbits are normal., The septum is deviated., No bony erosion., The mastoids are clear.]
abdomen.normal: [No free fluid., The kidneys are normal., The spleen is mildly enlarged., No bowel obstruction.]

chest.fungal:
  - "[A new|An enlarging|A] <size> nodule in the <lobe> has [a ground-glass halo|surrounding ground glass|a hazy margin]."
  - "There is [cavitation|an air crescent] within the <lobe> [nodule|consolidation]."
  - "[Multiple|Several] [new|ill-defined] nodules are seen in both lungs."
  - Wedge-shaped consolidation has developed in the <lobe>.
sinuses.fungal:
  - The [left|right] maxillary sinus is opacified, with [bony erosion|periantral fat stranding|dense contents].
abdomen.fungal: ["There are [multiple|new] [microabscesses|small hypodense lesions] in the [liver|spleen]."]
fungal.conclusion:
  - "[Appearances are|This is] [consistent with|in keeping with|suspicious for|typical of] <named>."
  - "The differential includes <named> and bacterial infection."
  - "[Progression|Partial response] of <named>."
  - Infective change, possibly [opportunistic|atypical].
  - Findings are likely infective.
named: [fungal infection, fungal infection, invasive aspergillosis, angioinvasive infection, fungal disease]

chest.other:
  - "[Patchy|Lobar|Dense] consolidation is present in the <lobe>."
  - Diffuse ground-glass change with septal thickening.
  - "[Multiple|Several] [new|small|stable] nodules are seen in both lungs."
  - A <size> nodule in the <lobe> has [no halo|a hazy margin|smooth margins].
sinuses.other: ["Mucosal thickening is [mild|marked] in the [maxillary|ethmoid] sinuses."]
abdomen.other: ["There are [multiple|stable] [cysts|small hypodense lesions] in the liver.", The caecum is thickened.]
other.conclusion:
  - "[Likely|In keeping with] [bacterial infection|viral infection|fluid overload|drug toxicity|disease relapse]."
  - Findings are likely infective.
  - Non-specific changes; <named> [cannot be excluded|is considered unlikely|is less likely].
  - No features of <named>.

chest.clear: [The lungs are clear., "No nodules, cavities or consolidation."]
sinuses.clear: [The sinuses are clear.]
abdomen.clear: [No focal lesion in the liver or spleen.]
clear.conclusion: ["No evidence of [<named>|infection].", Normal study., No cause for the fever is found.]
