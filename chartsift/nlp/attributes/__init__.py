"""Gives mentions the attributes that a pack declares, such as a side or a site."""
