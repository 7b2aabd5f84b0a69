import io
import struct
import zipfile

import pytest

from tests.lists.memory import measured
from tests.support.workbooks import SHEET, parts, with_xml
from urlchips.lists.read.sources import read_file

METHODS = [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]
LINK = "https://e.com/a"
METHOD, CHECKSUM, PACKED_SIZE, SIZE = 10, 16, 20, 24  # offsets in an entry of the directory


def zipped(members, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def forged(data, name, field, value):
    data = bytearray(data)
    struct.pack_into("<I", data, data.rindex(name.encode()) - 46 + field, value)
    return bytes(data)


def read(data):
    return measured(lambda: [row[0] for row in read_file(data, "a.zip").rows])


@pytest.mark.parametrize("method", METHODS)
def test_each_way_of_packing_is_read(method):
    assert read(zipped({"empty.txt": "", "a.txt": f"{LINK}\n" * 1000}, method))[0] == [LINK] * 1000


@pytest.mark.parametrize("method", METHODS[1:])
@pytest.mark.parametrize("name", ["a.txt", SHEET])
def test_a_false_size_is_refused_before_the_file_is_unpacked(method, name):
    others = parts(with_xml("")) if name == SHEET else {}
    data = zipped(others | {name: bytes(20_000_000)}, method)
    for size in (0, 100):
        outcome, megabytes = read(forged(data, name, SIZE, size))
        assert (outcome, megabytes < 10) == ("file-damaged", True)


def test_a_huge_lzma_dictionary_is_not_allocated():
    data = bytearray(zipped({"a.txt": LINK}, zipfile.ZIP_LZMA))
    struct.pack_into("<I", data, data.index(b"a.txt") + len("a.txt") + 5, 1 << 30)
    outcome, megabytes = read(bytes(data))
    assert (outcome, megabytes < 50) == ([LINK], True)


@pytest.mark.parametrize(
    ("field", "value", "code"),
    [(CHECKSUM, 1, "file-damaged"), (PACKED_SIZE, 10**6, "file-damaged"), (METHOD, 9, "file-packing")],
)
def test_other_faults_are_refused(field, value, code):
    assert read(forged(zipped({"a.txt": LINK}), "a.txt", field, value))[0] == code


def test_too_many_files_are_refused_before_they_are_listed():
    outcome, megabytes = read(zipped({str(number): "" for number in range(20_001)}, zipfile.ZIP_STORED))
    assert (outcome, megabytes < 1) == ("zip-files", True)
