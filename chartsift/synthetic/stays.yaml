# Wordings for synthetic hospital stays; see prose.py. Each infection has its signs, the names that it is
# given, its drugs, its specimen and its organisms.

admission:
  - "Admitted with <complaint>. History of <history>. <state> Plan: <routine>"
  - "HPI: <complaint>.\nPMH: <history>.\nExam: <state>\nPlan: <routine>"
progress: ["<state> <routine>", "Ward round. <state>\nPlan: <routine>"]
discharge: ["Discharged home. <course> Return if [fever|cough|dysuria] develops."]
uneventful: [Recovered well., No complications., Slow recovery.]
eventful: ["[Treated for|Course complicated by|Recovering from] <named>.", Recovered well.]
complaint: [heart failure, a fall, stroke, chest pain, renal failure, a hip fracture, bowel obstruction, confusion]
history: [diabetes, hypertension, "COPD and pneumonia", recurrent UTI, dementia, "C. diff colitis"]
routine:
  - "[Continue|Start|Stop] [physiotherapy|fluids|heparin|diuretics]."
  - "[Remove|Flush] the [catheter|central line]."
  - Mobilize to prevent pneumonia.
  - Awaiting [rehabilitation|a nursing home].
well:
  - "[Comfortable|Stable|Tired|Improving] today."
  - "Afebrile. [No cough|No dysuria|No diarrhea|Chest clear]."
  - No signs of [infection|pneumonia|sepsis].
  - "[Eating|Walking|Sleeping] [well|poorly]."
suspected: ["<signs> [Possible|Concern for|Rule out] <named>.", "<signs> Cultures sent.", "<signs>"]
confirmed:
  - "<signs> [Treating|Continue <drug> for] <named>."
  - "<named>, [improving|responding] on <drug>."
  - "<signs> Continue <drug>."
unnamed: ["<signs> Continue <drug>.", Better on antibiotics., "<well>"]
dismissed: ["<named> was ruled out.", No evidence of <named>., "Fever settled. Antibiotics stopped.", "<well>"]
routine_drug: [furosemide, heparin, paracetamol, insulin, metoprolol, cefazolin]

Pneumonia.signs: ["[Febrile|Hypoxic] with [productive cough|crackles|green sputum].", New infiltrate on the radiograph.]
Pneumonia.named: [pneumonia, pneumonia, a chest infection, PNA]
Pneumonia.drug: [ceftriaxone, piperacillin]
Pneumonia.specimen: [sputum]
Pneumonia.organism: [Klebsiella, Pseudomonas]
UTI.signs: ["[Dysuria|Cloudy urine|Confusion] and fever.", Catheter urine is cloudy.]
UTI.named: [UTI, urinary tract infection, urine infection]
UTI.drug: [nitrofurantoin, ciprofloxacin]
UTI.specimen: [urine]
UTI.organism: [E. coli, Klebsiella]
Sepsis.signs: [Rigors and fever., Febrile and hypotensive.]
Sepsis.named: [bacteremia, sepsis, bloodstream infection]
Sepsis.drug: [meropenem, piperacillin]
Sepsis.specimen: [blood]
Sepsis.organism: [E. coli, Staphylococcus aureus]
Line.signs: [The central line site is red., Rigors when the line is flushed.]
Line.named: [line infection, line sepsis]
Line.drug: [vancomycin]
Line.specimen: [blood, catheter tip]
Line.organism: [Staphylococcus aureus, Candida]
Clostridioides.signs: [Watery stools., Diarrhea and fever.]
Clostridioides.named: [C. diff colitis, C. difficile infection]
Clostridioides.drug: [vancomycin, metronidazole]
Clostridioides.specimen: [stool]
Clostridioides.organism: [C. difficile]
Wound.signs: [The incision is red and swollen., Cloudy drainage from the incision.]
Wound.named: [wound infection, surgical site infection]
Wound.drug: [cefazolin, vancomycin]
Wound.specimen: [wound]
Wound.organism: [Staphylococcus aureus]
