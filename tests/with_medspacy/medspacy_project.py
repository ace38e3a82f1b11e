"""A made-up medspaCy project about a virus, housing and chest films, in the shapes that real ones have.

Rules are parted by ";". One in double quotes is a literal, and one in single quotes a regex. Any other is a
token pattern: `a|b` is IN, `<TAG>` a concept tag, `@TYPE` an entity, `/x/` a REGEX, `~x` a LEMMA, `=X` TEXT,
`#` LIKE_NUM, `_` any token and `^` white space. A leading `!` is NOT_IN, and a last `?`, `*` or `+` the OP.
"""

import re

TAGS = {
    "VIRUS": '"covid"; "covid-19"; "coronavirus"; "novel coronavirus"; "sars-cov-2"; "ncov"; corona virus; '
    "covid -? 19; /^covid19$/; wuhan coronavirus|virus",
    "OTHER_VIRUS": '"coronavirus oc43"; "coronavirus hku1"; coronavirus 229e|nl63; "seasonal coronavirus"',
    "POSITIVE": '"positive"; "pos"; "detected"; "confirmed"; "reactive"; "(+)"',
    "NEGATIVE": '"negative"; "neg"; "not detected"; non -? reactive; "undetected"',
    "TEST": '"pcr"; "swab"; test|tests|testing; "antigen"; nasal|np swab; "screen"',
    "ILLNESS": '"infection"; "illness"; "disease"; respiratory failure|distress; "ards"',
    "PATIENT": '"patient"; "pt"; "veteran"; he|she; # -? year|yr -? old; # yo',
    "RELATIVE": "mother|father|wife|husband|son|daughter; brother|sister; /^grand(mother|father|son)$/; "
    '"family member"; "roommate"; "friend"',
    "HOME": '"apartment"; "apt"; "house"; "home"; "condo"; "trailer"; rented room|flat; mobile home',
    "RESIDES": "~live; ~reside; ~stay; ~sleep; ~move",
    "OUTDOORS": 'street|streets; "park"; "tent"; "woods"; car|van|truck; "bus station"; abandoned building',
    "SHELTER": '"shelter"; "mission"; halfway|sober house; "motel"; transitional housing|program',
    "SIDE": 'left|right|bilateral; "lt"; "rt"; /^bibasal|^bibasilar/',
    "LOBE": "upper|middle|lower lobe|lobes|zone; base|bases; lingula; apex|apices; rll|lll|rul|lul|rml",
    "SHADOW": "/^opaci/; /^infiltrat/; /^consolidat/; air -? space disease; ground -? glass",
    "NOT": "not|n't|never",
}
TARGETS = [
    ("COVID-19", {}, "<VIRUS>+; <VIRUS>+ <TEST>+; <TEST>+ for <VIRUS>+; exposure to <VIRUS>+"),
    (
        "COVID-19",
        {"is_positive": True},
        "<VIRUS>+ <POSITIVE>+; <POSITIVE>+ <VIRUS>+; <VIRUS>+ :|- ^* <POSITIVE>+; <VIRUS>+ <ILLNESS>+; "
        "<POSITIVE>+ for <VIRUS>+; <VIRUS>+ <TEST>+ is|was|came? back? <POSITIVE>+; "
        "<ILLNESS>+ due|secondary to <VIRUS>+; ~test <POSITIVE>+ _? _? <VIRUS>+; "
        '<VIRUS>+ status :? <POSITIVE>+; "u07.1"; <PATIENT>+ with <VIRUS>+; <VIRUS>+ pneumonia|pna',
    ),
    (
        "COVID-19",
        {"is_negated": True},
        "<VIRUS>+ <NEGATIVE>+; <VIRUS>+ : ^* <NEGATIVE>+; <VIRUS>+ <TEST>+ !positive|pos? <NEGATIVE>+; "
        "<VIRUS>+ free",
    ),
    ("OTHER_VIRUS", {}, '<OTHER_VIRUS>+; "rhinovirus"; influenza a|b?; =RSV; /^adenovir/'),
    (
        "IGNORE",
        {"is_ignored": True},
        "<VIRUS>+ pandemic|outbreak|crisis; <VIRUS>+ precautions|protocol|restrictions; <VIRUS>+ /vaccin/; "
        'home health|care|meds; "nursing home"; "home oxygen"; house staff|officer; pneumonia vaccine|shot; '
        '"park avenue"; car accident|crash; "mission statement"',
    ),
    (
        "HOUSED",
        {"housing": "stable"},
        "<RESIDES> in|at|into a|an|his|her|the? own? <HOME>+; his|her|their own <HOME>+; "
        '~pay the|his|her? rent|mortgage; "stably housed"; ~sign a|the lease; <RESIDES> alone; '
        "<HOME>+ is clean|furnished|safe; ~own a|his|her <HOME>+; permanent supportive? housing; "
        "# -? bedroom|br <HOME>+; keys to _? <HOME>+; 'rents? (a|an) (room|studio)'",
    ),
    (
        "UNHOUSED",
        {"housing": "none_at_all"},
        '/homeless/; <RESIDES> in|on|under a|the|his|her? <OUTDOORS>+; "no fixed address"; "unsheltered"; '
        "~sleep rough|outside|outdoors; couch -? /^surf/; can not afford rent|housing; "
        "~lose his|her <HOME>+; "
        "does <NOT> have a <HOME>+; 'z59\\.0\\d?'; nowhere to live|stay|go; gon na be evicted",
    ),
    (
        "TEMPORARY",
        {"housing": "temporary", "rank": 2},
        "<SHELTER>+; <RESIDES> at|in a|the? <SHELTER>+; <RESIDES> with a|his|her? <RELATIVE>+; "
        "doubled -? up; # nights|weeks at _? <SHELTER>+; bed at the <SHELTER>+",
    ),
    (
        "PNEUMONIA",
        {},
        '"pneumonia"; "pna"; /pneumonias$/; "bronchopneumonia"; =CAP; =HAP; =VAP; '
        "aspiration pneumonia|pneumonitis; "
        "community|hospital -? acquired pneumonia; lung|chest infection; "
        "/^infect(ious|ive)$/ process|etiology; "
        "'pneumonic (change|process)'; multi -? focal pneumonia",
    ),
    (
        "PNEUMONIA",
        {"is_historical": True},
        '"old pneumonia"; healed|remote pneumonia; "post-pneumonic scarring"',
    ),
    (
        "OPACITY",
        {},
        "<SHADOW>+; patchy|focal|hazy|dense+ <SHADOW>+; # cm|mm <SHADOW>+; air /^bronchogram/; "
        '"tree-in-bud"; increased !lung|heart markings',
    ),
    (
        "OPACITY",
        {"is_located": True},
        "<SIDE> <LOBE>* <SHADOW>+; <SHADOW>+ in|at|of the? <SIDE>? <LOBE>+; <LOBE>+ <SHADOW>+",
    ),
    (
        "OTHER_FINDING",
        {},
        '/^atelecta/; "edema"; pleural? effusion|effusions; "fibrosis"; "scarring"; /^nodul(e|es|ar)$/; '
        '"pneumothorax"; "fever"; ~cough; short|shortness of breath; "chills"; temp|tmax of|:? #',
    ),
]
_LUNGS, _HOUSING = ["PNEUMONIA", "OPACITY"], ["HOUSED", "UNHOUSED", "TEMPORARY"]
CUES = [
    (
        "NEGATED_EXISTENCE FORWARD",
        {},
        '"no"; "without"; ~deny; <NOT>; no evidence|sign|signs of; <NEGATIVE>+ for; "free of"; no longer; '
        'can not see|find; "absence of"; do|does|did n\'t|not have; "w/o"',
    ),
    ("NEGATED_EXISTENCE BACKWARD", {}, 'is|was|been? ruled out; "absent"; not seen|present; has? resolved'),
    ("NEGATED_EXISTENCE PSEUDO", {}, 'no change|increase; "not only"; "without difficulty"; "no doubt"'),
    (
        "UNCERTAIN FORWARD",
        {},
        '"possible"; "probable"; /^suspect/; suspicious|concerning|worrisome for; '
        "may|might|could be|represent; "
        'can not exclude; "r/o"; rule out; question of; /^suggest/ of?; "likely"',
    ),
    ("UNCERTAIN BACKWARD", {}, 'can not be excluded; is suspected|possible; "pending"; <NOT> excluded'),
    ("UNCERTAIN BIDIRECTIONAL", {"max_scope": 4}, '"versus"; vs; "and/or"'),
    (
        "HISTORICAL FORWARD",
        {"terminated_by": ["CURRENT"]},
        'history|hx of; "h/o"; "previous"; "prior"; used to; "formerly"; recovered from',
    ),
    ("HISTORICAL BACKWARD", {}, "# years|months ago; in /^20[01]\\d$/; in the past; last year|winter"),
    ("CURRENT FORWARD", {}, '"now"; "currently"; "today"; at present; presents|presenting with'),
    (
        "HYPOTHETICAL FORWARD",
        {"excluded_types": ["IGNORE"]},
        '"if"; "should"; in case of; risk of|for; return|call for; to prevent|avoid; watch|monitor for',
    ),
    (
        "GOAL FORWARD",
        {"allowed_types": _HOUSING},
        "~want to?; ~hope to|for; would|'d like to?; ~apply for; goal :|is; looking|searching for; "
        "wait -? list for; ~need",
    ),
    (
        "OTHER_PERSON FORWARD",
        {"allowed_types": ["COVID-19", "PNEUMONIA"], "terminated_by": ["SELF"]},
        "<RELATIVE>+ has|had|with; contact with; exposed to; co -? worker with; someone|anyone with|who",
    ),
    ("SELF FORWARD", {"allowed_types": ["COVID-19"]}, "<PATIENT>+ himself|herself|also"),
    (
        "DEFINITE FORWARD",
        {"allowed_types": ["covid-19", "pneumonia"], "max_scope": 6},
        "diagnosed with; admitted|hospitalized for|with; diagnosis|dx of|:; treated for; consistent with",
    ),
    ("DEFINITE BACKWARD", {"allowed_types": ["covid-19", "pneumonia"]}, "is|was diagnosed; requiring oxygen"),
    (
        "SCREENING BIDIRECTIONAL",
        {"allowed_types": ["COVID-19"]},
        '"questionnaire"; travel screening; "hotline"',
    ),
    ("IMPROVING FORWARD", {"allowed_types": _LUNGS}, "improving|improved|decreasing; /^resolving/; less"),
    (
        "WORSENING FORWARD",
        {"allowed_types": _LUNGS},
        "/^worsen/; new; increasing|progressive; interval increase in",
    ),
    (
        "EXPLAINED BACKWARD",
        {"allowed_types": ["OPACITY"]},
        "due to @OTHER_FINDING+; reflects @OTHER_FINDING+",
    ),
    ("STOP TERMINATE", {}, '"but"; "however"; "although"; "except"; apart|aside from; "which"; "because"'),
]
FLAGS = {"UNCERTAIN": "uncertain", "OTHER_PERSON": "family"}
LEMMAS = {
    "live": "lives lived living",
    "reside": "resides residing",
    "stay": "stays stayed staying",
    "sleep": "sleeps slept sleeping",
    "move": "moved moving",
    "test": "tested tests",
    "pay": "pays paid paying",
    "sign": "signed",
    "own": "owns",
    "lose": "lost",
    "cough": "coughing coughs",
    "deny": "denies denied",
    "want": "wants wanted",
    "hope": "hopes hoping",
    "apply": "applied applying",
    "need": "needs",
}
SENTENCES = """
Patient tested positive for COVID-19 on Monday. COVID-19: positive. Covid: not detected. SARS-CoV-2 PCR was
positive. Coronavirus OC43 detected on the panel. Novel coronavirus infection is suspected. No evidence of
coronavirus. His wife has covid pneumonia. Exposed to covid but has no fever. COVID-19 precautions were
reviewed. A 67-year-old with COVID-19 was admitted for pneumonia. Respiratory failure due to sars-cov-2.
Covid swab came back positive. Covid test is negative. Travel screening for covid was done. Covid19
vaccination given. Contact with covid and pt also covid positive. He doesn't have covid. They don't have
fever or chills. Negative for RSV and influenza A. The rsv result is late. Diagnosed with covid 19 at
another site. Covid PCR pending. Veteran lives in his own apartment. She is sleeping in her car. He has been
homeless since May. He would like to live in an apartment. He'd like his own place. He wants his own home.
Applied for permanent housing. History of homelessness, now living in a trailer. She cannot afford rent. He
is gonna be evicted. He doesn't have a home. Staying with his brother. Spent three nights at the shelter.
Staying at a halfway house. Discharged with home oxygen. He was homeless 3 years ago. No longer homeless. At
risk of homelessness. He signed a lease for a 2-bedroom apt. Couch surfing since he lost his house. She
rents a studio. Coded as Z59.01 today. Right lower lobe consolidation, concerning for pneumonia. No focal
consolidation, effusion or pneumothorax. Pneumonia cannot be excluded. Cannot exclude aspiration pneumonia.
Atelectasis versus infiltrate. Improving opacities in the left base but new right upper lobe infiltrate.
Opacity due to atelectasis. There is a 2cm opacity. There is a 12 mm opacity. Patchy hazy opacification is
worsening. Old pneumonia is noted. No change in bibasilar opacities. We cannot see pneumonia. We can't see
edema. Treated for CAP last year. The cap was replaced. Community-acquired pneumonia was ruled out. Return
for fever or shortness of breath. Tmax 101.5 with coughing. Denies cough, chills. Ground-glass opacity may
represent an infectious process. Pneumonia vaccine was refused. Increased interstitial markings. Increased
lung markings. Multifocal pneumonia. If pneumonia develops we will treat. Pneumonia in 2015. H/o pneumonia,
presents with fever. R/o PNA.
"""
SENTENCES = re.split(r"(?<=\.)\s+", " ".join(SENTENCES.split()))


