# Wordings for synthetic surgical notes; see prose.py. Each problem has its history, wound, plan, and how it
# is told later (course, healing) or after care at another hospital (elsewhere).

operative:
  - |
    PREOPERATIVE DIAGNOSIS: <indication>
    PROCEDURE: <operation>
    INDICATIONS: <age>-year-old <sex> with <indication>. <consent>
    FINDINGS: <findings>
    DESCRIPTION: [After a time-out|Under general anesthesia], the patient received <prophylaxis> and the skin was prepped with chlorhexidine. The <operation> proceeded [without difficulty|in the usual fashion]. <closure>
    COMPLICATIONS: None. EBL [25|50|100|250] mL.
  - |
    Brief op note
    <age> yo <sex>, <operation> for <indication>. <consent> Pre-op <prophylaxis>.
    Findings: <findings> <closure>
    To PACU in stable condition.
progress:
  - |
    Surgery progress note, POD <day> s/p <operation>
    Subjective: <story>
    Objective: <vitals> <general>
    <wound>
    Assessment and Plan: <plan> <routine>
  - |
    POD#<day> <operation>
    S: <story>
    O: <vitals> <wound>
    A/P: <age> yo <sex> s/p <operation> for <indication>. <plan>
    - <routine>
    - <routine>
  - "Postoperative day <day>. <story> <general> <wound> <plan> <routine>"
admission:
  - |
    HISTORY OF PRESENT ILLNESS: <age>-year-old <sex> who underwent <operation> on <date>, now readmitted. <story>
    PAST MEDICAL HISTORY: <conditions>. <past>
    FAMILY HISTORY: <family>
    PHYSICAL EXAM: <vitals> <general> <wound>
    ASSESSMENT/PLAN: <plan> Admit to surgery.
discharge:
  - |
    DISCHARGE SUMMARY
    Procedure: <operation>, <date>
    Past medical history: <conditions>. <past>
    Hospital course: <age>-year-old <sex> [admitted|who presented] with <indication>. <course> <She> was [tolerating a diet|walking independently] by discharge.
    Exam at discharge: <wound>
    Discharge instructions: <instructions> <precautions>

    <printed>
  - |
    <age> yo <sex> discharged [home|home with visiting nurse|to rehab] on POD <day> after <operation>. <course>
    <wound>
    Follow up in clinic in two weeks. <precautions>

    <printed>
clinic:
  - |
    Post-op visit
    HPI: <age>-year-old <sex> seen <day> days after <operation>. <story>
    PMH: <conditions>. <past>
    Exam: <vitals> <wound>
    Impression: <plan> <precautions>
  - "[Returns|Seen in clinic] for follow-up of <operation> on <date>. <story> On examination: <wound> <plan> [Pathology reviewed.|No lifting over 10 lb for another month.|]"
emergency:
  - |
    ED provider note
    HPI: <age> yo <sex>, POD <day> from <operation>. <story>
    ROS: [Negative for chest pain and syncope.|All other systems negative.]
    Exam: <vitals> <general> <wound>
    MDM: [Differential includes wound infection, abscess, pneumonia and UTI.|Surgery consulted.|] <plan>
telephone:
  - "Telephone call, <day> days after <operation>. <story> <precautions>"
  - "RN call to patient. <story> [Reviewed signs and symptoms of infection.|Questions answered.|Refill sent.]"

consent:
  - Risks including bleeding, infection, abscess and injury to nearby structures were discussed.
  - We reviewed the risk of wound infection, bleeding and reoperation, and consent was signed.
  - Informed consent was obtained.
closure:
  - The wound was irrigated and the skin closed with [staples|4-0 Monocryl|subcuticular suture and glue].
  - Hemostasis was confirmed and the <incision> closed in layers.[ A closed suction drain was left.|]
findings.clean:
  - Findings consistent with <indication>. [No purulence or abscess.|No contamination.|]
  - "[Dense adhesions|Mild inflammation|Normal anatomy], otherwise as expected. [No evidence of infection.|]"
findings.infected:
  - On entry we found <finding>. [Cultures were sent.|This was washed out with several liters of saline.]
  - There was <finding>; wound class IV.
