# The names of antibiotics, by class. The ssi and hai packs find them in notes, and the groupings in
# ehr/groups/drugs.yaml find them in tables of drugs, so a name here must be safe in running text.
lists:
  penicillin_names: [penicillin*, amoxicillin, amoxil, ampicillin, nafcillin, oxacillin, dicloxacillin,
                     flucloxacillin, cloxacillin, benzylpenicillin, phenoxymethylpenicillin, bicillin, fluclox]
  penicillin_combination_names: [piperacillin, pip-tazo, zosyn, tazocin, augmentin, amoxiclav, unasyn, ticarcillin,
                                 co-amox, co-amoxiclav]
  early_cephalosporin_names: [cefazolin, cephazolin, ancef, kefzol, cephalexin, cefalexin, keflex, cefadroxil,
                              cefuroxime, ceftin, cefoxitin, mefoxin, cefotetan, cefaclor, cefprozil, cephadroxil,
                              cephuroxime, cephoxitin, cephaclor]
  broad_cephalosporin_names: [ceftriaxone, rocephin, cefotaxime, ceftazidime, cefepime, maxipime, cefdinir, cefixime,
                              cefpodoxime, ceftaroline, ceftolozane, cefiderocol, cephtriaxone, cephepime, cephdinir,
                              cephtazidime, cephpodoxime, cephtaroline]
  carbapenem_names: [meropenem, merrem, ertapenem, invanz, imipenem, primaxin, doripenem]
  glycopeptide_names: [vancomycin, vancocin, vanco, teicoplanin, dalbavancin, oritavancin, telavancin, vanc]
  fluoroquinolone_names: [ciprofloxacin, cipro, levofloxacin, levaquin, moxifloxacin, avelox, ofloxacin, delafloxacin]
  nitroimidazole_names: [metronidazole, flagyl, tinidazole]
  lincosamide_names: [clindamycin, cleocin, lincomycin, clinda]
  aminoglycoside_names: [gentamicin, tobramycin, amikacin, streptomycin, plazomicin]
  macrolide_names: [azithromycin, zithromax, clarithromycin, erythromycin]
  tetracycline_names: [doxycycline, minocycline, tetracycline, tigecycline, eravacycline, omadacycline, doxy]
  sulfonamide_names: [sulfameth*, trimethoprim, bactrim, septra, co-trimoxazole, tmp-smx, smx-tmp,
                      trimethoprim(-|/| )sulfamethoxazole, sulfamethoxazole(-|/| )trimethoprim]
  urinary_antibiotic_names: [nitrofurantoin, macrobid, macrodantin, fosfomycin, pivmecillinam]
  other_antibiotic_names: [linezolid, zyvox, tedizolid, daptomycin, cubicin, aztreonam, colistin, colistimethate,
                           rifampin, rifampicin, chloramphenicol]
  bowel_antibiotic_names: [fidaxomicin]

  # All but those that act only in the urine or the bowel, and so treat no wound.
  wound_antibiotic_names: [$penicillin_names, $penicillin_combination_names, $early_cephalosporin_names,
                           $broad_cephalosporin_names, $carbapenem_names, $glycopeptide_names, $fluoroquinolone_names,
                           $nitroimidazole_names, $lincosamide_names, $aminoglycoside_names, $macrolide_names,
                           $tetracycline_names, $sulfonamide_names, $other_antibiotic_names]
