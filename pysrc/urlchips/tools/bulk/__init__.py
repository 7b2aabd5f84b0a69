"""What the tabs for many links share: the source, the steps, the long work and its rows."""
