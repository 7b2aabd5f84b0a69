"""Hypothesis strategies that are dense in what trips URL code up."""

from hypothesis import strategies as st

PIECES = [
    *"%%%25:/?#[]@&=+ .\\;a1Zü東🚀\n\t\0\u200b\u202e\u0308\xa0\ud83d<\"'",
    *"https:// //  %25 %2520 %20 %C3 %BC %C3%BC %C3%83%C2%BC %FC %u00FC %uD83D".split(),
    *"&amp; &#038; \\/ \\u0026".split(),
    *"hxxps:// [.] example.com xn-- utm_source=x gclid= X-Amz-Signature=a mailto: postgres:// :80 ..".split(),
    "https://www.google.com/url?q=",
    "https%3A%2F%2F",
]
awkward = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=16).map("".join)
urls = st.tuples(st.sampled_from(["", "https://example.com/", "https://e.com/?a="]), awkward).map("".join)
scalar_text = st.text()
