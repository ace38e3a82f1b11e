"""Text that is not about this patient affirms nothing, and what is filled into it still counts."""

import textwrap

import pytest

import chartsift
from chartsift.nlp.engine import engine_for

ADVICE = "Wash your hands before you touch the dressing. Keep your wound dry. Do not swim for two weeks.\n"

# The words in «» are the target.
GENERAL = [
    "Most surgical site «infections» can be treated with antibiotics.",
    "Wound «infections» usually show up 5 to 10 days after surgery.",
    "«Infections» after joint replacement are uncommon but serious.",
    "A surgical site «infection» (SSI) is an infection that occurs after surgery.",
    "An «abscess» inside the abdomen causes fever and poor appetite.",
    "An infected incision is red, hot and drains «pus».",
    "«Wound infection» is a common complication of bowel surgery.",
    "About 1 in 20 people get a «wound infection».",
    "What is a surgical site «infection»?",
    "Can «SSIs» be treated?\nYes.",
    "Preventing Surgical Site «Infections»",
    "Patients who smoke are more prone to «wound infection».",
    "Yellow «pus» can be a sign of trouble.",
    "Tight glucose control to reduce «wound infection».",
    "Gloves changed before closure to reduce «SSI».",
    "Care was delivered so as to protect the patient from surgical site «infection» :   Met",
    "Worsening advice given re «wound infection».",
    "Ring your GP about any «pus».",
    "We talked about pain, scarring, «wound infection», bleeding and hernia.",
    "Bleeding, «infection», scarring and damage to nearby organs.",
    "Serious or frequently occurring risks:\nBleeding, «wound infection», DVT",
    "Any operation carries a small possibility of «infection».",
    "Problem: Surgical Site «Infection»\nGoal: Patient will remain free of infection\nOutcome: Progressing",
    "Problem: «Infection» - Adult\nGoal: Absence of fever",
    "Goal: Incision heals without «infection»",
    "Expected outcome: wound free from «pus»",
    "IPOC :   Acute Pain; Impaired Skin Integrity; «Infection», Risk of",
    "Interventions: Assess for redness, «purulent drainage»",
    "Education Topics :   Splinting, Signs of «wound infection»",
    "Ed-«Infection» Signs/Symptoms :   Verbalizes understanding",
    "Signs and symptoms of «infection» and DVT reviewed.",
    "«SSI» leaflet given.",
    "Able to state three signs of «wound infection».",
    "Risk calculator\nSurgical Site «Infection»   2.9%",
    "Serious complication 11.2%\n«Surgical site infection» 6.1%\nDeath 0.4%",
    "Deep sternal wound «infection»: 0.31%",
    "Order set: Colorectal «SSI» reduction",
    "Quality measure: «surgical site infection» within 30 days",
    "Notify MD for temp > 101.5, «purulent drainage»",
    "Wound Class :   Dirty/«Infected»",
    "Wound classification: IV - dirty or «infected»",
    "«Wound infection»: ___",
    "«Wound infection»: ______________",
    "«Purulent drainage»  [ ] Yes  [ ] No",
    "«Pus» from wound? Yes / No",
    "Have you noticed any «pus» from the wound?\nHave you had a fever?",
    "Call your doctor if:\n- You have signs of infection, such as:\n  - «Pus» draining from the incision.",
    "Call if:\n• There is a change, such as:\n   ◦ Redness.\n• «Pus» drains.",
    "Call if: • Fever. • Changes such as: • Redness. • «Pus».",
    "Return if:\n1. It changes:\n   a) redness\n   b) swelling\n2. It leaks:\n   a) blood\n   b) «pus»",
    "Call if:\nThe wound changes, such as:\nRedness\n«Pus»",
    "Return to the emergency room at once if there is any one of the\nfollowing problems:\n- «Pus»",
    "Call if:\n- The pain is bad.\n  Tablets do not help.\n- «Pus» drains.",
    f"{ADVICE}\nInfection\nThe skin turns red and «pus» comes out.\n\nDriving\nAsk your insurer first.",
    "Wound with «purulent drainage».\n\nADDENDUM: The above was entered in error on the wrong patient.",
    "«Pus» at the incision.\nPlease disregard this note.",
    "Result status: In Error\n\n«Pus» at the incision.",
    "SIGNS AND SYMPTOMS TO REPORT TO YOUR PROVIDER:\n[X] FEVER OVER 101\n[X] «PUS» FROM INCISION",
    "PATIENT/FAMILY EDUCATED ON:\n  [X] WOUND CARE\n  [X] S/S OF «INFECTION»",
    "EDUCATION PROVIDED: [X] PAIN [X] SURGICAL SITE «INFECTION» PREVENTION",
    "Topics taught:\n☑ Hand hygiene\n☑ «Wound infection»",
    "CALL THE CLINIC FOR ANY OF THE FOLLOWING:\n  ( ) FEVER\n  (X) «PUS»",
    "NURSING DIAGNOSIS: POTENTIAL FOR «INFECTION» R/T SURGICAL INCISION",
    "GOAL: VETERAN WILL BE FREE OF «WOUND INFECTION» THROUGH DISCHARGE",
    "VETERAN INSTRUCTED TO REPORT REDNESS, SWELLING OR «PUS».",
    "What are the known risks of this treatment/procedure?\n* Bleeding.\n* «Wound infection».\n* Scarring.",
    "Intended benefits: cure hernia\nRisks: pain, bleeding, «infection», recurrence",
    "Risks: Pain. Bleeding. «Wound infection». Recurrence.",
    "R/B/A d/w pt incl bleeding, «infection», leak.",
    "Consented - «infection», bleeding, VTE, stoma, death.",
    "Consent form 1 signed (bleeding, «wound infection», collection, hernia).",
    "Please see GP if wound becomes red, hot or oozes «pus».",
    "Safety netted re «wound infection».",
    "Practice nurse to check wound for signs of «infection» on day 10.",
    "GP to kindly review should there be concerns about «wound infection».",
    "Seek advice from 111 in the event of «pus».",
    "«SSI» bundle: antibiotics within 60 min - yes",
    "Has the «SSI» bundle been undertaken? Yes",
    "WHO checklist: surgical site «infection» bundle undertaken",
    "The hospital takes part in national surveillance of surgical «wound infection».",
    "This trust monitors «wound infections» after hip replacement.",
    "VIP score 0 (0 = healthy, 3 = phlebitis, 5 = «pus», pyrexia)",
    "Key: 1 = clean, 2 = erythema, 3 = «purulent»",
    "Exudate (serous / haemoserous / «purulent»): serous",
    "Intervention: Prevent or Manage «Infection»",
    "Problem: «Infection»\nDescription: Patient has a surgical wound.\nGoal: Stays afebrile",
    "Surgical Site «Infection» (Ongoing, Progressing)",
    "Care plan: «Wound infection»",
    "«Infection» control: standard precautions",
    "Cefazolin 2 g given to decrease the incidence of «SSI».",
    "Smoking is associated with higher rates of «wound infection».",
    "Obesity and diabetes increase «wound infection» risk.",
    "Poor glucose control contributes to «wound infections».",
    "Studies show that NPWT reduces «SSI».",
    "Per CDC guidelines, «SSI» is reported within 30 days.",
    "«Infection» is always a concern with mesh surgery in general.",
    "Superficial «SSI» is defined as infection within 30 days involving only skin.",
    "Redness, warmth and «pus» are signs of infection.",
    "Signs of infection are redness, swelling and «pus».",
    "Signs of a wound infection\nRedness\n«Pus»\nFever\nIf you have any of these, see your GP.",
    "It is not normal to have «pus».",
    "Do not apply creams, as this can cause «infection».",
    "Keeping the wound dry helps stop «infection».",
    "Do not soak the wound because of «infection» risk.",
    "Report to MD: fever, «purulent drainage».",
    "Return precautions given including fever, «purulent drainage».",
    "Strict return precautions (fever, «pus») discussed.",
    "Wound care and s/s «infection» reviewed with pt.",
    "S/S «infection» teaching done.",
    "Pt able to verbalize s/sx of «infection».",
    "Instructed in signs of «wound infection» to report.",
    "Learner: Patient  Topic: «Wound infection»  Response: Verbalizes Understanding",
    "Culture wound if «purulent».",
    "Send swab when «pus» present.",
    "Wound culture PRN «purulent drainage»",
    "Hold discharge for fever or «purulent drainage».",
    "ACS NSQIP: any complication 12%, «SSI» 4.2% (average 5%)",
    "«SSI» risk index: 2",
    "Risk factors for «SSI»: diabetes, obesity",
    "NNIS «infection» risk score 1",
    "«Wound infection» (1 in 20)",
    "«Deep infection» 1-2%",
    "«Wound infection» (up to 10%)",
    "«Infection» <1%",
    "Note entered in error.\n«Pus» from the incision.",
    "«Pus» from the incision.\nAddendum: wrong patient, please ignore.",
    "«Pus» from the incision.\n*** Charted on wrong patient ***",
]

