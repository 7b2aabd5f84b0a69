"""What PyScript runs. It hands the two ways of mounting to the start-up script."""

import gc

from _urlchips import first_bundles, ready
from pyodide.ffi import create_proxy

from urlchips.page import bundles, mounting

bundles.install_finder()
for name, archive in first_bundles:
    bundles.store(name, archive.to_bytes())
gc.freeze()  # What is here by now stays, so no collection needs to look at it.
gc.enable()
ready(create_proxy(mounting.mount_page), create_proxy(mounting.mount_widget))
