"""Payout plans, prize sheets, deals and the cash book. It knows no time."""
