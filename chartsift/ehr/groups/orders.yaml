# Imaging orders, kinds of encounter, and diagnosis codes that are flagged beside the AHRQ categories.
imaging:
  ct:
    description: CT of any part
    terms: &ct [ct, cta, ctap, cat scan, computed tomography]
  ct_abdomen_pelvis:
    description: CT of the abdomen or pelvis
    terms: *ct
    also: [abd*, pelv*, a p, ctap]
  ct_chest:
    description: CT of the chest
    terms: *ct
    also: [chest, thora*, pulmonary]
  xray:
    description: X-ray of any part
    terms: &xray [xr, xray, x ray, radiograph*, cxr, kub, chest portable, chest pa]
  xray_chest:
    description: chest X-ray
    terms: *xray
    also: [chest, cxr]
  xray_abdomen:
    description: abdominal X-ray
    terms: *xray
    also: [abd*, kub]
  ultrasound:
    terms: [us, ultrasound, sonogra*, duplex, doppler, noninvasive vascular]
  mri:
    description: MRI
    terms: [mri, mr, mrcp, mra, magnetic resonance]
  intervention:
    description: image-guided drainage or other intervention
    terms: [ir, interventional, drain*, aspiration, guided]
  contrast_study:
    terms: [fluoro*, upper gi, esophagram, enema, fistulogram, sinogram, angio]
  nuclear:
    description: nuclear medicine
    terms: [nm, nuclear, pet, hida, scintigra*]

encounters:
  ignored:
    terms: [telephone, phone, message, refill, cancel*, no show]
  inpatient:
    terms: [inpatient, in patient, ip, imp, admission, admit, hospitali*, observation,
            ew emer, direct emer, urgent, elective]
    unless: [urgent care, pre admission, outpatient]
  emergency:
    terms: [emergency, ed, er, emer, a e, urgent care]
    unless: [ew emer, direct emer, inpatient, admission]
  outpatient:
    terms: [outpatient, out patient, op, opd, amb, ambulatory, clinic, office, day surgery, day case, home health, telehealth]
    unless: [observation]

diagnoses:
  surgical_infection:
    description: infection after a procedure, or of an implant or obstetric wound
    # Each line has ICD-10-CM codes and their ICD-9-CM twins. Urinary catheters (T83.51, 996.64), central
    # lines (T80.21, 999.3) and stomas are not surgical sites.
    codes: [T81.4*, K68.11, 998.5*,
            T82.6*, T82.7*, 996.61, 996.62,
            T83.59*, T83.6*, 996.65,
            T84.5*, T84.6*, T84.7*, 996.66, 996.67,
            T85.7*, 996.6, 996.60, 996.63, 996.68, 996.69,
            T87.4*, 997.62,
            K95.01, K95.81, 539.01, 539.81,
            H59.4*, 379.6*,
            O86.0*, 674.3*]
  wound_disruption:
    description: disruption of a surgical wound
    codes: [T81.3*, T87.81, O90.0, 998.3*, 674.1*]
