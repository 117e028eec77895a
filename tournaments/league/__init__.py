"""What brings a club back: seasons, each night's results, and each player's record."""
