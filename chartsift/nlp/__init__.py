"""Notes to mentions, verdicts and episodes: one module a stage."""
