"""The checks: a module for each family, or a folder where it has tables."""
