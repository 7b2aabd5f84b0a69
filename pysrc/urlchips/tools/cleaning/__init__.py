"""The tab that gives back a link, a message, a command or a file, clean."""