OWN = [
    "I have «pus» coming from my incision. Can you call me? Do you want a photo? Thank you.",
    "Thanks for your photo. Your incision is «infected». Take your pills. Keep your wound dry.",
    f"You were treated for a «wound infection». {ADVICE}",
    f"{ADVICE}You have a «wound infection». {ADVICE}",
    f"{ADVICE}Your diagnosis\n«Wound infection»\n{ADVICE}",
    f"Diagnosis: «wound infection»\n{ADVICE}",
    f"«Wound infection»\n{ADVICE}",
    f"{ADVICE}\nADDENDUM: «Pus» from the incision at discharge.",
    f"{ADVICE}\n«Purulent drainage» from the incision.",
    f"{ADVICE}Comment: «pus» on the dressing\n{ADVICE}",
    "Thank you for your referral. «Wound infection» is evident. I will keep you informed. Call your patient.",
    "Keep dry. Take Keflex. «Wound infection» improving. Do not soak. Call Monday.",
    "Do you have a fever? No\nDo you have «pus» from your wound? Yes\nAre you taking your tablets? Yes",
    "Any «pus»? Yes, since Monday",
    "«Purulent drainage»  [x] Yes  [ ] No",
    "«Wound infection» (Y/N): Y",
    "If yes, describe: «purulent drainage» from the incision",
    "Problem: Infection\nGoal: Absence of infection\nOutcome: Not progressing\nNote: «Pus» at the incision.",
    "Problem: Infection\nGoal: Absence of infection\n«Purulent drainage» noted from incision, MD aware.",
    "Problem: «Wound infection»\nPlan: open and pack",
    "Interventions: «pus» expressed and wound packed",
    "«Wound infection», patient verbalizes understanding.",
    "«Wound infection» care plan discussed with Dr Lee, who will open it.",
    "«Wound infection», sats 95%.",
    "Wound bed «purulent», slough 40%",
    "«Abscess» drained, EF 35%",
    "We talked about her «wound infection» and the bleeding.",
    "Drain placed to reduce the «abscess».",
    "An «abscess» is seen in the pelvis.",
    "Both «abscesses» are smaller.",
    "The «abscesses» can be drained percutaneously.",
    "Most of the «pus» was evacuated.",
    "Her «infection» is usually worse at night.",
    "Denies:\n- nausea\nReports:\n- «pus»",
    "- Denies:\n  - nausea\n- Reports:\n  - «pus»",
    "Wound:\n- Negative for:\n  - odor\n- «Pus» at the lower end",
    "Call if:\n- fever\n\nThe incision has «pus».",
    "«Pus» at the incision. The temperature of 39 was entered in error.",
    "Yesterday's note was entered in error, wrong patient. «Pus» at the incision.",
    "Hospital Problems\n«Wound infection»",
    "You came in with a «wound infection». You got IV antibiotics. Take your pills.",
    "Why you were here: «wound infection». Take your pills. Call your doctor.",
    "Take your pills. Keflex 500 mg for «wound infection». Keep your wound dry. Call us.",
    "Take your pills.\ncephalexin 500 mg\nIndications: «Wound infection»\nKeep your wound dry. Call us.",
    "Can you look at this? There is «pus» coming out. Could you call? Please let me know what you think.",
    "Can you help? Yellow «pus» leaking from the cut since Monday. What do you advise? Please ring.",
    "Goal: no infection. Outcome: not met - «purulent drainage» from incision.",
    "Goal: Absence of infection  Outcome: Not Progressing  Incision with «purulent drainage».",
    "Goal not met: «purulent drainage» at incision",
    "Problem: «Wound infection». Intervention: opened at bedside.",
    "Problem: «wound infection»\nIntervention: wound opened, swab sent",
    "Goal: heal «infected» sternal wound with VAC",
    "Education provided: wound packing. Incision has «purulent drainage».",
    "Readmitted with «wound infection», high risk for dehiscence.",
    "«Wound infection», risk of dehiscence.",
    "«Wound infection», at risk.",
    "«Purulent drainage» from incision, care plan updated.",
    "«SSI» confirmed, SSI surveillance form completed.",
    "Blood cultures and «abscess» cultures sent.",
    "Wound «infections» in both groins are improving.",
    "Multiple «abscesses» are associated with the anastomosis.",
    "Multiple «abscesses» are more conspicuous.",
    "Small «abscesses» may communicate with the bowel.",
    "«Pus» drains frequently from the wound.",
    "«Infection» can be seen tracking to the fascia.",
    "Any «pus» was washed out.",
    "Is there any «pus»? Yes - small amount",
    "Does the patient have a «wound infection»?  YES",
    "HAS THE PATIENT HAD A «WOUND INFECTION»?\n  YES",
    "Have you had «pus» from the wound?\nPatient states yes, for two days.",
    "Signs of infection: «purulent drainage», erythema",
    "Signs of infection:\n- «Pus»\n- Redness",
    "WOUND:\n[X] «PURULENT DRAINAGE»\n[ ] DRY",
    "Dressing changed to protect the skin from «purulent drainage».",
    "Barrier cream applied to protect skin from the «pus».",
    "Wound class 4, «pus» in the pelvis.",
    "Risks: discussed.\nFindings: «pus» in the pelvis",
    "Consent obtained. Incision opened and «pus» drained.",
    "Problem list:\n1. «Surgical site infection» - continue vancomycin",
    "Assessment/Plan\nProblem List\n«Wound infection»: opened at bedside, packing BID",
    "Title: «Wound infection» follow up",
    "Pathway: «wound infection» diagnosed day 5",
    "Protocol: CT abdomen with contrast shows «abscess»",
    "Previous note was on the wrong patient. «Pus» from the incision.",
    "«Pus» from the incision. Addendum: the temperature above was entered in error.",
]

