"""Tables, their rules, their record and their members' data."""
