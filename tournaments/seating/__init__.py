"""Tables: the draw, balancing and breaking."""
