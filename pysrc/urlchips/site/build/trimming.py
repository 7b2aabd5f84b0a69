"""What the page leaves out of Python's library, Pyodide and PyScript, which all start more than it needs.

Each cut is a pattern and what takes its place. One that no longer fits after an upgrade stops the build.
"""

import re

Cuts = list[tuple[str, str]]
_ALL = r"(?s)\A.+"

# A browser has no sockets, processes or threads, and Pyodide brings its own loop.
_ASYNCIO = """
from .coroutines import *
from .events import *
from .exceptions import *
from .futures import *
from .tasks import *
DefaultEventLoopPolicy = events._BaseDefaultEventLoopPolicy
"""
# The page installs no packages, so Pyodide's installer gives way to the little that its start asks of it.
_INSTALLER = """
import collections, site
SITE_PACKAGES, DSO_DIR = map(collections.UserString, (site.getsitepackages()[0], "/usr/lib"))
def init_loaded_packages(): pass
"""
IN_MODULES: dict[str, Cuts] = {
    "asyncio/__init__.py": [(_ALL, _ASYNCIO)],
    "asyncio/events.py": [
        (r"import (signal|socket)\n", r"import _\1 as \1\n"),
        (r"import subprocess\n", r"\n"),
        (r"subprocess\.PIPE", "None"),
    ],
    "asyncio/futures.py": [(r"import (concurrent\.futures|logging)\n|STACK_DEBUG = .*\n", r"\n")],
    "asyncio/tasks.py": [
        (r"import concurrent\.futures\n", r"\n"),
        (r"concurrent\.futures\.([A-Z_]+)\n", r"'\1'\n"),
    ],
    "pyodide/webloop.py": [(r"_orig_run = asyncio\.run", "_orig_run = None")],
    "pyodide/_package_loader.py": [(_ALL, _INSTALLER)],
    "pyscript/__init__.py": [(_ALL, "from pyscript.context import document, window")],
    # Nobody reads docstrings here, and these two work out a signature for each.
    "_pyodide/docstring.py": [(_ALL, "get_cmeth_docstring = dedent_docstring = lambda _: ''")],
    "dataclasses.py": [(r"if not getattr\(cls, '__doc__'\):", "if False:")],
    # Its colours are costly to set up, and needed only once something has failed.
    "traceback.py": [(r"import _colorize\n", r"\n"), (r"_colorize\.", "__import__('_colorize').")],
}
# The build's own Pyodide has started with these and their modules. After the cuts, the page's doesn't.
NO_LONGER_AT_START = """
    asyncio.base_events asyncio.base_subprocess asyncio.graph asyncio.log asyncio.protocols asyncio.runners
    asyncio.selector_events asyncio.sslproto asyncio.staggered asyncio.streams asyncio.subprocess
    asyncio.taskgroups asyncio.threads asyncio.transports asyncio.trsock asyncio.unix_events
    bz2 compression concurrent fnmatch glob locale logging lzma pathlib pyodide.common random
    selectors shutil signal socket ssl _ssl subprocess tempfile zipfile
""".split()
# PyScript carries its Python package as text, and writes it to files. Ours comes as bytecode.
IN_PYSCRIPT: Cuts = [
    (r'(?s)\{pyscript:\{"__init__\.py":.*?`\}\}(?=\),\w+\.push\("import pyscript as )', "{}"),
    (r'"from pathlib import Path as _Path"', '"_Path = None"'),
]


def trimmed(source: str, cuts: Cuts) -> str:
    for pattern, replacement in cuts:
        source, count = re.subn(pattern, replacement, source)
        if not count:
            raise SystemExit(f"Nothing matches {pattern!r} any more. See trimming.py.")
    return source