vitals: ["T <temperature>, HR <pulse>.", "Tmax <temperature> C, pulse <pulse>.", "Temp <temperature>, P <pulse>.", ""]
general:
  - "[NAD|Comfortable|Alert and oriented]. [Lungs clear|Breathing unlabored|Diminished at the bases]."
  - Abdomen soft, [appropriately tender|nondistended|mildly distended]. [Calves nontender.|]
  - ""
routine:
  - "[Advance diet as tolerated|Out of bed three times daily|Wean IV analgesia|Incentive spirometry]."
  - "[Lovenox for DVT prophylaxis|Remove Foley today|PT to see|Replete electrolytes]."
  - "[Monitor for signs of infection|Trend WBC|Dressing off tomorrow]."
past:
  - ""
  - ""
  - ""
  - No prior surgery.
  - "[Remote|Prior] [tonsillectomy|inguinal hernia repair|shoulder arthroscopy]."
  - "[History of a wound infection after back surgery in 2011|MRSA skin abscess 2016|Recurrent UTIs|Sepsis 05/2014]."
family:
  - Noncontributory.
  - "[Mother|Father|Sister] had [colon cancer|diabetes|a staph infection after hip surgery]."
instructions:
  - Keep the incision clean and dry. You may shower after 48 hours.
  - No heavy lifting for six weeks. Do not soak the wound, to prevent infection.
precautions:
  - Call the office for fever over 101.5, spreading redness, or pus from the incision.
  - Return to the ED if you develop [fever, chills or foul-smelling drainage|worsening pain or purulent drainage].
  - Signs of wound infection such as redness, warmth and swelling were reviewed.
  - Return precautions given.
  - ""
# Each hospital's templates, which are printed word for word whatever happened to the patient.
printed.North:
  - |
    Caring for your wound
    Wash your hands before you touch your dressing. Most wounds heal in two weeks. An infected wound is red and drains pus. Your surgeon can treat a wound infection with antibiotics.
  - "North Hospital quality registry, events followed to day 30: surgical site infection, readmission, return to the operating room."
printed.South:
  - |
    Nursing care plan
    Problem: Surgical site infection
    Goal: Incision heals without purulent drainage
  - "South Hospital wound pathway, outcomes audited every month by the ward: wound infection, abscess, dehiscence and seroma."
treatment.given: ["[Start|Started|Continue] <drugs>.", "Treating with <drugs>.", "Abx: <drugs>."]
treatment.none: [No antibiotics for now., Will hold off on antibiotics., ""]

history.well:
  - "[No acute events overnight|Doing well|Feels better each day]. [Pain controlled.|Some soreness at the incision.]"
  - <She> denies fever, chills, [nausea or vomiting|or drainage from the wound].
  - "[Eating well|Appetite is slow to return]. [Ambulating.|Tired but improving.] [No fevers.|]"
  - <She> was worried the <incision> might be infected because it [itches|is bruised], but has had no fever or drainage.
  - No complaints.
  - "[Slept poorly|Mild nausea this morning|Some constipation], otherwise well. [Voiding without difficulty.|]"
  - Pain is [2|3|4]/10 [on oral medication|with movement]. [Walking the halls.|Using less oxycodone.|]
  - <She> is [eager to get back to work|in good spirits] and asks about [showering|driving|exercise].
wound.well:
  - The <incision> is clean, dry and intact[ without erythema or drainage|, no signs of infection|].
  - "Incision c/d/i[, staples in place|, no erythema, induration or purulence|]."
  - "Wound: well approximated. Erythema: none. Drainage: [none|scant serous]."
  - The <incision> is healing [well|nicely][ with mild ecchymosis| with no evidence of infection or hernia|].
  - Minimal [reactive erythema along the staple line|serosanguinous drainage on the dressing], not [warm|fluctuant].
plan.well:
  - "[Recovering as expected|Progressing well|Routine postoperative course]. [No concern for infection.|]"
  - Doing well after <operation>.
  - "[Continue current care|On track|Appropriate recovery to date]."
  - "Pain control adequate. [Activity as tolerated|Continue bowel regimen]."
  - "[Stable|Satisfactory progress]. [No indication for antibiotics.|Wound infection is unlikely.|]"
course.well:
  - The postoperative course was [uncomplicated|unremarkable].
  - <She> did well and remained afebrile[, with no wound complications|].
  - A low-grade temperature on the first night was attributed to atelectasis.
