# Wordings of a ward note; see prose.py. The well and the ill share their words, and differ in the negations.
note:
  - "Synthetic note.\nHPI: Admitted with <reason>. <findings>\nPast medical history: <history>, <history>.\nAssessment: <judgement>\nPlan: <plan> <advice>"
reason: [heart failure, a fall at home, abdominal pain, a flare of colitis, syncope, poor feeding, chest pain,
         dehydration, an elective procedure, a seizure]
history: [asthma, diabetes, hypertension, anaemia, reflux, hypothyroidism, pneumonia last year, migraine, eczema]
symptom: [chills, rigors, fever, confusion, productive cough, dysuria, lethargy, mottled skin, flank pain,
          shortness of breath, redness at the line site, vomiting]
present:
  - "[Reports|Has|Developed|Now with|Nursing noted] <symptom>[| overnight| today| this morning]."
absent:
  - "[No|Denies|Negative for|Nursing noted no|Has no] <symptom>[| overnight| today| this morning]."
routine:
  - "[Slept well|Walked with help|Family visited|Tolerating diet|Pain is controlled|Seen by physiotherapy]."
worried:
  - "[Looks worse|Less alert|More unwell] than yesterday."
  - "[Concern for|Suspect early|Picture suggests] infection."
calm:
  - "[Stable|Improving|Unchanged] since yesterday."
  - "No [concern for|evidence of|signs of] infection."
plan:
  - "[Continue|Review|Adjust] [fluids|home medicines|analgesia|nutrition]. [Repeat labs tomorrow|Discuss on rounds|Mobilise]."
advice: ["", "Call if <symptom> develops.", "Monitor for <symptom>."]
