# Part of ssi.yaml: concepts of anatomy and of operations.
lists:
  sound: [(intact|ok|okay|closed|not visible|holding|holds|held|solid|secure|sound|sealed|spared|uninvolved|fine|firm|watertight|healthy),
          not (exposed|involved|reached|breached|violated|entered|opened|affected)]

concepts:
  # Anatomy
  abdomen:
    terms: [abdomen, abdominal, abd, belly, umbilicus, umbilical, flank, pannus]
    examples: [{text: Abdomen soft., expect: [abdomen]}]
  pelvis:
    terms: [pelvis, pelvic, perineum, perineal, groin, inguinal]
    examples: [{text: Left groin., expect: [pelvis]}]
  chest:
    terms: [sternum, sternal, chest wall, breast, mediastinum, axilla]
    examples: [{text: Sternum stable., expect: [chest]}]
  joint:
    terms: [hip, knee, joint, synovial]
    examples: [{text: Right knee., expect: [joint]}]
  body_cavity:
    internal: true
    terms: [$body_cavity, all four quadrants, (gallbladder|splenic) fossa, (right|left) (upper|lower) quadrant]
    unless: [abdominal (wall|pain|binder|closure|exam), pelvic (pain|exam), $body_cavity (wound|incision|port),
             "(cut|cuts|$incision|wound|port) (,|:|in the|) (rlq|luq|ruq)", (rlq|luq|ruq) (cut|scar|trocar|extraction),
             (location|site) (:|-) (abdominal|abdomen|chest|thoracic)]
    examples: [{text: Fluid in the subphrenic space., expect: [body_cavity]}]
  superficial_tissue:
    internal: true
    terms: [(superficial|superficially|supf|suprafascial|subcutaneous|subcutis|dermis|(of|in|into|to|from) the fat|fat layer|subq|sub-q|subcut|skin only|skin level|skin deep|skin edge|skin edges|confined to (the|) skin|(limited|confined) to (the|) (skin|fat)|fat only),
            (above|superficial to|anterior to) (the|) ..1 (fascia|sheath), (prepatellar|subdermal) fat, skin infection]
    unless:
      - (superficial|subcutaneous) (femoral|heparin|icd|insulin)
      # The infection only passed through this layer, or is no longer thought to end in it.
      - (through|beyond|deep to|not (just|only|merely|confined to|limited to)) (the|a|) (skin and|) (superficial|subcutaneous|subq|fat)
      - (superficial|subcutaneous|subq) ..2 (and|&|as well as) (the|) (deep|subfascial)
      - (thought|treated as|labeled|labelled) ..3 superficial
    examples: [{text: Subcutaneous fat., expect: [superficial_tissue]}]
  deep_tissue:
    internal: true
    terms:
      - (deep|deep-seated|fascia|fascial|subfascial|muscle|muscles|muscular|sheath|paraspinal|paraspinous|platysma|necrotizing)
      - (musculature|intramuscular|retrorectus|retromuscular|submuscular|subpectoral|gluteus|latissimus|non-union)
      - (vastus|quadriceps|it band|iliotibial|gastrocnemius|gastroc|soleus|myodesis|erector spinae|fascia lata)
      - (rectus|pectoralis|pectoral|deltoid|(external|internal) oblique|aponeurosis|linea alba|retinaculum|subgaleal|sartorius|levator)
    unless:
      - (above|superficial to|anterior to|not|to intact|intact|over|overlying|down to intact) (the|) (intact|rectus|) (rectus|fascia|deep|muscle|platysma|sheath)
      - (cm|mm|skin) deep
      - (long|wide|too|how) ..3 deep
      - (.|x|by) $digit deep
      - (inch|inches|knuckle) deep
      - deep to the ..1 (flap|flaps|skin|staples|clips|incision|scar|dermis)
      - deep (in|within) the (parenchyma|breast|pelvis|abdomen|fat)
      - (rectus|external|) (deep (layer|layers|closure|sutures|suture line)|fascia|sheath|oblique|aponeurosis|muscle|platysma|retinaculum) ..3 $sound
      - (closed|sound|healthy) (fascia|sheath)
      - (deep (vein|venous|breath|breathing)|probe deep)
      - (no|not|without|nor) ..4 (deep|fascia|fascial|subfascial|muscle)
    examples:
      - {text: Pus below the fascia., expect: [deep_tissue]}
      - {text: "Fascia probed, intact.", expect: []}

  # Operations, and what they leave behind
  operation:
    terms:
      - $operation
      - (cut out|excised|resected|repaired|replaced|fused|revised|reconstructed|amputated|transplanted|underwent)
      - (undergone|laparoscopically|laparoscopic|robotic|robotically|arthroscopically|thoracoscopically)
      - $implant ..3 (placed|inserted|fitted|put in)
      - (placement|insertion) of ..3 $implant
      - (removed|taken out|inserted|fixed|plated|pinned) ..7 ago
      - (ovary|ovaries|gallbladder|appendix|uterus|kidney|spleen|tumor|tumour|mass|cyst|lesion|lump) (was|were|) removed
    unless:
      - (underwent|undergone) (an|a|) ($incision (and|&) drainage|i&d|drainage|aspiration|colonoscopy|endoscopy|biopsy)
      - (underwent|undergone) ..2 (ct|computed|mri|magnetic|echo*|imaging|ultraso*|examination|chemotherapy|radiation|radiotherapy|dialysis|testing)
      - (potassium|magnesium|electrolytes|lytes|foley|catheter|dressing|packing|tube) ..1 replaced
      - ($number (-|) apr|apr (-|) $number)
      - (anatomy|phlebotomy|dichotomy|angioplasty|fluid replacement|hormone replacement|sleeve of|aka :)
      - (gp|gp's|doctor's|general|plastic|vascular|thoracic|cardiac|colorectal|peds|pediatric|trauma|orthopedic|day) surgery
      - surgery (consult|consulted|clinic|team|service|attending|resident|daily|progress|office|note|to see)
      - (for|needs|need|recommend|consider|schedule|scheduled for|plan|planned|await|awaiting|before|prior to) surgery
    examples:
      - {text: Underwent right hemicolectomy., expect: [operation]}
      - {text: Normal anatomy., expect: []}
      - {text: Seen on 02-Apr-2025., expect: []}
  postoperative:
    description: Places the note, or an event, some time after an operation.
    terms:
      - $post_op
      - (pod|pod1*|pod2*|pod3*|pod4*|pod5*|pod6*|pod7*|pod8*|pod9*|s/p|status post|operated (level|side|site))
      - $time_span (after|post|following|since|from|out|later|ago|earlier|previously|back|before|afterwards)
      - (year|years) (after|post|following|later|out)
      - at (two|three|four|five|six|eight|ten|2|3|4|5|6|8|10) (days|weeks|months)
      - (day|week) $digit
      - (second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|twelfth|fourteenth) (day|week|month)
      - (after|following|since|aftermath of) (the|his|her|this|a|an|) (surgery|operation|procedure|discharge|going home)
      - after hospital discharge
      - post-(cesarean|caesarean|partum|transplant|cabg|craniotomy|sternotomy|laparotomy|hysterectomy|cholecystectomy)
      - (re-admitted|re-admission|re-admit|re-hospitalised|re-hospitalized|recent|recently|last (week|month)|earlier this (week|month))
      - (d3|d4|d5|d6|d7|d8|d9|d10|d11|d12|d13|d14)
    unless: [$post_op (diagnosis|diagnoses|dx|instructions|orders|plan|condition|care), recent (uti|travel|labs)]
    examples: [{text: Ten days after surgery., expect: [postoperative]}]
  just_operated:
    description: Too soon after the operation for a deep infection to be its result.
    internal: true
    terms:
      - (pod|ppd|$post_op day) (#|) (0|1|2|zero|one|two)
      - (pod0|pod1|pod2|post-op check|evening of surgery|night of surgery|day of surgery)
      - (day|d) (0|1|2|one|two) (after|post|following|from|s/p|$post_op)
      - (d1|d2|one day|two days|1 day|2 days|hours|hrs) (after|post|following|from|s/p)
    examples: [{text: POD 1 from appendectomy., expect: [just_operated]}]
  healing:
    internal: true
    terms:
      - (healed|healing (well|nicely|normally|beautifully|appropriately|as expected)|well-approximated|c/d/i|cdi)
      - (clean|dry|healthy|neat|pristine|unremarkable|benign|quiet|(look|looks|is|are) (good|fine|great|well|ok))
    unless: [(not|poorly|never|non) (yet|fully|) (healed|clean|dry|healthy), (wet|moist) to dry, dry (dressing|gauze|gangrene), (keep|kept) ..3 (clean|dry)]
    examples: [{text: Incision c/d/i., expect: [healing]}]
  incision:
    terms:
      - $incision
      - ($surgical|$post_op|excision|amputation|amp|harvest|donor|extraction|resection|operated|implant|recipient) (site|sites|area)
      - (surgical|operative|$post_op|laparotomy|sternal|sternotomy|midline|thoracotomy|perineal) (wound|wounds)
      - (port|trocar|stoma|ostomy|ileostomy|colostomy|graft|repair|closure|cesarean|c-section|evh) (site|sites)
      - (staple line|suture line|pfannenstiel|sternotomy|stump|scar|midline|inc|msi|surgical cut|umbilical port)
      - (pacemaker|device|generator|icd|ppm) (pocket|site)
      - "*(ectomy|otomy|plasty) (site|sites|wound|wounds|bed)"
      - (mohs|surgical|excision) defect
      - (end|edge|top|bottom|middle|corner) of (the|her|his|my|) (cut|c-section|c/s|lscs|luscs|section|laparotomy)
      - tonsillar (fossa|fossae|bed)
      - (my|the|his|her|one of the) ..2 (cut|cuts)
      - (inc|incis) .
      - (umbo|umbilical|epigastric|camera|lateral|suprapubic|lif|rif|luq|ruq) port
      - stitch line
      - (keyhole|portal) (wound|wounds|site|sites|cut|cuts)
    unless:
      - $incision ..4 (made|performed|carried|created|extended|deepened|fashioned)
      - (made|make|making|through a|via a|using a) ..3 $incision
      - $inner_organ (staple line|suture line|stump)
      - $incision (and|&) (drainage|drained|debridement)
      - (incisional (hernia|biopsy)|(phlebotomy|tracheotomy) site|stab incision|midline (shift|catheter|iv|structures)|(the|is|trachea|uvula) in midline|(off|in|across|to) the midline)
      - (duodenal|appendiceal|rectal|bronchial|cystic duct|pancreatic|cord|umbilical) stump
      - cut (specimen|surface|surfaces|section|sections|edge|end|open|out|off|down|through|into|back|with)
    examples:
      - {text: The port site is dry., expect: [incision]}
      - {text: An incision was made., expect: []}
  wound:
    terms: [wound, wounds, wnd, woud, wond, peri-wound]
    unless: [wound (class|protector|care (consult|nurse|clinic|team))]
    examples: [{text: The wound is dry., expect: [wound]}]
  closure:
    terms: [(the|skin) closure, nylons, staple, staples, clips, sutures, stitches, steri-strips, dermabond, skin glue]
    examples: [{text: Staples intact., expect: [closure]}]
  implant:
    terms: [$implant, peri-prosthetic, peri-graft, peri-implant, rods, screws, (the|femoral|tibial|locking|infected|to) (plate|miniplate)]
    unless: [(icd-9|icd-10|icd 9|icd 10|pus pocket|pocket of|a pocket|abscess pocket|to-left shunt|to-right shunt),
             (negative|positive) rods, graft (harvest|donor), (insulin|infusion|proton|breast|pca|pain|iv) pump, (assistive|compression|vac) device]
    examples: [{text: Fluid around the mesh., expect: [implant]}]
  surgical_bed:
    terms:
      - (surgical|operative|resection|laminectomy|thyroid|gallbladder|tumor|tumour|prostatic) (bed|cavity|field)
      - $inner_organ (staple line|suture line|stump)
      - (anastomosis|anastomotic|anastamosis|anastamotic|vaginal cuff|cut surface|transection margin|operated level)
      - (gallbladder|splenic|nephrectomy) fossa
      - (duodenal|appendiceal|rectal|bronchial|pancreatic) stump
    examples: [{text: Fluid by the anastomosis., expect: [surgical_bed]}]
  drain:
    terms: [(jp|jackson-pratt|blake|hemovac|penrose|redivac|pigtail|chest tube|drains), drain]
    unless: [(to|will|would|and|not) drain]
    examples: [{text: JP serous., expect: [drain]}]
  operative_note:
    description: Wording that shows that the note describes an operation as it happens.
    internal: true
    terms:
      - (prepped and draped|draped in|prepped in|estimated blood loss|ebl|wound class|counts (were|) correct)
      - (pre-op|pre-operative) (diagnosis|diagnoses|dx)
      - (operative|op|operation) (note|report|summary|findings)
      - (in theatre|on (entry|entering|opening the)|surgical situs|under (ga|general (anesthesia|anaesthesia|anaesthetic)))
      - (during|at) (the|) (dissection|surgical exploration|exploration|laparotomy|laparoscopy|thoracotomy)
      - (emergency|urgent|diagnostic|exploratory) (laparoscopy|laparotomy|exploration) (showed|revealed|found|disclosed)
      - (during (the|) (surgery|operation)|(exploration|explored) for|simultaneous drainage)
      - $incision ..4 (made|performed|created)
    examples: [{text: The abdomen was prepped and draped., expect: [operative_note]}]
  imaging:
    internal: true
    terms: [(exam|examination|study|technique) (:|) (ct|mri|us|ultrasound), (with|without|iv|oral) contrast, (ct|mri|us) (a/p|abdomen|pelvis)]
    examples: [{text: CT abdomen., expect: [imaging]}]
  reoperation:
    description: Shows that an operation came before whatever the note describes.
    terms:
      - (re-laparotomy|re-laparoscopy|re-exploration|re-explored|re-look|re-operation|re-opening|take-back|re-opened|re-entered|re-incised)
      - (old|previous|prior|original|existing|recent) ..1 ($incision|portals|wound|suture line|staple line)
      - (back|return|returned|returns) to (the|) (or|theatre|theater|operating room)
      - (pod|$post_op day|$post_op course|$post_op period|re-admitted|re-admission)
      - (days|week|weeks|month|months|years) (after|post|following|status post|s/p|out from)
      - (days|weeks|months) from
      - (after|following) (this|that|his|her) (operation|surgery)
      - day $digit (after|post|following|status post|s/p|from)
    unless: [prior to ..1 ($incision|wound), (days|weeks|months) from (now|today),
             (days|week|weeks|month|months|years) (after|following|from) (the|his|her|) $not_an_operation]
    examples: [{text: Taken back to the OR., expect: [reoperation]}]
