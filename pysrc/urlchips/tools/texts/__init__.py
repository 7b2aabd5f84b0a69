"""The tab for a text that holds links."""
