"""What the user can choose. The command's parser and the page read this without the engine."""

from typing import Literal

Server = Literal["nginx", "apache", "csv"]
SERVERS: tuple[Server, ...] = ("nginx", "apache", "csv")
STATUSES = ("301", "302", "303", "307", "308")
