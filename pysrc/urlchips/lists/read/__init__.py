"""From a file, a text or a stream to a table. `sources` is the way in."""
