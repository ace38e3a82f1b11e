"""Further tables from a finished evaluation, for the sections of its report. Nothing is fitted here."""
