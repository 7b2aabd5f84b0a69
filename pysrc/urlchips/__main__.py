"""The command as a process of its own, which may set what a library must leave alone."""

import gc
import sys


def start() -> int:
    # The command makes many objects and hardly any cycles. Looking for those took a tenth of its time.
    gc.set_threshold(100_000)
    from urlchips.cli import main

    status = main()
    gc.freeze()  # Python would look once more as it ends.
    return status


if __name__ == "__main__":
    sys.exit(start())
