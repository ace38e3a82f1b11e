"""A synthetic surgical cohort, written from clinical knowledge and without sight of any rule pack."""
