"""Pages and plots: presentation only."""
