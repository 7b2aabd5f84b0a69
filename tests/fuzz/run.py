"""`python -m tests.fuzz.run TARGET [libFuzzer's flags]`. A fault's input is saved in .fuzz/."""

import gzip
import io
import sys
import zipfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["urlchips"]):
    from tests.checks.test_findings import EXAMPLES
    from tests.fuzz import targets
    from tests.texts import PIECES
    from urlchips.checks.wrappers import WRAPPERS
    from urlchips.lists import writing
    from urlchips.lists.table import Table

WORDS = [*PIECES, "sep=;", "\r\n", "\ufeff", '","', "<loc>", "url=", "?q=", "?u=", "sig=", "sv=", "|"]
ROWS = [["Titel", "URL"], ["Grüße", "https://e.com/a,b"], [], ["=1", "e.com"]]
SITEMAP = b'<?xml version="1.0"?><urlset><url><loc>https://e.com/?a&amp;b</loc></url></urlset>'


def link_seeds():
    texts = [text for _, text, *_ in EXAMPLES.values()]
    for wrapper in WRAPPERS:
        site, path = wrapper.sites.split()[0].replace("*", "com"), wrapper.path.strip("?$")
        texts.append(f"https://{site}{path}?u=https://e.com/&url=https://e.com/__;!!")
    return [text.encode(errors="surrogatepass") for text in texts]


def file_seeds():
    table, rows = Table((), header=ROWS[0], width=2), [(row, ()) for row in ROWS[1:]]
    csv, workbook = (b"".join(writing.saved(table, rows, name, ";")) for name in ("a.csv", "a.xlsx"))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.csv", csv)
    utf_16 = csv.decode().replace(";", "\t").encode("utf-16-le")
    return [csv, utf_16, workbook, packed.getvalue(), SITEMAP, gzip.compress(SITEMAP, mtime=0)]


def main(name, *flags):
    corpus, words = Path(".fuzz", name), Path(".fuzz/words")
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(file_seeds() if name == "lists" else link_seeds()):
        (corpus / str(number)).write_bytes(b"\1" + seed)
    spelled = (word.encode(errors="surrogatepass").hex(" ").replace(" ", r"\x") for word in WORDS)
    words.write_text("".join(f'"\\x{word}"\n' for word in spelled))
    settings = [f"-dict={words}", f"-artifact_prefix={corpus}-", "-timeout=10", "-verbosity=0"]
    settings += [f"-max_len={8000 if name == 'lists' else 200}", "-print_final_stats=1"]
    atheris.Setup([name, *settings, *flags, str(corpus)], getattr(targets, name))
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
