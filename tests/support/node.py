"""Running the site's scripts without a browser."""

import json
import subprocess

_CALLING = """
const { script, call, cases } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const each = new Function(`${script}; return ${call}`)();
process.stdout.write(JSON.stringify(cases.map((given) => each(given) ?? null)));
"""


def mapped(call, cases, script=""):
    """What the JavaScript function `call` makes of each case."""
    job = json.dumps({"script": script, "call": call, "cases": cases}).encode()
    return json.loads(
        subprocess.run(["node", "-e", _CALLING], input=job, stdout=subprocess.PIPE, check=True).stdout
    )
