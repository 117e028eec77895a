"""Events: where the clock, the entry ledger and the money meet."""
