"""Blind structures, chips and the clock. It knows no money."""
