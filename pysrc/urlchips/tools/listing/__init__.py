"""The tab for many links at once."""
