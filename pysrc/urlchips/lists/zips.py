"""Opening a zip and unpacking its files, in no more memory than the sizes that it states.

`zipfile` cuts a file to its stated size only after it has unpacked all that it read, and a few hundred
bytes of bzip2 hold gigabytes.
"""

import io
import zipfile
import zlib
from copy import copy

from urlchips import limits
from urlchips.limits import Refusal

_MOST_FILES = 20_000
_DIRECTORY_ENTRY = b"PK\x01\x02"
_SMALLEST_DICTIONARY = 4096


def opened(data: bytes) -> zipfile.ZipFile:
    if data.count(_DIRECTORY_ENTRY) > _MOST_FILES:  # `zipfile` makes an object of each at once.
        raise Refusal("zip-files", limit=_MOST_FILES)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile):
        raise Refusal("file-damaged") from None
    limits.check_size(sum(member.file_size for member in archive.infolist()))
    # Files that share their packed bytes would have us read those again for each.
    if sum(member.compress_size for member in archive.infolist()) > len(data):
        raise Refusal("file-damaged")
    return archive


def unpacked(archive: zipfile.ZipFile, name: str) -> bytes:
    member = archive.getinfo(name)
    unpack = _METHODS.get(member.compress_type)
    if unpack is None:
        raise Refusal("file-packing")
    try:
        # One byte more shows a false size. To zlib, a limit of 0 would also mean none.
        content = unpack(_packed(archive, member), member.file_size + 1)
    except ImportError:  # Python can be built without bzip2 and LZMA.
        raise Refusal("file-packing") from None
    except Exception:  # each way of packing has its own errors
        raise Refusal("file-damaged") from None
    if len(content) != member.file_size or zlib.crc32(content) != member.CRC:
        raise Refusal("file-damaged")
    return content


def _packed(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Its bytes as they lie in the archive."""
    as_stored = copy(member)
    as_stored.compress_type, as_stored.file_size = zipfile.ZIP_STORED, member.compress_size
    del as_stored.CRC  # It is that of the unpacked bytes.
    return archive.read(as_stored)


def _from_stored(packed: bytes, most: int) -> bytes:
    return packed[:most]


def _from_deflate(packed: bytes, most: int) -> bytes:
    return zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, most)


def _from_bzip2(packed: bytes, most: int) -> bytes:
    import bz2

    return bz2.BZ2Decompressor().decompress(packed, most)


def _from_lzma(packed: bytes, most: int) -> bytes:
    """It starts with a version and a length in four bytes, a byte of settings, and its dictionary's size."""
    import lzma

    rest, lc = divmod(packed[4], 9)
    pb, lp = divmod(rest, 5)
    # The dictionary is allocated at once, and one larger than the content is of no use.
    size = max(min(int.from_bytes(packed[5:9], "little"), most), _SMALLEST_DICTIONARY)
    settings = {"id": lzma.FILTER_LZMA1, "lc": lc, "lp": lp, "pb": pb, "dict_size": size}
    return lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=[settings]).decompress(packed[9:], most)


_METHODS = {
    zipfile.ZIP_STORED: _from_stored,
    zipfile.ZIP_DEFLATED: _from_deflate,
    zipfile.ZIP_BZIP2: _from_bzip2,
    zipfile.ZIP_LZMA: _from_lzma,
}
