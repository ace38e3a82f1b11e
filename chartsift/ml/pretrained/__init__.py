"""What was learned elsewhere, transformers and word vectors, and the device that runs them."""
