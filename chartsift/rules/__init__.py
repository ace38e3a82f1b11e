"""The rule language: schema, loading and checking."""
