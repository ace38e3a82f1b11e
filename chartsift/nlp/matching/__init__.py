"""Finds terms and regexes in many notes at once, with arrays in the place of loops.

Notes are laid on a `Sheet` and split into `Tokens`. A `Lexicon` numbers the words that the terms use, a
`Trie` walks the terms along those numbers, and a `Matcher` gives the result as `Hits`. docs/engine.md follows
one note through these steps.
"""
