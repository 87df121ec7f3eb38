"""From a request to a settled roll."""
