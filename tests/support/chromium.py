"""Finding a Chromium for the tests and benchmarks. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def installed():
    return os.environ.get("URLCHIPS_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch_options(*args):
    # Playwright's own list of disabled features has storage partitioning, without which frames break.
    return {"executable_path": installed(), "args": ["--disable-features=Translate", *args]}


def install():
    with sync_playwright() as playwright:
        if installed() or Path(playwright.chromium.executable_path).exists():
            return
    release = Path("/etc/os-release")
    if release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=True, env=environment)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install()
