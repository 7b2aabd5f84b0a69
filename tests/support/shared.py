"""Test data that isn't ours to ship. URLCHIPS_SHARED names its folder."""

import json
import os
import random
import re
from functools import cache
from pathlib import Path
from urllib.parse import quote

import pytest

_WORDS = ("Größe", "café", "東京", "привет", "São", "naïve", "🚀", "Łódź", "ελληνικά", "über")
_SEARCH_WORDS = {
    "English": "weather cheap flights python recipe news how to running shoes",
    "Latin with accents": "café crème élève français niño canción São coração città voilà smörgås Škoda",
    "German": "Größe über Straße München Äpfel Öl kaufen Bücher Fußball günstig",
    "Polish": "Łódź żółć książka się Kraków pogoda święta część Gdańsk",
    "Turkish": "İstanbul ışık güneş çay öğrenci hava şarkı Türkçe",
    "Vietnamese": "Việt phở tiếng Hà Nội đường người thời tiết",
    "Greek": "ελληνικά Αθήνα καιρός θάλασσα βιβλίο νέα και",
    "Cyrillic": "привет Москва погода купить в книга Київ їжа България",
    "Arabic": "مرحبا القاهرة طقس كتاب أخبار في العربية",
    "Hebrew": "שלום ירושלים ספר חדשות מזג אוויר של",
    "Hindi": "नमस्ते भारत मौसम किताब समाचार हिन्दी में",
    "Thai": "สวัสดี กรุงเทพ อากาศ หนังสือ ข่าว อาหาร",
    "Chinese": "北京 天气 你好 新闻 手机 书 臺灣 电影",
    "Japanese": "東京 ラーメン 天気 ありがとう 猫 おすすめ ニュース",
    "Korean": "서울 날씨 안녕하세요 김치 뉴스 책 영화",
    "emoji": "🚀 😀 🎉 ❤️ 👍🏽 🇩🇪 👩\u200d💻 🍕",
    "reserved characters": "R&D AT&T & 100% 50% %d AC/DC 24/7 km/h C++ 1+1 sale",
}
_PLACEHOLDER = "{{{s}}}"


def path(name):
    folder = os.environ.get("URLCHIPS_SHARED")
    if not folder:
        pytest.skip(f"needs {name} from the folder that URLCHIPS_SHARED names")
    return Path(folder, name).resolve()


def wpt(name):
    return [case for case in json.loads(path(f"wpt/{name}.json").read_bytes()) if isinstance(case, dict)]


def cases(name):
    return [json.loads(line) for line in path(f"cases/{name}.jsonl").read_bytes().splitlines()]


@cache
def real_urls():
    return [line for line in path("data/real-urls.txt").read_text("utf-8-sig").split("\n") if line]


@cache
def search_urls():
    """Real search addresses with seeded words. Unlike the real URLs, most hold escapes or non-ASCII text."""
    pick = random.Random(3)
    lines = path("data/search-urls.txt").read_text("utf-8-sig").split("\n")
    # A phrase in place of a host's label would make no link.
    links = [line for line in lines if re.match(r"https?://[^/?#{]+(?:[/?#]|\Z)", line)]
    return [link.replace(_PLACEHOLDER, search_phrase(pick)) for link in links]


def search_phrase(pick):
    """One to three words of one script, written into a link in one of the ways that sites do."""
    words = pick.choice(list(_SEARCH_WORDS.values())).split()
    phrase = " ".join(pick.sample(words, pick.randint(1, 3)))
    style = pick.choices(["escaped", "form", "raw letters"], [60, 25, 15])[0]
    if style == "raw letters":
        return "".join(quote(letter, safe="") if letter.isascii() else letter for letter in phrase)
    escaped = quote(phrase, safe="")
    return escaped.replace("%20", "+") if style == "form" else escaped


def with_parameter(url, parameter):
    address, hash_mark, fragment = url.partition("#")
    return f"{address}{'&' if '?' in address else '?'}{parameter}{hash_mark}{fragment}"


def phrases(count):
    """Seeded values with a space and non-ASCII letters."""
    pick = random.Random(1)
    return [" ".join(pick.sample(_WORDS, 2)) for _ in range(count)]


def tracked_urls(urls=None):
    """A corpus, by default the real URLs, with trackers on every third link."""
    urls = real_urls() if urls is None else urls
    trackers = "utm_source=newsletter&utm_medium=email&fbclid=IwAR{}"
    return [url if n % 3 else with_parameter(url, trackers.format(n)) for n, url in enumerate(urls)]
