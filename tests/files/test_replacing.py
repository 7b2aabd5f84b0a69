import os
import signal
import struct
import subprocess
import sys

import pytest

import urlchips
from urlchips.files.saving import save
from urlchips.texts import disk

ACL, ANYONE = "system.posix_acl_access", 0xFFFFFFFF
# The owner and one more user may write. The group may not even read, though the mode's bits show the mask.
ONE_MORE_USER = struct.pack("<I", 2) + b"".join(
    struct.pack("<HHI", *entry)
    for entry in ((1, 6, ANYONE), (2, 6, 1234), (4, 0, ANYONE), (16, 6, ANYONE), (32, 0, ANYONE))
)


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "a.md").write_text("https://e.com/a%2520b")
    return path


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except (OSError, AttributeError):
        pytest.skip(f"This file system has no {name}.")


def all_else(path):
    status = path.stat()
    attributes = {name: os.getxattr(path, name) for name in os.listxattr(path)}
    return status.st_mode, status.st_uid, status.st_gid, attributes, [*path.parent.iterdir()]


@pytest.mark.parametrize(
    ("name", "value"), [(ACL, ONE_MORE_USER), ("user.origin", b"x")], ids=["ACL", "xattr"]
)
def test_attributes_and_the_owner_stay(path, name, value):
    set_attribute(path, name, value)
    if os.geteuid() == 0:
        os.chown(path, 1234, 4321)
    before = all_else(path)
    save(path, b"new")
    assert (path.read_bytes(), all_else(path)) == (b"new", before)


def test_a_folder_hands_no_acl_down_to_an_old_file(path):
    set_attribute(path.parent, "system.posix_acl_default", ONE_MORE_USER)
    before = all_else(path)
    save(path, b"new")
    assert all_else(path) == before


def test_a_hard_link_stays_one(path):
    (other := path.with_name("b.md")).hardlink_to(path)
    save(path, b"new")
    assert (other.read_bytes(), other.samefile(path)) == (b"new", True)


def test_a_file_that_changed_meanwhile_is_not_overwritten(path, monkeypatch):
    write = disk.write

    def after_an_edit(*arguments):
        path.write_text("edited")
        write(*arguments)

    monkeypatch.setattr(disk, "write", after_an_edit)
    assert urlchips.check(path, fix=True)[0].refusal.code == "changed-meanwhile"
    assert (path.read_text(), [*path.parent.iterdir()]) == ("edited", [path])


def test_sigterm_amid_a_write_leaves_a_whole_file_and_no_other(path):
    program = """
import os, runpy, signal
fsync = os.fsync
os.fsync = lambda file: (os.kill(os.getpid(), signal.SIGTERM), fsync(file))
runpy.run_module("urlchips", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", program, "check", "--fix", path], capture_output=True)
    assert done.returncode in (-signal.SIGTERM, 128 + signal.SIGTERM)
    assert (path.read_text(), [*path.parent.iterdir()]) == ("https://e.com/a%20b", [path])
