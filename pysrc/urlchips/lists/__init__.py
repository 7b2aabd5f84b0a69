"""Lists as people really save them. Rows flow from a source through steps and summaries to a writer.

`files` is the source, `work` runs the steps, `report` sums up, and `writing` writes.
"""
