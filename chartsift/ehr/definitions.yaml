# Outcomes computed from events. A study changes any of these keys under `outcome`.

# Sepsis-2: suspected infection, signs of inflammation and organ dysfunction, all in force at once.
severe_sepsis:
  # Infection is suspected while both a culture and an antibiotic are in force.
  specimens: [blood, urine, respiratory, wound, abscess, tissue, fluid, catheter]
  culture_lasts: 72h
  antibiotic_lasts: 24h  # after a dose, or after the end of an order
  sign_lasts: 6h
  inflammation_needed: 2
  # A sign is present when any of its measurements is beyond a limit, in the unit of its group.
  inflammation:
    temperature: {temperature: {above: 38, below: 36}}
    pulse: {heart_rate: {above: 90}}
    breathing: {respiratory_rate: {above: 20}, pco2: {below: 32}}
    white_cells: {wbc: {above: 12, below: 4}, bands: {above: 10}}
  organ_dysfunction:
    hypotension: {systolic_pressure: {below: 90}, mean_pressure: {below: 65}}
    lactate: {lactate: {above: 2}}
    creatinine: {creatinine: {above: 2}}
    bilirubin: {bilirubin: {above: 2}}
    platelets: {platelets: {below: 100}}
    clotting: {inr: {above: 1.5}, ptt: {above: 60}}
    oliguria: {diuresis: {below: 0.5, in_a_row: 2}}  # hourly readings
  codes: [R65.2, R65.20, R65.21, "995.92", "785.52"]
  # Codes are mostly dated at discharge, so one that follows an onset from events adds no second onset.
  code_follows_within: 30d
  repeats_after: 72h

# Presumed serious infection: a blood culture, whatever it grew, and a new course of antimicrobials.
serious_infection:
  specimens: [blood]
  positive_culture: no  # yes: serious bloodstream infection
  other_drugs: [antifungals, antivirals]  # these classes count beside the antibiotics
  starts_within_days: 2  # calendar days before or after the culture
  days_needed: 4
  bridged_days: 1  # a longer gap ends a course, and makes the drug new again
  parenteral_routes: [iv*, i v, im, i m, intraven*, intramusc*, parenteral, infusion, inj*]
  # Fewer days suffice when treatment runs to the day, or the eve, of death or of such a discharge.
  cut_short_by: [died, dead, death, deceased, expired, hospice, acute hospital, acute care hospital,
                 short term hospital, short term general hospital, another hospital]
  not_cut_short_by: [long term]
  repeats_after: 14d
