"""What the table keeps from one evening to the next, and how it is read back."""
