"""The kit on the TV. Only the show loads these, through a game or ``api.drawing``."""
