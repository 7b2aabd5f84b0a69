import sys

from urlchips.cli import main

sys.exit(main())
