"""What games are made of. Games import it through ``partytable.api.kit``."""
