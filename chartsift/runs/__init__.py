"""Runs the engine over a corpus: in memory, into a resumable run folder, or on Spark."""
