"""A night's prize sheet, its deals and paying out."""
