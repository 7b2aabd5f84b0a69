"""Links inside a text: finding them, free of its escaping, and putting them back."""
