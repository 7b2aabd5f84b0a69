"""Building, copying and serving the static site, and widgets for other sites. Never sent to the browser."""
