"""Finds terms and regexes in many notes at once, with arrays in the place of loops."""
