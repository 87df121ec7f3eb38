"""Journey at the table."""
