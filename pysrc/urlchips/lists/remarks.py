"""What is said about a list as a whole: what was chosen, guessed or left out."""

from collections.abc import Mapping
from typing import NamedTuple

from urlchips.messages import language, say


class Remark(NamedTuple):
    code: str
    details: Mapping[str, object]
    is_warning: bool = False  # It then fails `--strict`.
    flag: str = ""  # the command's flag that changes it, whose name the page's control has too

    def explain(self, lang: str = "en") -> str:
        return say(f"remark.{self.code}", language(lang), **self.details)
