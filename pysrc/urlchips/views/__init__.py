"""State to HTML, by pure functions that escape by default.

The same views render the live page, its first paint at build time, and widgets for documentation.
"""
