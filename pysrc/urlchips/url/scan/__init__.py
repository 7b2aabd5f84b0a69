"""Where a link stands in a text, and how much a text looks like one."""
