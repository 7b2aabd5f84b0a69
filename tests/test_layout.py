"""The source has no import circle, and the tests follow its folders."""

from graphlib import TopologicalSorter

import grimp

from tests.support.manual import ROOT

# These test the whole product, or help others.
NO_SOURCE_FOLDER = {"browser", "docs", "engines", "fuzz", "support"}


def test_no_modules_import_each_other():
    """Imports in functions and for types count too. A `CycleError` names the circle."""
    graph = grimp.build_graph("urlchips", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len([*TopologicalSorter(imports).static_order()]) == len(imports) > 200


def test_each_folder_of_tests_is_one_of_the_source():
    folders = {path.parent.relative_to(ROOT / "tests") for path in ROOT.glob("tests/*/**/*.py")}
    strays = {folder for folder in folders if not (ROOT / "pysrc/urlchips" / folder).is_dir()}
    assert set(map(str, strays)) == NO_SOURCE_FOLDER
