from urlchips.site.build import build
from urlchips.site.hosting import BUILT

build(BUILT)
