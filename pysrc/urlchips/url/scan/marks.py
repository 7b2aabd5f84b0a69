"""The table of marks: what each sign in or after a link says about where the link ends."""

from typing import Literal, NamedTuple

from urlchips.url import placeholders
from urlchips.url.scan.likeness import USUAL_ENDING

BRACKETS = dict(zip("([{<（「『【《〈“‘„‚«»‹›", ")]}>）」』】》〉”’“‘»«›‹", strict=True))
QUOTES = "\"'`"
PAIRS = BRACKETS | {quote: quote for quote in QUOTES}
CLOSERS = "".join(PAIRS.values())
EMPHASIS = "*_~"
_OTHER_PUNCTUATION = "…。，、！？،؛؟۔।॥։።፣"  # also Arabic, Indic, Armenian and Ethiopic
SENTENCE = ".,;:!?" + _OTHER_PUNCTUATION  # At a link's very end, these are the sentence's.
STOPS = r'\x00-\x08\x0e-\x1f\x7f<>"`'  # as in a character class, like the next
PAUSES = _OTHER_PUNCTUATION + r"\s“”„‟‚‘«»‹›—｜；：（）「」『』【】《》〈〉"
# A text may be pasted into a shell, where `$` and quotes would let a link run a command.
UNWRITABLE = rf"[{STOPS}{PAUSES}'$\\|]"
FRAME_ESCAPES = {"shell-word": (r"[&;()!*?\[\]{}]", r"\\\g<0>"), "carets": (r"[&%^]", r"^\g<0>")}
FRAME_ESCAPES |= dict.fromkeys(("attribute", "element"), ("&", "&amp;"))
CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
NAME = r"[\w.\[\]$%-]{1,80}+="  # of a parameter

_UNSPACED = CJK + "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # also Thai, Lao, Burmese and Khmer
_NO_LATIN_LETTER = r"(?![\x00-\u036f\u1e00-\u1eff])[^\W\d]"
_EMOJI = "[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
_LETTERS = r"[^\W\d_]++"
_WORD = (
    rf"[(@#]?(?:{_LETTERS}(?:[-/'’@._&]{_LETTERS}){{0,2}}|\d{{1,2}}(?:%|/\d)|\$\d++|(?<=[a-z]{{2}}\.)\d++)\)?"
)
_LAST = r"(?<=[\w})\]*~])"  # of a value, a placeholder or its emphasis

Role = Literal["own", "last", "opens", "closes", "pairs", "next", "script", "pause", "stop"]
# In the order in which they are tried. Whatever has no role is a part of the link.
MARKS: dict[Role, tuple[str, ...]] = {
    # The link's own, whatever marks it holds.
    "own": (
        *placeholders.DISTINCT,
        r"\$\([A-Za-z_][^()\n]{0,200}\)",  # a shell's command
        r'(?<==)\[?\{"[\w$-]+":\S{0,500}?\}\]?(?![,}\]])',  # JSON as a value
        rf'(?<==)"\w[\w +%-]{{0,80}}"(?=&{NAME})',  # a phrase to search for
        r"(?<=[=/:@])<[A-Za-z][\w-]{1,40}>(?![^<\n]{0,200}</)(?<!<br>)",  # in documentation, and no tag
        r"\\(?:[^\w\s\"'\\]|_|u[0-9A-Fa-f]{4})",  # another language's escape, but not its `\n`
        r"\*(?<=\w\*)(?:[\w-]{4})++(?:[\w-]{2}\.\.|[\w-]{3}\.)(?![\w-])",  # Google pads Base64 with dots
    ),
    # A wrapper's own closing mark, after which it ends.
    "last": (r"__;[\w-]*+!![^\s$;]*+\$(?![&#%])",),
    # A closing bracket ends the link unless the link opened one. Any two make a pair, as in `[1,5)`.
    "opens": (r"[(\[{]",),
    "closes": (r"[)\]}]",),
    # Another link. After the signs that are left out, it is a part of this one, as in an archive's address.
    "next": (r"(?:[,;|]|(?<![-_:=+/(,;|.*~!@?&#])(?<!%[0-9A-Fa-f]{2}))h(?:tt|xx)ps?(?::\\?/\\?/|\[:)",),
    # These end it only if they close what was opened before it.
    "pairs": (
        "['’](?![A-Za-z0-9%])",
        r"\*\*|~~|==|\|",
        rf"[{EMPHASIS}](?=[{EMPHASIS}.,;:!?)\]]{{0,20}}+(?![!#-&(-;=?-_a-~]))",
        rf"[{EMPHASIS}](?=[{EMPHASIS}]{{0,20}}+(?:[,;:!]|\.[.#]|--))",
    ),
    # Chinese and Japanese put no space around a link.
    "script": (f"(?<=[A-Za-z0-9])[{CJK}]",),
    # It ends here unless more of its parameters follow at once.
    "pause": (f"[{PAUSES}]", "&(?:nbsp|gt|lt|quot);"),
    "stop": (rf"[{STOPS}\\]", "&&(?=[a-z]+ )", "[-=]>(?=https?:)"),
}


