"""Taking URLs apart and changing them, without touching a byte that needn't change."""
