"""The names in medspaCy's JSON rule files."""

from chartsift.rules.schema import Flag

# For each list of rules, the file that an export writes it to.
FILES = {
    "target_rules": "target_rules.json",
    "context_rules": "context_rules.json",
    "section_rules": "section_patterns.json",
}
CATEGORIES: dict[Flag, str] = {
    "negated": "NEGATED_EXISTENCE",
    "uncertain": "POSSIBLE_EXISTENCE",
    "historical": "HISTORICAL",
    "hypothetical": "HYPOTHETICAL",
    "family": "FAMILY",
}
FLAG_OF = {category: flag for flag, category in CATEGORIES.items()}
DIRECTIONS = {"forward": "FORWARD", "backward": "BACKWARD", "both": "BIDIRECTIONAL"}
OTHER_HEADING = "other_heading"  # the category that we give to headings which a pack does not know
# What medspaCy's sectionizer sets unless it is configured otherwise; its JSON cannot say.
SECTION_FLAGS: dict[str, Flag] = {
    "past_medical_history": "historical",
    "sexual_and_social_history": "historical",
    "family_history": "family",
    "patient_instructions": "hypothetical",
    "education": "hypothetical",
    "allergy": "hypothetical",
}