plan.infected:
  - Antibiotics continue for <finding> found at operation.
  - Intra-abdominal infection present at the time of surgery, source controlled; complete the planned course.

superficial.history:
  - <She> [reports|has noticed] [two|three] days of [increasing redness and pain at|cloudy drainage from] the <incision>.
  - The <incision> [started draining thick yellow fluid|has become red, hot and sore] [yesterday|overnight].
  - Complains of worsening incisional pain[ and a bad smell from the dressing|].
superficial.wound:
  - <size> cm of erythema around the <incision> with [purulent drainage|pus expressed from the lower end].
  - The <incision> is [red, warm and indurated|erythematous and fluctuant]. [Several staples were removed|It was opened at the bedside] and [pus|creamy fluid] drained. Fascia intact.
  - "Wound: erythema +, tender, [seropurulent|thick green] discharge."
  - Lower part of the <incision> open and packed, [still some purulence|surrounding redness receding].
superficial.plan:
  - "[Superficial surgical site infection|Wound infection|Superficial SSI|Infected <incision>]. <treatment> [Pack twice daily.|Wet-to-dry dressings.]"
  - "[Likely|Probable|Suspect early] wound infection. <treatment> Recheck in [48 hours|one week]."
  - Wound opened and packed. <treatment>
superficial.course:
  - On POD <onset> the <incision> [became infected and was opened|drained pus and was opened and packed].
  - Recovery was complicated by a [superficial wound infection|superficial SSI].
superficial.healing: &healing
  - The open part of the <incision> is granulating, [without purulence|erythema resolved].
  - The <incision> is closing by secondary intention. No further drainage.
superficial.elsewhere:
  - <She> went to [urgent care|a local doctor] last week, where the <incision> was [opened and pus drained|said to be infected and antibiotics were given].
  - Finished a course of antibiotics from an outside clinic for [a wound infection|"some trouble with the incision"].

deep.history:
  - <She> has [fevers and|chills and] [severe pain at|a gush of foul fluid from] the <incision>.
  - The <incision> [came apart|split open] and is draining [brown, malodorous fluid|pus].
deep.wound:
  - The <incision> is dehisced with purulent material tracking [to|below] the fascia.
  - Copious pus from the <incision>; probing shows [necrotic fascia|a cavity extending into the muscle].
  - Wound VAC in place[, murky output| after debridement].
deep.plan:
  - "[Deep incisional SSI|Deep wound infection|Infected wound with fascial dehiscence]. <treatment> [Needs debridement.|Negative pressure dressing.]"
  - Subfascial abscess beneath the <incision>. <treatment>
deep.course:
  - A deep wound infection on POD <onset> required debridement and IV antibiotics.
  - <She> developed an abscess under the fascia, which was [washed out|drained].
deep.healing: *healing
deep.elsewhere:
  - <She> was admitted to an outside hospital with an infected <incision>, which was debrided there.

organ_space.history:
  - "[Febrile overnight|Fevers to 102 and rigors] with [worsening pain|malaise and no appetite]."
  - <She> [feels worse|has new deep pain], with [night sweats|nausea]. [WBC is rising.|]
organ_space.plan:
  - Imaging shows a <size> cm [rim-enhancing fluid collection|abscess|gas-containing collection] in the <cavity>. [IR to place a drain.|] <treatment>
  - Postoperative abscess in the <cavity>, drain with [purulent|thick tan] output. <treatment>
  - Collection in the <cavity>, [concerning for abscess|cannot exclude infection]. <treatment>
  - Organ space infection. <treatment> [ID consulted.|Follow cultures.]
organ_space.course:
  - On POD <onset> an abscess in the <cavity> was [drained percutaneously|treated with IV antibiotics].
  - The course was complicated by an infected collection in the <cavity>.
organ_space.elsewhere:
  - <She> spent several days at a hospital near home, where [an abscess in the <cavity> was drained|a drain was placed for an infected collection].

vague.history: ["<She> feels [run down|a little worse].", Some more discomfort at the <incision>.]
vague.wound: ["The <incision> [looks a bit angry|is weeping at one end|has a small gap, dressed]."]
vague.plan: ["Local wound care. <treatment>", "Will watch closely. <treatment>"]
vague.course: [Recovery was slow., There were some wound issues.]
vague.elsewhere: [<She> was seen at another facility; records are not available.]

