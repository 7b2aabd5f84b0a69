"""A table with its results, as a file or on standard output."""
