"""What is coming: series, RSVPs, the homes, calendar feeds and mail."""
