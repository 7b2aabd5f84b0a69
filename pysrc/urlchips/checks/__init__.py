"""Findings and their fixes, one module for each family. `suites` says which tool runs which."""
