# The annotation schema of "Using Natural Language Processing to improve EHR Structured Data-based
# Surgical Site Infection Surveillance", over the ssi pack.
format: 1
mentions:
  Evidence_of_SSI:
    from: ssi_evidence
    skip: [hypothetical, family]
    attributes:
      Infection_Status: {negated: negated, uncertain: probable, default: affirmative}
      Temporality: {historical: past, default: current}
documents:
  SSI_Status:
    topic: ssi
    attribute: Infection_Status
    labels: {positive: affirmative, probable: probable, negative: negated}
