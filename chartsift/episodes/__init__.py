"""From evidence to a verdict for each operation: its window, what belongs to it, and its follow-up."""
