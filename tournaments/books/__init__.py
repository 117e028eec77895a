"""Reconciling a night's money."""
