"""What is coming: a member's home, a club's nights, an event's own page."""
