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

organisms:
  ignored:
    terms: [no growth, ng, ngtd, none, no organism*, not isolated, not detected, negative, sterile, pending,
            cancel*, normal flora, normal respiratory flora, normal skin flora,
            no mrsa, no staph*, no vre, no salmonella, no fung*, no acid fast]
    # Beside these, "negative" and "pending" are about an organism that did grow.
    unless: [gram neg*, coag*, lactose, oxidase, indole, esbl, lactamase, carbapenemase, susceptib*, sensitivit*,
             identification]
  staphylococcus_aureus:
    terms: [aureus, mrsa, mssa]
    unless: [not aureus, not staph*, not s aureus]
  coagulase_negative_staphylococci:
    terms: [coagulase negative, coag neg*, cons, epidermidis, lugdunensis, hominis, haemolyticus, capitis]
  streptococci:
    terms: [strep*]
  enterococci:
    terms: [enterococc*, vre, faecalis, faecium]
  escherichia_coli:
    terms: [escherichia, e coli]
  other_enteric_rods:
    terms: [klebsiella, enterobacter*, proteus, citrobacter, serratia, morganella, providencia, salmonella]
  pseudomonas:
    terms: [pseudomonas, aeruginosa]
    unless: [not pseudomonas]
  other_gram_negatives:
    terms: [gram negative, gnr, acinetobacter, stenotrophomonas, haemophilus, moraxella, eikenella, non fermenter]
  anaerobes:
    terms: [anaerob*, bacteroides, fragilis, prevotella, fusobacterium, porphyromonas, peptostrep*, clostridium,
            cutibacterium, propionibacterium]
    unless: [difficile, no anaerob*]
  clostridioides_difficile:
    terms: [difficile, c diff]
  fungi:
    terms: [candida, yeast, aspergillus, mold, mould, fung*]
  mixed_flora:
    terms: [mixed, polymicrobial]
