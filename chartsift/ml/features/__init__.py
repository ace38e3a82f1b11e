"""The blocks of features that a study file may name. `study.schema.KINDS` lists them."""
