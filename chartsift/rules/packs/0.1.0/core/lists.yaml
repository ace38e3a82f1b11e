# Part of core.yaml: words that the other parts use as $name.
lists:
  relative:
    - (mother|father|mom|mum|dad|parent|parents|sister|sisters|brother|brothers|sibling|siblings|twin)
    - (son|sons|daughter|daughters|children|kids|wife|husband|spouse|partner|boyfriend|girlfriend|fiance|fiancee)
    - (aunt|uncle|niece|nephew|cousin|cousins|relative|relatives|family member|family members)
    - grand(mother|father|ma|pa|parent|parents|son|daughter|child|children)
    - (friend|roommate|room mate|neighbor|neighbour|coworker|co-worker|colleague|housemate|household contact)
    - (his|her|their) (child|baby|toddler|infant)
  whose: [his, her, their, my, "patient's", "the patient's", "pt's"]
  reports:
    - (report|state|notice|note|observe|describe|mention|confirm|believe|think|feel|say|tell|call|phone|ask)*
    - (said|told|saw|seen|found|felt|thought|brought|brings|rang|sent|took|denies|denied|endorses|adds)
    - (concerned|worried|worries|anxious|aware|updated|informed|present|here|visiting|taught|shown|instructed)
    - (changing|changes|changed|packing|packs|dressing|dresses|helping|helps|caring|cares|doing|managing|able)
    - (at bedside|at the bedside|in the room|with (him|her|the patient)|a nurse|an rn)
  cannot:
    - (cannot|can not|can't|cant|could not|couldn't|unable to|not able to|am not able to|difficult to|hard to|impossible to)
    - (does not|doesn't|do not|don't|did not|didn't|would not|will not|fails to|failed to|insufficient to)
    - (not possible to|too early to|too soon to|not enough to)
  not: [not, never, no longer, "(isn|wasn|aren|weren|hasn|haven|hadn|doesn|didn|don)'t", doesnt, didnt, isnt]
  excluded: [excluded, ruled out, "r/o", "r/o'd", discounted, dismissed]
  found:
    - (seen|noted|found|present|identified|detected|demonstrated|observed|appreciated|evident|apparent|visible)
    - (visualized|visualised|encountered|elicited|palpable|palpated|expressed|expressible|reported|isolated)
    - (obtained|shown|documented|suspected|supported|felt|confirmed on|discovered|grown|recovered|a feature)
  empty_box: ["[ ]", "[_]", "[__]", "[-]", "[n]", "( )", (_), ☐]
  ticked_box: ["[x]", "[xx]", "(x)", "[✓]", "(✓)", "[y]", "[+]", '[\*]', _x_, __x__, ☑]
  get_help:
    - (call|phone|ring|contact|notify|page|alert|tell|inform|return|come back|come in|go to|seek|report|present|rtc)
  arise: [(develop|occur|arise|appear|recur|happen|worsen|persist|increase|ensue|emerge|form)(|s)]
  open_question:
    - (unclear|uncertain|unsure|not clear|not sure|not certain|unknown|wonder|wonders|wondering|wondered|determine)
    - (see|know|tell|say|decide|establish|clarify|ask|asks|asked|asking|find out|question|doubt|assess|evaluate)
  weighty: [(real|strong|distinct|main|major|leading|remote|serious|ongoing|likely|top|chief|further|definite|big)]
  duration_unit: [(minute|hour|hr|day|week|wk|month|night)(|s)]
  digit: ["(1|2|3|4|5|6|7|8|9)*"]
