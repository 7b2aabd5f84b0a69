"""The tab that takes a URL apart, edits and repairs it."""
