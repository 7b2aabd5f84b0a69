"""Using the tool through Playwright, for the tests and the benchmarks."""

import json
from urllib.parse import urlencode

_RUN_PYTHON = """async ([code, given]) => {
    const pyscript = await import(document.querySelector("link[href*='pyscript.']").href);
    const { interpreter } = await pyscript.whenDefined("py");
    const globals = interpreter.toPy({ given });
    try { return await interpreter.runPythonAsync(code, { globals }); } finally { globals.destroy(); }
}"""
_LOAD_BUNDLES = """
from _urlchips import fetch_bundle
from urlchips.page import bundles
for name in ("links", "url", "charsets", "lists"):
    bundles.store(name, (await fetch_bundle(name)).to_bytes())
"""


def link(**keys):
    return "#" + urlencode(keys)


class Tool:
    """The tool on a page, or inside `scope`: a widget or a frame."""

    def __init__(self, page, scope=None):
        self.page, self.scope = page, scope or page
        self.input = self.scope.locator("[data-role=input]")
        self.output = self.scope.locator("[data-role=output]")
        self.chips = self.scope.locator("[data-role=chip]")
        self.rows = self.scope.locator("[data-role=param]")

    def visit(self, address):
        self.page.goto(address)
        return self.ready()

    def ready(self):
        self.scope.locator("[data-tool][data-ready]").wait_for()
        return self

    def open(self, **keys):
        """Open a link in the running page, and wait for any part that loads on first use."""
        self.page.locator("[data-tool]").evaluate(
            "(root, detail) => root.dispatchEvent(new CustomEvent('urlchips-link', { detail }))", link(**keys)
        )
        self.page.locator(".waiting").wait_for(state="detached")
        return self

    def control(self, name, value=None):
        return self.scope.locator(f'[name="{name}"]' + (f'[value="{value}"]' if value else "")).first

    def alert(self, code):
        return self.scope.locator(f"[data-finding={code}]")

    def fix(self, code):
        self.alert(code).locator("[data-role=fix]").first.click()

    def copied(self, what):
        self.control("copy", what).click()
        self.scope.locator(f'[name=copy][value="{what}"].done').wait_for()
        return self.page.evaluate("navigator.clipboard.readText()")

    def python(self, code, given=None):
        """Run `code` in the page's own Python. It sees `given`, and leaves its answer in `answer`."""
        wrapped = f"import json\ngiven, answer = json.loads(given), None\n{code}\njson.dumps(answer)"
        return json.loads(self.page.evaluate(_RUN_PYTHON, [wrapped, json.dumps(given)]))

    def load_bundles(self):
        self.python(_LOAD_BUNDLES)
        return self
