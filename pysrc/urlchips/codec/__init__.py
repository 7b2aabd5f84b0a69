"""Percent-encoding in both directions, and the chips that show it."""
