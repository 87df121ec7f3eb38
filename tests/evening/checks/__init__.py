"""One invariant a file. Keeps secrets needs a second evening, so it is in `tests/evening/secrets.py`."""
