"""How a value is written inside another text: the escapes of JSON and HTML, and the quotes of shells."""
