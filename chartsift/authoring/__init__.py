"""The rule author's tools: examples, explanations, lints that need the engine, diffs and suggestions."""
