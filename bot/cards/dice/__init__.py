"""Cards for dice that belong to no game."""
