"""Journey's cards."""
