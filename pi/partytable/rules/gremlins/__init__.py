"""Gremlins: Holiday Havoc, with cards that the table deals or with a real deck."""
