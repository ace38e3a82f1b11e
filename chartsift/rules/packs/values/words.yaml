# The English words that decide which number belongs to a name. Every pack that takes values gets them.
# They are plain phrases, and letter case is ignored.
value_words:
  # These may stand between a name and its number without changing what is measured.
  fillers: [the, a, an, his, her, their, its, my, this, that, it, which, patient, patient's, level, levels, count,
    counts, cell, cells, value, values, concentration, concentrations, reading, readings, rate, result, results, measurement,
    measurements, test, tests, percentage, percent, ratio, proportion, index, content, figure, size, diameter,
    approximately, approx, about, around, roughly, nearly, almost, only, just, still, again, also, already, even,
    now, today, tonight, yesterday, overnight, currently, current, initially, initial, previously, previous, later,
    earlier, subsequently, finally, eventually, here, there, back, once, last, latest, recent, recently, most,
    had, has, have, having, been, being, be, slightly, mildly, markedly, moderately, severely, significantly, very,
    extremely, further, gradually, rapidly, quickly, slowly, steadily, progressively, sharply, dramatically,
    suddenly, persistently, consistently, somewhat, quite, actually, borderline, high, low, higher, lower, highest,
    lowest, max, maximum, maximal, min, minimum, peak, nadir, mean, average, baseline, total, normal, abnormal,
    stable, unchanged, good, okay, ok, fine, oral, orally, po, rectal, rectally, axillary, tympanic, temporal, core,
    sitting, seated, standing, supine, lying, resting, manual, regular, irregular, irregularly, fasting, random,
    repeat, repeated, recheck, rechecked, corrected, left, right, arm, ra, room air, ambient air, serum, plasma,
    blood, peripheral, arterial, venous, checked, taken, obtained, done, drawn, performed, should be noted, both, better, worse,
    as high as, as low as]
  # These lead to a number.
  links: [is, was, are, were, of, at, to, from, as, between, up, down, up to, measured, measures, measuring, measure,
    showed, shows, showing, revealed, reveals, revealing, demonstrated, indicated, read, reads, recorded, documented,
    reported, noted, found, came, returned, remained, remains, remaining, stayed, reached, reaches, reaching, rose,
    risen, rising, raised, elevated, elevation, increased, increasing, increase, rise, climbed, jumped, spiked, spike,
    spikes, spiking, peaked, peaking, fell, fallen, falling, dropped, dropping, drop, dipped, decreased, decreasing,
    decrease, declined, declining, reduced, lowered, depressed, improved, improving, worsened, recovered, normalized,
    normalised, stabilized, stabilised, trended, trending, went, ranged, ranges, ranging, varied, fluctuated,
    fluctuating, running, ran, hovering, maintained, became, continued, achieved, occurred, controlled, detected, observed,
    assessed, estimated, determined, plummeted, surged, deteriorated, settled, got, averaged, averaging]
  # These lead from one value to the next of the same measure.
  series: [to, from, then, versus, vs, compared, followed by, now, baseline, previously, later, repeat, recheck, peak,
    nadir, max, current, currently, was, today, yesterday]
  conjunctions: [and, or, but, with, as well as, while, whereas]
  # These open a phrase that says when, where or how, in which any word may stand.
  asides: ["on", in, after, before, during, upon, prior to, following, over, within, by, for, per, since, until,
    despite, under, without, via, using, when, post, throughout, through, "off", breathing, according to]
  # A number after these is a difference, a dose or a label.
  labels: [by, day, days, pod, week, month, year, age, aged, grade, stage, type, class, figure, fig, table, "no",
    number, bed, room, cycle, x, since, drop of, decrease of, increase of, rise of, fall of, decline of,
    reduction of, change of, difference of, loss of, january, february, march, april, may, june, july, august,
    september, october, november, december, jan, feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec]
  upper_bounds: [less than, lower than, below, under, at most, no more than, not exceeding, not exceed, smaller than]
  lower_bounds: [greater than, more than, higher than, larger than, above, over, exceeding, exceeded, exceeds,
    at least, in excess of]
  # What follows these is a laboratory's range.
  references: [reference, ref, normal range, normal ranges, normal value, normal values, normal level, normal limit,
    normal limits, upper limit, lower limit, limit, uln, nv, n.v, nr, n.r, rv, vn, ri, cutoff, cut-off, threshold]
  # These mark a range only at the start of a bracket, or before two ends or a bound.
  weak_references: [normal, normally, norm, nl, "n", range, rr, standard, expected]
  # No number later in the clause was measured.
  instructions: [if, unless, should, goal, goals, target, targets, targeting, aim, aiming, keep, titrate, defined as,
    in case of, whenever]
  # A bound later in the clause is a threshold.
  thresholds: [call, notify, contact, return, seek, report, watch, monitor, hold, transfuse, give, prn, as needed,
    maintain, maintaining, titrated, when, until, for, criteria, criterion, recommended, instructed, advised, must]
  # These name what is measured where a pack has no concept for it, and so end the search for a number.
  other_names: [artery pressure, ventricular pressure, weight, wt, height, ht, bmi, pain, pulse, hr, heart rate, bp, blood pressure, rr, resp, respirations,
    respiratory rate, temperature, temp, sat, sats, saturation, spo2, fio2, glucose, sugar, wbc, hemoglobin,
    hematocrit, platelets, sodium, potassium, creatinine, crp, ph, pao2, pco2, paco2, po2, egfr, gfr, ef,
    ejection fraction, gcs, dose, output, urine output, urinary output, urine culture, urine cultures, urinary tract,
    urinary retention, urinary symptoms, urinary catheter, dark urine, marrow suppression, marrow transplant,
    marrow transplantation]
  # A number with one of these is passed over.
  time_units: [s, sec, second, seconds, min, mins, minute, minutes, h, hr, hrs, hour, hours, d, day, days, wk, wks,
    week, weeks, mo, month, months, y, yr, yrs, year, years, yo, am, pm, a.m, p.m, o'clock, st, nd, rd, th, times]
  # Units that none of the measures may have. Anything with a slash in it is taken for a unit too.
  other_units: [mg, g, kg, mcg, ug, lb, lbs, pounds, oz, ml, cc, liter, liters, litre, litres, lpm, unit, units, u,
    iu, meq, mmol, mm, cm, m, inch, inches, ft, feet, "%", percent, mmhg, kpa, bpm, fl, pg, gy, french, fr, gauge,
    fold, points, packs, bags, doses, degrees]
  # For concepts that are `in_blood`: the last of these two kinds in the sentence says what was sampled.
  other_specimens: [urine, urinary, urinalysis, urinalyses, ua, u/a, dipstick, csf, cerebrospinal, spinal fluid,
    lumbar puncture, spinal tap, lp, pleural fluid, thoracentesis, thoracocentesis, ascitic, ascites fluid,
    peritoneal fluid, paracentesis, synovial, joint fluid, arthrocentesis, pericardial fluid, pericardiocentesis,
    fluid analysis, fluid showed, fluid revealed, the fluid, drain fluid, drainage fluid, aspirate, lavage, bal,
    balf, dialysate, effluent, fecal, faecal, semen, marrow]
  blood: [blood test, blood tests, blood count, blood counts, blood work, blood results, blood glucose, blood sugar,
    blood examination, blood analysis, blood gas, routine blood, serum, plasma, peripheral, cbc, fbc, bmp, cmp, chemistry, chemistries, metabolic panel, labs,
    laboratory, hemogram, haemogram, biochemistry, hemoglobin, haemoglobin, hematocrit, platelet, platelets, bun,
    crp, c-reactive, esr, renal function]
  # A number later in the clause was not measured in the patient.
  not_patient: [incubated, incubation, stored, cultured, centrifuged, heated, preheated, annealing, denaturation,
    water, bath, ambient temperature, room temperature, agar, medium, tidal volume, ablation, radiofrequency, perfusate]
  # A length before these is a distance, not a size.
  distances: [from, above, below, proximal, distal, away, apart, beyond, lateral to, medial to, superior to,
    inferior to, anterior to, posterior to, margin, margins, incision, port, trocar]
  # In a list of names, this says that the numbers follow in the same order.
  in_order: [respectively]
