"""Telling a command or a program's log from a message. In those, a link must stay as it was sent."""

import re
from functools import lru_cache

_SAMPLE_LINES = 200
_LEVEL = r"(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|CRITICAL)"
# A chat's lines have times too, but no level, process or method.
_LOG_LINE = rf"""(?x)
      (?= .{{0,60}} \d\d:\d\d:\d\d | [A-Z]+ : [\w.]+ : ) [^a-z]{{0,60}} \b {_LEVEL} [\]:\s]
    | \[? \d{{4}} [-/] \d\d [-/] \d\d [T ] [\d:.,+Z-]+ \]? \s
      (?: \[ [a-z]{{4,6}} \] | .{{0,80}}? \b (?: {_LEVEL} | GET | POST ) \b )
    | [A-Z][a-z]{{2}} \ +\d+ \  \d\d:\d\d:\d\d \  \S+ \  [\w./-]+ (?: \[\d+\] )? :       # syslog
    | .{{0,200}}? (?: \b level=[a-zA-Z]{{4,7}} \  | " (?: level | severity ) " \ ?: )
"""
_CLIENTS = r"curl|wget|https?|xh|psql|mongosh|git\ clone"
_PROGRAMS = (
    "aria2c|ssh|sshpass|scp|rsync|mysql|redis-cli|git|docker|kubectl|helm|aws|az|gcloud|npm|pip3?"
    "|Invoke-(?:WebRequest|RestMethod)"
)
# People also write "git is down", so a program's name needs an option or an address after it.
_COMMAND = rf"""(?x)
    (?: (?: [\w.-]+ @ [\w.-]+ [:\ ] .{{0,80}}? )? [$%>] \  )? (?: sudo \  )?
    (?: (?: export \  )? [A-Z][A-Z0-9_]+ = \S
      | (?: {_CLIENTS} | {_PROGRAMS} ) (?: \ [a-z][\w-]* ){{0,3}}? (?: \ --?\w | \ [A-Z]{{3,6}} \ ["']?http )
      | (?: {_CLIENTS} ) \ ["']? [a-z+]+ :// )
"""


@lru_cache(maxsize=4)
def is_for_programs(start: str) -> bool:
    """Indented lines, such as a traceback's, and comments don't count."""
    lines = [line for line in start.splitlines() if line[:1].strip() and line[0] != "#"][:_SAMPLE_LINES]
    is_log = 3 * sum(bool(re.match(_LOG_LINE, line)) for line in lines) > len(lines)
    return is_log or bool(lines and re.match(_COMMAND, lines[0]))
