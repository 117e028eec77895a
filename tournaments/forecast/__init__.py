"""When a night will finish, and afterwards how long it took."""
