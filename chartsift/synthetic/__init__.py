"""Seeded synthetic cohorts for the demos. They show that things run, never how accurate they are."""
