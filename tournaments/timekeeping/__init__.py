"""Running the clock from the desk or the TV."""
