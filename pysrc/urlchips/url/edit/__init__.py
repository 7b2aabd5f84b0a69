"""Changing a part or a parameter without touching the rest."""
