"""Drifter's cards."""
