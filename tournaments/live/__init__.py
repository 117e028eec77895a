"""What the room sees: the TV, the phones, and the socket that keeps them current."""
