"""Git, given the output of `--diff`, must do what `--fix` does."""

import random
import subprocess
from pathlib import Path

from tests.cli.test_command import run

LINES = ["a", "", "ü https://e.com/a%2520b", "[a](https://e.com/%2520) [b](c d.md)", "[a]\n(https://e.com/)"]


def test_the_patch_applies_and_equals_the_fix(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chance, files = random.Random(19), {}
    for number in range(30):
        lines = chance.choices(LINES, [9, 3, 1, 1, 1], k=chance.randint(1, 40))
        text = "\n".join(lines).replace("\n", chance.choice(["\n", "\r\n"])) + chance.choice(["", "\n"])
        files[Path(f"a {number}.md")] = text.encode(chance.choice(["utf-8", "utf-8-sig"]))

    def after(work):
        for path, data in files.items():
            path.write_bytes(data)
        work()
        return {path: path.read_bytes() for path in files}

    arguments = ["--select", "double-encoded,raw-space,markdown-link", *(f"./{path}" for path in files)]

    def patch():
        status, out, _ = run("check", "--diff", *arguments)
        assert (status, {path: path.read_bytes() for path in files}) == (1, files)
        subprocess.run(["git", "apply", "--whitespace=nowarn"], input=out.encode(), check=True)

    assert after(patch) == after(lambda: run("check", "--fix", *arguments)) != files
