"""From a table of old and new addresses to a server's rules: columns -> plan -> a writer."""