LAYOUTS = {
    "as written": lambda text: text,
    "capitals": str.upper,
    "flattened": lambda text: text.replace("\n", "  "),
    "wrapped": lambda text: "\n".join(textwrap.fill(line, 80) for line in text.split("\n")),
}


def context(marked):
    start, end = marked.index("«"), marked.index("»") - 1
    return chartsift.qualify(marked.replace("«", "").replace("»", ""), [(start, end)])[0]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_general_text_is_hypothetical(layout):
    assert [text for text in GENERAL if not context(LAYOUTS[layout](text)).hypothetical] == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_what_is_said_of_the_patient_counts(layout):
    found = {text: context(LAYOUTS[layout](text)) for text in OWN}
    assert [text for text, own in found.items() if own.hypothetical or own.negated or own.historical] == []


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "text",
    [
        "Patient Active Problem List\nDiagnosis\n• Hypertension\n• «Wound infection»",
        "Problem List/Past Medical History\nOngoing\n  Hernia\n  «Wound infection»\nHistorical\n  Vertigo",
        "Active problems - Computerized Problem List is the source for the following:\n1. «Wound infection»",
    ],
)
def test_a_problem_list_is_historical(layout, text):
    assert context(LAYOUTS[layout](text)).historical


def test_a_leaflet_and_a_retraction_end_with_their_note():
    texts = [ADVICE, "Pus from the incision.", ADVICE + "The above was entered in error."]
    reading = engine_for("ssi").read_many(texts, [None] * 3)[1]
    assert reading.mentions
    assert not any(mention.flags for mention in reading.mentions)


