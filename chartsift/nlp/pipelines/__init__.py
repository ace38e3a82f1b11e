"""The stages as spaCy components, and the bridge to medspaCy."""
