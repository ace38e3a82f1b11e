"""Episode units, found by module name: what one row of a study is."""
