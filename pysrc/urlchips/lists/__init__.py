"""Reading lists and tables as people really save them, working through them, and writing them."""