def token(text):
    body, operator = re.fullmatch(r"(.+?)([?*+]?)", text).groups()
    spec = {"OP": operator} if operator else {}
    if body in ("_", "#", "^"):
        return spec | {"_": {}, "#": {"LIKE_NUM": True}, "^": {"IS_SPACE": True}}[body]
    if body[0] == "<":
        return spec | {"_": {"concept_tag": body[1:-1]}}
    if body[0] == "/":
        return spec | {"LOWER": {"REGEX": body[1:-1]}}
    if body[0] in "~=@":
        return spec | {{"~": "LEMMA", "=": "TEXT", "@": "ENT_TYPE"}[body[0]]: body[1:]}
    words = body.lstrip("!").split("|")
    return spec | {"LOWER": {"NOT_IN": words} if body[0] == "!" else {"IN": words} if words[1:] else body}


def rules(written, **settings):
    for text in written.split("; "):
        if text[0] == '"':
            yield {"literal": text[1:-1], **settings}
        else:
            pattern = text[1:-1] if text[0] == "'" else list(map(token, text.split()))
            yield {"literal": text, "pattern": pattern, **settings}


TAG_RULES = [rule for tag, written in TAGS.items() for rule in rules(written, category=tag)]
TARGET_RULES = [
    rule
    for name, given, written in TARGETS
    for rule in rules(written, category=name, attributes=given or None)
]
CONTEXT_RULES = [
    rule
    for role, settings, written in CUES
    for rule in rules(written, category=role.split()[0], direction=role.split()[1], **settings)
]
