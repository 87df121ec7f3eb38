"""Drifter at the table."""
