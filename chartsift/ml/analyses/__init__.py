"""Further tables for the report, drawn from a finished evaluation. Nothing is fitted here."""
