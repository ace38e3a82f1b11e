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
  ungrouped: [staph*, gram pos*, gpc, gpcs, gpr, cocci, corynebacteri*, diphtheroid*, bacillus, lactobacill*,
              micrococc*, listeria, nocardia, mycobacteri*, mycoplasma, ureaplasma, gemella, abiotrophia,
              granulicatella, aerococcus, rothia, kocuria, gardnerella]

organisms:
  ignored:
    terms: [no growth, sterile, normal flora, normal respiratory flora, normal skin flora]
  staphylococcus_aureus:
    terms: [aureus, mrsa, mssa]
    unless: [non aureus]
  coagulase_negative_staphylococci:
    # A species name that other genera share, such as hominis or faecalis, counts only after its genus.
    terms: [coagulase negative, coag neg*, cons, lugdunensis, warneri, schleiferi, staph* simulans, staph* epi,
            staph* epidermidis, s epidermidis, staph* hominis, s hominis, staph* haemolyticus, s haemolyticus,
            staph* hemolyticus, s hemolyticus, staph* capitis, s capitis, staph* saprophyticus, s saprophyticus]
  streptococci:
    terms: [strep, streptococc*, pneumococc*, s pyogenes, s agalactiae, s pneumoniae, s anginosus]
  enterococci:
    terms: [enterococc*, vre, e faecalis, e faecium, strep* faecalis, strep* faecium]
  escherichia_coli:
    terms: [escherichia, e coli]
  other_enteric_rods:
    terms: [klebsiella, enterobacter*, proteus, citrobacter, serratia, morganella, providencia, salmonella,
            shigella, hafnia, raoultella, pantoea, yersinia]
  pseudomonas:
    terms: [pseudomonas, aeruginosa]
    unless: [not pseudomonas]
  other_gram_negatives:
    terms: [gram negative, gnr, acinetobacter, stenotrophomonas, haemophilus, moraxella, eikenella, non fermenter,
            alcaligenes, achromobacter, neisseria, campylobacter]
  anaerobes:
    terms: [anaerob*, bacteroides, b fragilis, prevotella, fusobacterium, porphyromonas, peptostrep*, clostridium,
            cutibacterium, propionibacterium]
    unless: [difficile]
  clostridioides_difficile:
    terms: [difficile, c diff]
  fungi:
    terms: [candida, yeast, aspergillus, mold, mould, fung*, c albicans]
  mixed_flora:
    terms: [mixed, polymicrobial]
