"""The event itself: its ledger, its cutoffs, the gate for every command, and the desk."""
