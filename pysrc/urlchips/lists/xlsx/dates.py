"""Dates, times and durations, which a sheet stores as numbers of days (§18.17.4).

Only a cell's number format tells them from other numbers. The tests compare all this with openpyxl.
"""

import re
from datetime import date, datetime, time, timedelta
from enum import Enum, auto
from functools import lru_cache

from urlchips.lists.table import NumberFormat

# Day 0 of the two date systems. The first counts a 29 February 1900, so its earlier days are off by one.
SYSTEM_1900, SYSTEM_1904 = datetime(1899, 12, 30), datetime(1904, 1, 1)
_FALSE_LEAP_DAY = 60
_DAY = timedelta(days=1)
_MILLISECONDS_IN_A_SECOND = 1000

# A format's code is in §18.8.31. Quotes hold words, and brackets a colour, a condition or a locale.
_ELAPSED = re.compile(r"(?i)\[(?:hh?|mm?|ss?)\]")
_ASIDE = re.compile(r'"[^"\n]*"|\[(?!(?:hh?|mm?|ss?)\])[^\]]*\]')
_DATE_LETTER = re.compile(r"(?<![\\_])[yYmMdDhHsS]")  # After `\` it is itself, and after `_` a width.


class _Meaning(Enum):
    NUMBER = auto()
    MOMENT = auto()
    DURATION = auto()


# The formats that have a number in place of a code (§18.8.30).
_BUILT_IN = {**dict.fromkeys((*range(14, 23), 45, 47), _Meaning.MOMENT), 46: _Meaning.DURATION}


def meant(number: float, number_format: NumberFormat, day_zero: datetime) -> float | date | time | timedelta:
    """What a cell's number stands for, to the millisecond. One that no calendar has stays a number."""
    meaning = _meaning(number_format)
    if meaning is _Meaning.NUMBER:
        return number
    try:
        return _duration(number) if meaning is _Meaning.DURATION else _moment(number, day_zero)
    except (OverflowError, ValueError):
        return number


@lru_cache(256)
def _meaning(number_format: NumberFormat) -> _Meaning:
    if isinstance(number_format, int):
        return _BUILT_IN.get(number_format, _Meaning.NUMBER)
    for_positives = number_format.partition(";")[0]
    if not _DATE_LETTER.search(_ASIDE.sub("", for_positives)):
        return _Meaning.NUMBER
    return _Meaning.DURATION if _ELAPSED.search(for_positives) else _Meaning.MOMENT


def _duration(days: float) -> timedelta:
    exact = timedelta(days)
    return timedelta(exact.days, exact.seconds, round(exact.microseconds, -3))


def _moment(days: float, day_zero: datetime) -> date | time:
    """A time if it has no day, and a date if it has no time."""
    clock = timedelta(milliseconds=round(days % 1 * _DAY.total_seconds() * _MILLISECONDS_IN_A_SECOND))
    moment = day_zero + timedelta(days // 1) + clock
    if days >= 0 and moment < day_zero + _DAY:
        return moment.time()
    if day_zero == SYSTEM_1900 and 0 < days < _FALSE_LEAP_DAY:
        moment += _DAY
    return moment.date() if moment.time() == time() else moment
