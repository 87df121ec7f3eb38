"""Items, supplies and counters changing hands."""
