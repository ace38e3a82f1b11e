# The tables and columns of MIMIC-IV and MIMIC-IV-ED. Set `folder` to the one that holds hosp/ and ed/.
# It has no SSI labels and no progress notes; add `labels` and `notes` tables of your own.
tables:
  operations:
    file: hosp/procedures_icd.csv*
    lookup: {file: hosp/d_icd_procedures.csv*, on: [icd_code, icd_version], columns: {procedure: long_title}}
    # No table lists operations, so they are told by their codes. The fifth character of an ICD-10-PCS code is
    # the approach. ICD-9 has none, so its common bedside, catheter and endoscopic procedures are dropped.
    keep:
      icd_code:
        - "[01]???[04F]??"  # open, laparoscopic or laparoscopically assisted, caesareans included
        - "X[2NR]??[04]??"  # the same with new devices in the heart, bones and joints
        - "0?T?[78X]??"  # an organ removed through a natural opening: vaginal hysterectomy, tonsillectomy
        - "0[TUV][5B]?[78]?Z"  # transurethral and vaginal excisions, but not biopsies
        - "0U[LSU]?[78]??"  # vaginal sterilisation and repair of a prolapse
        - "0UDB[78]??"  # curettage
        - "10D1[78]ZZ"
        - "0[PQ][HS]?3[456]?"  # fixation of a bone through the skin
        - "02R[FGHJ]3??"  # a heart valve replaced by catheter
        - "X2RF3??"
        - "08[BRT]?3?Z"  # cataract, cornea and vitreous
        - "0H[RX]?X??"  # skin grafts and flaps
        - "[0-8]??"  # ICD-9
        - "[0-8]???"
    drop:
      icd_code: ["00??", "8[7-9]?", "8[7-9]??", "033[19]", "039?", "314[12]", "332[1-4]", "3404", "3491", "360[67]",
                 "372[1-8]", "389?", "3950", "396?", "397?", "3995", "4131", "4[25][12][1-6]", "4233", "4311",
                 "444[34]", "4542", "4632", "5011", "511[01]", "518[4-8]", "5491", "8191", "8607", "8659",
                 "7[23]?", "7[23]??", "75[0-4]", "753[1-58]"]  # vaginal delivery and fetal monitoring
  patients:
    file: hosp/patients.csv*
  diagnoses:  # they have no time of their own, so each is dated at discharge
    file: hosp/diagnoses_icd.csv*
    lookup: {file: hosp/admissions.csv*, on: hadm_id, columns: {time: dischtime}}
  drugs:
    file: hosp/prescriptions.csv*
  imaging:
    file: hosp/poe.csv*
    columns: {name: order_subtype}
    keep: {order_type: Radiology, transaction_type: New}
  encounters:
    file: hosp/admissions.csv*
  labs:
    file: hosp/labevents.csv*
    columns: {value: valuenum}  # `value` is blanked out in many rows
    lookup: {file: hosp/d_labitems.csv*, on: itemid, columns: {name: label, specimen: fluid}}
  vitals:
    file: ed/vitalsign.csv*
    wide: [temperature, heartrate, resprate, o2sat, sbp, dbp]
  cultures:
    file: hosp/microbiologyevents.csv*
