"""The units, which say what one row of a study is. `study.schema.KINDS` lists them."""
