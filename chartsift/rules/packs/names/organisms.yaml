# The names of organisms. The ssi and hai packs find them in notes, and the groupings in
# ehr/groups/cultures.yaml find them in the results of cultures, so a name here must be safe in running text.
lists:
  # A species name that other genera share, such as hominis or faecalis, counts only after its genus.
  coagulase_negative_species: [epidermidis, hominis, haemolyticus, hemolyticus, capitis, saprophyticus, simulans]
  enterococcus_species: [faecalis, faecium]

  staph_aureus_names: [mrsa, mssa, s (.|) aureus]
  coagulase_negative_names: [s (.|) $coagulase_negative_species]
  streptococcus_names: [strep, streptococc*, pneumococcus, pneumococci, s (.|) (pyogenes|agalactiae|pneumoniae|anginosus)]
  enterococcus_names: [enterococc*, vre, (e|s) (.|) $enterococcus_species]
  e_coli_names: [escherichia, e (.|) coli]
  enteric_rod_names: [klebsiella*, enterobacter*, proteus, citrobacter, serratia, morganella, providencia, salmonella,
                      shigella, hafnia, raoultella, pantoea, yersinia, coliforms, e (.|) cloacae]
  pseudomonas_names: [pseudomonas, pseudomon*, p (.|) aeruginosa]
  gram_negative_names: [gnr, gnrs, acinetobacter, stenotrophomonas, haemophilus, moraxella, eikenella, alcaligenes,
                        achromobacter, neisseria, campylobacter, pasteurella, burkholderia, aeromonas]
  anaerobe_names: [anaerobes, bacteroides, prevotella, fusobacterium, porphyromonas, peptostrep*, clostridium,
                   cutibacterium, propionibacterium, finegoldia, actinomyces, b (.|) fragilis, (c|p) (.|) acnes]
  fungus_names: [candida, aspergillus, c (.|) albicans]
  # These say too little for a group, or are too rare for one.
  ungrouped_organism_names: [staph, staphylococc*, gpc, gpcs, corynebacterium, listeria, nocardia, mycobacteri*,
                             mycoplasma, ureaplasma, gemella, abiotrophia, granulicatella, aerococcus, rothia, kocuria]

  all_organism_names: [$staph_aureus_names, $coagulase_negative_names, $streptococcus_names, $enterococcus_names,
                       $e_coli_names, $enteric_rod_names, $pseudomonas_names, $gram_negative_names, $anaerobe_names,
                       $fungus_names, $ungrouped_organism_names]
