"""Telling a packed file by its first bytes, without the modules that unpack one."""

GZIP = b"\x1f\x8b"
ZIP = (b"PK\x03\x04", b"PK\x05\x06")  # A workbook is one too.


def is_packed(data: bytes) -> bool:
    return data.startswith((GZIP, *ZIP))
