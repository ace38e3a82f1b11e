"""Loads what was learned elsewhere: transformers and word vectors."""