pneumonia.history: ["[Productive cough|New oxygen requirement] and fever[ with purulent sputum|]."]
pneumonia.plan:
  - "[Right|Left] lower lobe [infiltrate|consolidation], [hospital-acquired|aspiration] pneumonia. <treatment>"
  - Fever and leukocytosis; the source of infection appears to be the lungs rather than the wound. <treatment>
  - Infection is responding. <treatment> Pulmonary toilet.
pneumonia.course: ["<She> was treated for [postoperative pneumonia|a chest infection] from POD <onset>."]
pneumonia.elsewhere: [<She> was treated for pneumonia at an outside hospital.]

uti.history: ["<She> reports [dysuria and frequency|cloudy, foul-smelling urine][ with a low-grade fever|]."]
uti.plan:
  - UA with pyuria. [Urinary tract infection|Catheter-associated UTI]. <treatment>
  - Postoperative infection, urinary source. <treatment>
uti.course: ["A [UTI|urinary infection] was treated."]
uti.elsewhere: [<She> was given antibiotics for a bladder infection by a local doctor.]

colitis.history: [Frequent watery stools with cramping and fever.]
colitis.plan: ["C. difficile [colitis|infection]. <treatment> Contact precautions."]
colitis.course: [The course was complicated by C. diff infection.]
colitis.elsewhere: [<She> was diagnosed with C. diff at another hospital.]

redness.history: ["<She> noticed [pinkness|some redness] around the <incision>. No fever."]
redness.wound:
  - "[Blanching|Mild] erythema extends <size> cm from the <incision>, no fluctuance or drainage."
  - The <incision> is [red and slightly warm|pink and tender] but closed and dry.
redness.plan:
  - "[Peri-incisional cellulitis|Cellulitis versus tape reaction]. Borders marked. <treatment>"
  - "[Possible early wound infection|Cannot rule out a superficial infection]. <treatment>"
redness.course: ["Redness near the <incision> settled[ with oral antibiotics|]."]
redness.elsewhere: ["Urgent care prescribed antibiotics for [redness|a possible infection] of the <incision>."]

stitch.history: [<She> found a small pimple on the scar.]
stitch.wound: [A spitting suture at one end of the <incision> with a drop of pus; the knot was removed.]
stitch.plan: ["Stitch abscess[, no deeper infection|]. <treatment>"]
stitch.course: [A stitch abscess resolved once the suture was out.]
stitch.elsewhere: [A visiting nurse removed a spitting stitch.]

seroma.history: ["<She> has [swelling under|clear fluid leaking from] the <incision>. No fever."]
seroma.wound:
  - Soft <size> cm swelling under the <incision>; [straw-colored fluid|old blood] was [aspirated|drained], no pus.
  - The <incision> was opened over 2 cm with release of serous fluid, and packed.
seroma.plan: ["[Seroma|Wound hematoma], [does not appear infected|low suspicion for infection]. <treatment>"]
seroma.course: ["A [seroma|hematoma] of the <incision> was drained."]
seroma.healing: *healing
seroma.elsewhere: [Fluid was drawn off the <incision> at an outside ED.]

collection.history: ["[Low-grade fever|More pain than expected] and a rising white count."]
collection.plan:
  - Imaging shows <size> cm of [simple|non-enhancing] fluid in the <cavity>, [likely postoperative|no abscess]. <treatment>
  - Fluid collection in the <cavity>, seroma versus early abscess. <treatment>
  - Scan ordered to rule out abscess. <treatment>
collection.course: ["A fluid collection in the <cavity> [proved sterile|resolved without drainage]."]
collection.elsewhere: [An outside scan for pain showed a little fluid and no abscess.]

ileus.history: ["[Nausea, vomiting and bloating|No flatus for two days]."]
ileus.plan: ["Postoperative ileus. NG tube, IV fluids. [No leak or abscess on imaging.|CT if no better, to look for an abscess.|]"]
ileus.course: [An ileus resolved with bowel rest.]
ileus.elsewhere: [<She> was given IV fluids for vomiting at another hospital.]
