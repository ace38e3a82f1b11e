"""A local web app for reviewing operations and trying rules."""
