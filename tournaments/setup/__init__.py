"""What an event costs and how it is played, decided before it and changed during it."""
