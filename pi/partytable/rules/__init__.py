"""Each shipped game's rules and moves, and their records. No I/O, clock or randomness."""
