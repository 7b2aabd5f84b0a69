"""The checks: a module for each family, or a folder where it has tables."""

from urlchips.checks.check import Use

# The modules that hold checks, and the uses that they serve. Encode needn't import the rest.
# Within a stage, repair follows this order, and then that of each module.
FAMILIES = {
    "text": Use.ENCODE | Use.URL,
    "placeholders": Use.DECODE | Use.URL,
    "backslashes": Use.URL,
    "transport": Use.URL,
    "surroundings": Use.URL,
    "credentials": Use.URL,
    "passwords": Use.URL,
    "paths": Use.URL,
    "layers": Use.DECODE | Use.URL,
    "nested": Use.DECODE | Use.URL,
    "escapes": Use.DECODE | Use.URL,
    "mojibake": Use.DECODE | Use.URL,
    "spaces": Use.URL,
    "syntax": Use.URL,
    "delimiters": Use.URL,
    "plus": Use.URL,
    "lookalikes": Use.URL,
    "signatures": Use.URL,
    "secrets": Use.URL,
    "separators": Use.URL,
    "trackers": Use.URL,
    "campaigns": Use.URL,
    "wrappers": Use.URL,
}
