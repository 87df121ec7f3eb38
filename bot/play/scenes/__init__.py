"""Scenes, rests and encounters."""
