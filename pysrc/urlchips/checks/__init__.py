"""The engine that runs checks and applies their fixes. It knows none by name: they are in `rules`."""
