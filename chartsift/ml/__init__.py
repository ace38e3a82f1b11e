"""Features, models, nested cross-validation and statistics."""
