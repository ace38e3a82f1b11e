# What was cultured, and what grew.
specimens:
  ignored:
    description: screening and serology
    terms: [screen*, surveillance, serology, immunology, infection control, nares, staph aureus swab,
            ebv, cmv, lyme, toxo]
  wound:
    terms: [wound, incision*, surgical site, swab, skin]
    unless: [nasal, naso*, throat, rectal, vaginal]
  abscess:
    terms: [abscess, pus, aspirate, collection]
    unless: [trach*, bronch*, marrow, urine]
  tissue:
    terms: [tissue, biopsy, bone, foreign body, implant, hardware, mesh]
  fluid:
    description: body or drain fluid
    terms: [fluid, drain, drainage, periton*, ascit*, bile, synovial, csf]
  blood:
    terms: [blood, bcx]
    unless: [fluid]
  urine:
    terms: [urine, urinary, ucx]
  respiratory:
    terms: [sputum, respiratory, bronch*, bal, trach*, endotracheal, influenza]
  stool:
    terms: [stool, feces, faeces, fecal]
  catheter:
    terms: [catheter tip, line tip, cath tip]

# A result is read clause by clause, and only what it does not deny is matched with the organisms.
culture_wording:
  denies_next: ["no", not, without, negative for, neg for, other than, absence of, free of, rule out, r o]
  denies_last: [negative, neg, not detected, undetected, not isolated, not found, not seen, not present, not recovered,
                not grown, absent, none, nil, no growth, ng, ngtd, pending, in progress, to follow, not done,
                not tested, not performed, cancel*, ruled out]
  # "Negative" or "pending" after one of these leaves the organism standing.
  traits: [mrsa, vre, visa, vrsa, esbl, cre, cpe, cro, mdro, ampc, mec, meca, mecc, pbp2*, pbp 2a, pvl, van a, van b, vana,
           vanb, kpc, ndm, vim, imp, oxa*, ctx m, mcr, carbapenemase*, carba, mcim, hodge, beta lactamase*, b lactamase,
           lactamase*, betalactamase, penicillinase, cefoxitin, oxacillin, methicillin, vancomycin, clindamycin,
           gentamicin, streptomycin, inducible, resistan*, synergy, hlar, d test, d zone, icr, shiga toxin,
           lactose, oxidase, indole, catalase, urease, germ tube, pyr, optochin,
           susceptib*, sensitivit*, sens, mic, mics, identification, id, speciation, typing, serotyp*, workup, work up,
           confirmation]
  filler: [gene, genes, test, tests, testing, screen, screening, pcr, by, result, results, report, production,
           is, are, was, still, for, culture, swab, specimen, final, preliminary, "48", "1", "2"]
  in_names: [gram neg*, gm neg*, coag* neg*, coagulase test neg*]
  headings: [anaerobic culture*, anaerobic bottle*, anaerobe culture*, fungal culture*, fungus culture*, yeast culture*]
  affirms: [growth, grew, heavy, moderate, light, scant*, rare, few, many, numerous, predominant*, positive, present,
            only, cfu, colonies]
  list_words: [and, or, nor]
  new_clause: [with, but, plus, including, however]
  abbreviations: [staph, strep, kleb, pseud, entero, clost, spp, ssp, subsp, coag, neg, pos, grp]
  ungrouped: [$ungrouped_organism_names, staph*, gram pos*, gpr, cocci, corynebacteri*, diphtheroid*, bacillus,
              lactobacill*, micrococc*, gardnerella]

# Each $list is in rules/packs/names/organisms.yaml, which the rule packs read too. The terms beside them
# name an organism in a result, but might mean something else in a note.
organisms:
  ignored:
    terms: [no growth, sterile, normal flora, normal respiratory flora, normal skin flora, normal oral flora,
            normal vaginal flora, normal genital flora, normal enteric flora, normal upper respiratory flora]
  staphylococcus_aureus:
    terms: [$staph_aureus_names, aureus]
    unless: [non aureus]
  coagulase_negative_staphylococci:
    terms: [$coagulase_negative_names, staph* $coagulase_negative_species, staph* epi, coagulase negative, coag neg*,
            cons, lugdunensis, warneri, schleiferi]
  streptococci:
    terms: [$streptococcus_names]
  enterococci:
    terms: [$enterococcus_names, strep* $enterococcus_species]
  escherichia_coli:
    terms: [$e_coli_names]
  other_enteric_rods:
    terms: [$enteric_rod_names]
  pseudomonas:
    terms: [$pseudomonas_names, aeruginosa]
    unless: [not pseudomonas]
  other_gram_negatives:
    terms: [$gram_negative_names, gram negative, non fermenter]
  anaerobes:
    terms: [$anaerobe_names, anaerob*]
    unless: [difficile]
  clostridioides_difficile:
    terms: [difficile, c diff]
  fungi:
    terms: [$fungus_names, yeast, mold, mould, fung*]
  mixed_flora:
    terms: [mixed, polymicrobial]