def lead_ins(text, words):
    """Those above the sentence that ends with these words, the nearest first."""
    reading = engine_for("core").read(text)
    sentences = [" ".join(text[start:end].lower().split()) for start, end in reading.sentences]
    chain = [next(at for at, sentence in enumerate(sentences) if sentence.endswith(words))]
    while chain[-1] in reading.lead_ins:
        chain.append(reading.lead_ins[chain[-1]])
    return [sentences[at] for at in chain]


FLOWSHEET = """Incision 03/01/25 Abdomen (Active)
Site Assessment   Red
Staple Count   12
Drainage Description   Purulent
Closed/Suction Drain 1 Pelvis
Drainage Appearance   Milky
Output (mL)   90 mL

Peripheral IV 20 G Left Forearm (Active)
Site Assessment   Swollen

Respiratory
Appearance   Labored
"""


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "chain",
    [
        ["site assessment red", "incision 03/01/25 abdomen (active)"],
        ["drainage description purulent", "incision 03/01/25 abdomen (active)"],
        ["drainage appearance milky", "closed/suction drain 1 pelvis"],
        ["output (ml) 90 ml", "closed/suction drain 1 pelvis"],
        ["site assessment swollen", "peripheral iv 20 g left forearm (active)"],
        ["appearance labored"],
    ],
)
def test_a_row_stays_whole_under_its_own_heading(layout, chain):
    assert lead_ins(LAYOUTS[layout](FLOWSHEET), chain[0]) == chain


def test_rows_that_name_a_wound_lead_in_to_those_that_describe_it():
    text = "Wound Location : Leg\nWound Type : Ulcer\nOdor : Foul\nWound 2 Location : Hip\nEdges : Closed"
    assert lead_ins(text, "foul") == ["odor : foul", "wound type : ulcer", "wound location : leg"]
    assert lead_ins(text, "closed") == ["edges : closed", "wound 2 location : hip"]


def test_a_nested_item_has_every_lead_in_above_it():
    text = "Knee:\n- Incision:\n  - pus\n- Calf:\n  - soft"
    assert lead_ins(text, "soft") == ["- soft", "- calf:", "knee:"]


def test_any_number_of_lead_ins_may_follow_each_other():
    reading = engine_for("ssi").read("If pus, such as:\n" * 4000)  # minutes of work, were it quadratic
    assert reading.mentions
    assert all(mention.hypothetical for mention in reading.mentions)
