"""Making, finding, changing and keeping characters."""
