"""Lists as people really save them. Rows go from `read` through the `pipeline` to its collectors."""
