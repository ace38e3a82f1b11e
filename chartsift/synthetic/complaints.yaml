# Wordings for synthetic chief complaints; see prose.py.

complaint: ["[|c/o |pt with |BIBA, ]<kind> <since>[|, <aside>|. <aside>, <vitals>|, <vitals>]"]
since: ["x[1|2|3|4|5|6] [days|d|hrs]", "[1|2|3|4|5]/7", "since [yesterday|last night|this am|Monday|Friday]", today]
aside:
  - "[no|denies|nil] [fever|chest pain|SOB|n/v/d|LOC|cough|trauma]"
  - "hx [HTN|diabetes|asthma|AF|CKD|anxiety]"
  - "[took|no relief with] [paracetamol|ibuprofen]"
  - "sent by [GP|clinic|nursing home]"
  - "pain [2|4|5|6|7|8|9]/10"
vitals: ["HR [6|7|8|9|10|11][0|2|4|6|8]", "BP 1[0|1|2|3|4|5][0|5]/[6|7|8|9][0|5]", "RR [14|16|18|20|22|24]"]
part: ["[L|R|left|right] [ankle|knee|hip|wrist|shoulder|elbow|hand|foot|thumb|calf|eye|ear]", lower back, neck]

other:
  - "<part> [pain|swelling|injury|laceration|numbness]"
  - "[fall|fell from ladder|MVC|sports injury|assault], <part> [pain|deformity|bruising]"
  - "[central|sharp|pleuritic|L sided] chest [pain|tightness]"
  - "[abd|RLQ|epigastric|flank|pelvic] pain[|, nausea|, vomiting| and constipation]"
  - "[headache|migraine|dizziness|syncope|seizure|confusion|weakness|palpitations]"
  - "[dysuria|haematuria|urinary retention|PV bleeding|epistaxis|toothache|abscess|rash|fever]"
  - "[anxious|low mood|intoxicated|overdose|needs script|wound check|abnormal bloods]"
flu:
  - "[fever|fevers|febrile|fevr|chills][, | and |/][cough|sore throat|body aches|cogh][|, headache|, tired]"
  - "[flu like symptoms|?flu|ILI]"
respiratory:
  - "[increasing |worsening |][SOB|dyspnoea|short of breath][|, moist cough|, wheeze]"
  - "[productive cough|dry cough|asthma attack|?pneumonia|chest infection|sore throat|runny nose]"
diarrhoea:
  - "[diarrhoea|diarrhea|diarhea|loose stools|watery stools][|, cramps|, vomiting|, dehydrated]"
  - "[D&V|n/v/d|?gastro|?food poisoning]"
unforeseen: ["[yellow eyes|jaundice|jaundice and dark urine|dark urine, yellow skin][|, itchy], ate oysters"]
