"""Hiding the secrets in a whole text, whatever its format, and listing what is left that looks random."""
