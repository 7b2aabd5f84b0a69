"""What the List tab does with a text that holds links."""
