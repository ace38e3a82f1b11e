# Part of ssi.yaml: whether a sentence tells of one patient, or could be printed for any.
# A sentence is what most of its kinds of words say. docs/templates.md explains why.
templates:
  setting:
    - (he|she|him|his|her|hers|pt|pt's|veteran|my|me|i|i've|i'm|mr|mrs|ms|husband|wife|son|daughter|mum|mom|dad)
    - (today|tonight|now|this (morning|am|pm|evening|afternoon|week|admission|visit|shift)|was|were|gave|told)
  specific:
    point_in_the_course:
      - (yesterday|overnight|new|since|ago|still|again|pod|s/p|post-op day|last (night|week))
      - on (monday|tuesday|wednesday|thursday|friday|saturday|sunday|admission|arrival)
      - (after|following) (his|her|the recent)
    something_happened:
      - (had|became|got|gotten|came|tells|said|says|saw|turned|developed|began|admitted|re-admitted|complicated by|c/b)
      - (c/o|referred|attended|returns|presents|presented|reports|states|due to|owing to|you have|you've)
      - has (a|an|become|been|gone|broken|opened|wound|pus)
      - (his|her|my) ..1 ($infection|$abscess)
      - (pt|patient|veteran) (with|w/|has)
    something_was_found:
      - (noted|seen|sees|shows|showed|reveals|revealed|demonstrates|grew|growing|found)
      - (appears|looked|present|positive|expressed|expressible|expresses|obtained|encountered|yielded|produced|aspirated)
      - (released|releasing|draining|discharging|oozing|weeping|leaking)
      - (is|was|looks|are|were|look|gone|went|clinically) ..1 (infected|septic)
      - (o/e|on (exam|examination|pressure|probing|palpation))
    someone_vouches_for_it: [(diagnosed|diagnoses|confirmed|confirms|per (surgeon|attending|md|dr|consultant))]
    answer_in_a_form:
      - (?|:|$ticked_box) (yes|y)
      - (criteria|criterion) met
      - $ticked_box ..3 (pus|purulent|$infection|$infected|ssi)
      - (drainage|exudate|discharge|ooze) (type|description|appearance|:) (:|) (pus|purulent|sero-purulent)
    something_was_done:
      - (treated|treating|treat (as|for)|managed|started|start|commenced|prescribed|(antibiotic|antibiotics|abx) (for|issued|given|ordered|supplied))
      - (oral|po|iv) (antibiotic|antibiotics|abx)
      - ((to|in) (the|) or|or :|opened|packed|drained|evacuated|swabbed|cultured|sent|debrided|washed out|removed|took out)
      - (continue|continuing|completed (a|the|his|her|antibiotics|abx)|per (protocol|routine|pathway)|improving|resolving|settling|responding)
    conclusion:
      - (assessment|impression|a/p|diagnosis|diagnoses|addendum|findings|conclusion|indication|complication|complications) (:|-|is)
      - (consistent with|in keeping with|c/w|secondary to|2/2|likely|concern for|concerning for|suspicious for)
      - (possible|probable|suspect|suspected|presumed|query)
      - (represents|represent|this is (a|an)|there (is|are) (a|an)|imp|dx|visit diagnosis|agree|agrees)
    side_or_part_of_the_wound:
      - (left|right|(r|l) (knee|hip|leg|groin|breast|end|side)|lower (end|third|half|part|wound|incision)|upper|distal*|proximal*)
      - (inferior*|superior*|medial*|lateral*|anterior|posterior|midline|middle|mid|top|bottom|end|corner|pole|aspect|edge|apex)
    place_on_the_body:
      - (umbilic*|navel|belly button|flank|jp|port|trocar|sternal|sternum|groin|thigh|calf|ankle|knee|hip|breast|axilla*|scalp|lumbar)
      - (perine*|pfannenstiel|pannus|stump|flap|harvest|$body_cavity|mesh|hardware|expander|pocket|plate)
      - (c-section|cesarean|caesarean|lscs|postpartum|$post_op (wound|spinal|site|) $infection)
      - "*(ectomy|otomy)"
    depth:
      - (superficial*|suprafascial|deep|subcutaneous|subq|fat|fascia*|subfascial|sheath|muscle*|skin (only|level|deep)|incisional|organ space|organ/space)
    amount:
      - (cm|mm|ml|cc|mg|$digit (cm|mm|ml|cc)|inch|teaspoon*|tablespoon*|bead|drop|scant|little|small|mild*|minor|early)
      - (moderate|mod|large|copious|frank*|gross*|+)
    row_of_a_wound_chart:
      - "(drainage|exudate|discharge|ooze|incision|wound|signs of infection) :"
      - (drainage|exudate|discharge) (type|description|appearance)
    drug_or_organism: [$wound_antibiotic_names, (mrsa|mssa|aureus|coli)]
  general:
    the_reader: [you, your, yourself]
    what_may_or_must_be:
      - (can|may|might|could|should|must|would|(needs|need|is|are) to be|requires|warrants|where possible|any)
    people_at_large:
      - (usually|often|sometimes|commonly|typically|generally|normally|rarely|occasionally|always|most|many|common|commonest)
      - (uncommon|rare|anyone|people|patients|women|(some|few) (wounds|incisions|cuts)|in (10|20|50|100|every|ten|twenty)|%|percent)
    infection_as_such:
      - (infections|ssis|infected wounds)
      - (a|an) infected (wound|incision|cut|joint|implant) (is|looks|feels|can|may|will|needs|leaks|drains)
      - (a|an) (wound|surgical site|deep|) $illness (is|can|may|happens|occurs|causes|means|needs)
    what_happens_as_a_rule:
      - (causes|cause|happens|happen|occurs|occur|means|mean|becomes|become|develop|leads|include|includes|such as)
      - ((ssi|infection|cellulitis|sepsis) is an infection|germs|bugs|normal)
    condition_or_order:
      - (if|unless|whenever|in case|contingency|standing order*|come (straight|back) to|do not|don't|please|call (the|us|for|your)|a call|ring (the|us|ward)|notify|inform|page|contact|seek)
      - ((to|and|please|;|:) report|report (any|signs)|w/f|watch|monitor|look for|check for|observe for|inspect|escalate|refer|avoid|keep)
      - (assess|assessed|checked|checks|inspected|monitored|monitoring|observed|observation) ..4 for
    teaching:
      - (taught|teach*|educat*|edu|learn*|instruct*|advice|advised|explained|discussed|reviewed with|(was|were|also) reviewed|revisited|reinforced|remind*)
      - (warned|counsel*|covered|covering|went (over|through)|were shown|was shown|able to|knows|d/w pt|knowledge|underst*|verbali*|aware)
      - (spoke|talked|asked|told) (about|of|through)
    signs_as_such: [sign, signs, symptoms, s/s, s/sx, warning, red flag*]
    paperwork:
      - (leaflet*|handout*|booklet*|sheet|card|video|information|guide|guideline*|guidance|protocol*|policy|pathway|form|first line|trust|initiative)
      - (surveillance|bundle|checklist|question*|survey*|audit*|screen*|topic*|module|program*|scheme|registry|criteria|definition*)
      - (measure|metric*|formulary|template|order set|options|code|codes|advisory|nursing diagnosis|grading|limitation*|scale|score|=)
    risk_and_prevention:
      - (risk|risks|chance|likelihood|rate|rates|potential|prevent*|prophyla*|reduc*|to (lower|minimi*|decrease|limit)|protect*)
      - (goal|goals|aim|(expected|desired) outcome|precaution*|consent*|r/b/a|death|chg|within 60 minutes)
    other_complications:
      - (chest pain|shortness of breath|breathless*|calf pain|blood clot*|dvt|vte|heart attack|stroke|scarring|nerve (injury|damage))
    one_thing_or_another: [or, and/or, differential, ddx]
