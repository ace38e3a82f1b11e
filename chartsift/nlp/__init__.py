"""The engine, which turns notes into mentions, verdicts and rows of evidence.

Other packages use `engine` with its `results`, `note_tables`, `evidence_rows`, `marked_words`, `names`,
`text_groups`, the user's `stages` with their `staged_engine`, `qualifying` and the spaCy `pipelines`.
The other modules are private, and `lint-imports` checks that. docs/engine.md explains how they work.
"""
