"""The pieces of HTML that tools share, made by pure functions that escape by default."""
