"""Gelt Galore: Pocket Edition, in its three variants."""
