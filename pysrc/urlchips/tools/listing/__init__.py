"""The tab for a list or a table."""
