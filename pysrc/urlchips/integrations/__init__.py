"""Widgets in documentation generators. Each needs its extra: `urlchips[mkdocs]`, `urlchips[sphinx]`."""