class Joint(NamedTuple):
    """A mark in a link's last value or segment, at which words may be glued on. It ends only a value."""

    pattern: str  # `\\Z` is the end of the value
    amid_words: Literal["end", "doubt", "own"]
    alone: Literal["end", "doubt", "own"]  # on its line, or in its brackets


JOINTS = (
    Joint(r"__;[\w-]*+!![^\s$;]*+\$|___\.[\w-]++", "own", "own"),  # the tails of Proofpoint and Check Point
    Joint(
        rf"{_LAST}\[(?=[\^/]|\](?![\w=])|[A-Z][a-z]|[^\x00-\x7f])", "end", "end"
    ),  # a footnote, BBCode, AsciiDoc's label
    Joint(
        rf"{_LAST}[(\[](?=[^\W\d_][^()\[\]]*+\Z)", "end", "doubt"
    ),  # a bracket that closes after more words
    Joint(rf"\.\.\.(?={_LETTERS}\Z)", "end", "end"),
    Joint(rf"(?<=[\w.!?}}]){_EMOJI}(?=(?:{_EMOJI}|[\ufe0f\u200d])*+\Z)", "end", "doubt"),
    Joint(r"[,;]|\.\.\.", "doubt", "doubt"),  # the next cell of a row
    Joint(f"(?<=[A-Za-z0-9}}])(?:{_NO_LATIN_LETTER}|[\u2100-\u25ff]|\\^\\^)", "doubt", "doubt"),
    Joint(r"(?<=\w)(?:\{%|<[%?])", "doubt", "doubt"),  # a template's next statement
    Joint(f"[{_UNSPACED}]|{_EMOJI}", "doubt", "own"),
    Joint(rf"{_LAST}(?:[|(\[–!?]|:(?!//)|[*~]++\Z)", "doubt", "own"),
    # The next word without its space, unlike the end of `example.com` or the rest of an id.
    Joint(
        rf"(?!(?:\.\w+)?(?<!\d)\.(?:{USUAL_ENDING})\Z)(?:[.'’]|--|/(?=[A-Z][a-z]))(?={_WORD}\Z)",
        "doubt",
        "own",
    ),
)
# A reader sees that a link ends before these, but a chat app may link up to the next space.
GLUED_ON = rf"(?:\.\.\.|…)\w|{_EMOJI}"
# Parameters whose values are phrases, so that a space may be a part of one.
SEARCHES = frozenset(
    "q s k p query search search_query searchterm keyword keywords term text title subject body message msg "
    "description comment note status quote suche wd word".split()
)
LABELS = frozenset(("utm_campaign", "utm_term", "utm_content"))
# The end of a campaign tag's value that does go on after a space: `paid social`, `Google Ads`, `sale 2026`.
VALUE_WITH_A_SPACE = (
    r"=(?:paid|organic|social) (?:social|search|media)|=\w+ ads|campaign=\S*[^\W\d] (?:19|20)\d\d"
)
