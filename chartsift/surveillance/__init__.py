"""From results to action: review decisions, rates, and alerts on counts and complaints."""
