"""Leaving, merging, erasing, exporting and deleting: the changes to a club that touch nights."""
