"""Awkward texts for each format's scanner: a head, a piece that is repeated, and a tail."""

Shapes = dict[str, tuple[str, str, str]]

_HOME = "https://e.com/"
_URL = f"{_HOME}?gclid=1"
_MULTIPART = "Content-Type: multipart/mixed; boundary=b\n\n"
_ENCODED = "Content-Transfer-Encoding: {}\n\n".format
_IN_PROSE: Shapes = {
    "links on one line": ("", f"{_URL} ", ""),
    "one huge link": (_HOME, "a/", "?gclid=1"),
    "links joined by commas": ("", f"{_URL},", ""),
    "links in brackets, unspaced": ("", f"({_URL})", ""),
    "links in quotes, unspaced": ("", f"'{_URL}',", ""),
    "schemes without a host": ("", "a://.", ""),
    "schemes before a bracket": ("", "http://)", ""),
    "short links before a bracket": ("", "http://a)", ""),
    "escaped slashes": (_HOME, "%2Fa", ""),
    "Base64 before a %": (_HOME, "/aHR0caaaaaaaaa", "%"),
    "closing brackets": (_URL, ").", ""),
}
IGNORE_COMMENTS = ("", f"{_URL} urlchips-ignore[a#]\n", "")  # Each # becomes another number.
SHAPES: dict[str, Shapes] = {
    "text": {
        **_IN_PROSE,
        "unclosed quotes": ("", f"curl '{_URL}\n", ""),
        "unclosed angle brackets": ("", f"<{_URL}\n", ""),
        "open braces": (_URL, "{{%", ""),
    },
    "markdown": {
        **_IN_PROSE,
        "inline links on one line": ("", f"[a]({_URL}) ", ""),
        "inline links, unspaced": ("", f"[{_URL}]({_URL})", ""),
        "unclosed brackets": ("", "[", _URL),
        "unclosed destinations": ("", "[a](", _URL),
        "unclosed titles": ("", '[a](b "', ""),
        "backticks": ("", "` `` a", _URL),
        "unclosed tags": ("a", '<a b="', ""),
        "unclosed comments": ("a", "<!--", _URL),
        "nested lists": ("", "- ", _URL),
        "nested quotes": ("", "> ", _URL),
        "lazy lines in a quote": ("> a\n", "b\n", _URL),
        "definitions": ("", f"[a]: {_URL}\n", ""),
        "an unclosed definition": ("[a]: b '", "c\n", ""),
        "table rows": ("a|b\n-|-\n", f"c|{_URL}\n", ""),
        "table cells": ("a|b\n-|-\n", f"{_URL} |", ""),
        "short rows in a wide table": ("a|" * 250 + "\n" + "-|" * 250 + "\n", "b\n", _URL),
        "short paragraphs": ("", "a\n\n", _URL),
        "quoted headings": ("", "> # a\nb\n", _URL),
        "links before an entity": ("", "www.a&lt;", ""),
        "gaps": ("", f"[a] ({_HOME}) ", ""),
        "unclosed links": ("", f"[a]({_HOME} ", ""),
        "labels without their end": ("", "[a (", _URL),
        "unclosed samples of code": ("", "{% code a %}<%<?php ", f"{_URL} "),
        "definitions with a space": ("", f"[a]: {_HOME}b c.pdf\n", ""),
        "spare brackets": ("", "[[a](b))", ""),
    },
    "mdx": {
        "components": ("", f'<A href="{_URL}" b={{c}} />\n', ""),
        "unclosed expressions": ("", "<A b={", _URL),
        "unclosed comments": ("", "{/*\n\n", _URL),
    },
    "code": {"links in quotes": ("", f'a = "{_URL}" + b\n', ""), "open groups": (_HOME, "(a|", "%2520")},
    "csv": {
        "rows": ("a,url\n", f'b,"{_URL}"\n', ""),
        "one row": ("", f"{_URL},", ""),
    },
    "html": {
        "links on one line": ("", f'<a href="{_URL}">a</a>', ""),
        "one huge link": (f'<a href="{_URL}', "&amp;a", '">'),
        "attributes": ("<a", f" href={_URL}", ">"),
        "unclosed quotes": ("", '<a href="', ""),
        "unclosed tags": ("", "<a ", ""),
        "unclosed comments": ("", "<!--", ""),
        "unclosed templates": ('<a href="', "{{<%", ""),
        "conditional comments": ("", "<!--[if mso]>", "-->"),
        "scripts that close themselves": ("", "<script/>", ""),
        "marks and spaces": (f'<a href="{_HOME}', "[a #b $c", '">'),
        "scripts": ("", "<script></script>", ""),
        "candidates": ('<img srcset="', f"{_URL} 2x, ", '">'),
        "commas for candidates": ('<img srcset="a', ",", '">'),
    },
    "xml": {
        "elements": ("", f"<loc>{_URL}</loc>", ""),
        "one huge link": (f"<loc>{_URL}", "&amp;a", "</loc>"),
        "unclosed CDATA": ("", f"<![CDATA[{_URL} ", ""),
    },
    "json": {
        "strings": ("[", f'"{_URL}",', "0]"),
        "links in one string": ('"', f"{_URL}\\n", '"'),
        "one huge link": (f'"{_HOME}', "a\\/", '?gclid=1"'),
        "unclosed quotes": ('"', '\\"', ""),
        "words after a link": (f'"{_URL}', " a.b", '"'),
    },
    "po": {
        "messages": ("", f'msgid "a"\nmsgstr "{_URL}"\n\n', ""),
        "continuation lines": ('msgstr ""\n', f'"{_URL} "\n', ""),
        "one link over all lines": (f'msgstr "{_URL}"\n', '"&a"\n', ""),
        "unclosed quotes": ("", 'msgstr "a\n', ""),
    },
    "log": {
        "requests": ("", f'[1] "GET /?gclid=1 HTTP/1.1" 200 1 "{_URL}"\n', ""),
        "unclosed requests": ("", '"GET /a ', ""),
        "escaped requests": ("", '"GET /\\', ""),
        "one huge referrer": (f'"GET / HTTP/1.1" 200 1 "{_URL}', "\\xE4", '"'),
    },
    "mail": {
        "parts": (_MULTIPART, f"--b\n\n{_URL}\n", "--b--"),
        "parts of raw bytes": (_MULTIPART, f"--b\n\n\udce4 {_URL}\n", "--b--"),
        "soft breaks": (_ENCODED("quoted-printable") + _URL, "=3Da=\n", ""),
        "quoted-printable links": (_ENCODED("quoted-printable"), f"{_HOME}=C3=A4\n", ""),
        "Base64": (_ENCODED("base64"), "aHR0cHM6Ly9lLmNvbS8g\n", ""),
        "headers": ("", "A: b\n", f"\n{_URL}"),
        "a header's parameters": ('Content-Type: text/plain; a="', ";", f"\n\n{_URL}"),
        "flowed lines": (f"Content-Type: text/plain; format=flowed; delsp=yes\n\n{_URL}", "a \n", ""),
    },
}
