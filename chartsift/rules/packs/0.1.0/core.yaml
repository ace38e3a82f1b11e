# Layout words, section headings and context cues for English clinical notes. It has no concepts:
# other packs extend it. The language is described in docs/rules.md.
format: 1
name: core
description: Sections and context cues for English clinical notes
extends:
  - core/lists.yaml
  - core/layout.yaml
  - core/sections.yaml
  - core/negation.yaml
  - core/uncertainty.yaml
  - core/history.yaml
  - core/hypothetical.yaml
  - core/family.yaml
  - core/scope-ends.yaml
