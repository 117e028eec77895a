"""Users, clubs, members and their roles, and what every app shares: amounts, forms, the hub."""
