"""curl's options that take a value, and a command's words sorted by them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from urlchips.codec.sets import compiled
from urlchips.patterns import regex
from urlchips.quoting.fields import Field, Part
from urlchips.quoting.shells import BASH, CMD, POWERSHELL, Shell
from urlchips.quoting.words import Word, words
from urlchips.requests import CURL
from urlchips.requests.request import Option

_SHORT = dict(
    pair.split("=")
    for pair in """
    A=user-agent b=cookie c=cookie-jar C=continue-at d=data D=dump-header e=referer E=cert F=form g=globoff
    G=get H=header I=head K=config m=max-time o=output P=ftp-port Q=quote r=range t=telnet-option
    T=upload-file u=user U=proxy-user w=write-out x=proxy X=request y=speed-time Y=speed-limit z=time-cond
    """.split()
)
_WITH_VALUE = frozenset(
    """
    abstract-unix-socket alt-svc aws-sigv4 cacert capath cert cert-type ciphers config connect-timeout
    connect-to continue-at cookie cookie-jar create-file-mode crlfile curves data data-ascii data-binary
    data-raw data-urlencode delegation dns-interface dns-ipv4-addr dns-ipv6-addr dns-servers doh-url
    dump-header ech egd-file engine etag-compare etag-save expect100-timeout form form-string ftp-account
    ftp-alternative-to-user ftp-method ftp-port ftp-ssl-ccc-mode happy-eyeballs-timeout-ms haproxy-clientip
    header hostpubmd5 hostpubsha256 hsts interface ip-tos ipfs-gateway json keepalive-cnt keepalive-time key
    key-type krb libcurl limit-rate local-port login-options mail-auth mail-from mail-rcpt max-filesize
    max-redirs max-time netrc-file noproxy oauth2-bearer output output-dir parallel-max pass pinnedpubkey
    preproxy proto proto-default proto-redir proxy proxy-cacert proxy-capath proxy-cert proxy-cert-type
    proxy-ciphers proxy-crlfile proxy-header proxy-key proxy-key-type proxy-pass proxy-pinnedpubkey
    proxy-service-name proxy-tls13-ciphers proxy-tlsauthtype proxy-tlspassword proxy-tlsuser proxy-user
    proxy1.0 pubkey quote random-file range rate referer request request-target resolve retry retry-delay
    retry-max-time sasl-authzid service-name socks4 socks4a socks5 socks5-gssapi-service socks5-hostname
    speed-limit speed-time stderr telnet-option tftp-blksize time-cond tls-max tls13-ciphers tlsauthtype
    tlspassword tlsuser trace trace-ascii trace-config unix-socket upload-file url url-query user user-agent
    variable vlan-priority write-out
    """.split()
)
_COMMAND = rf"(?<![\w.-]){CURL}"
# The first line shows the shell: by how it goes on, or else by its first quote.
_LONGEST_LINE = 8000
_ONLY_IN_CMD = regex(r'"%"[0-9A-F]{2}|\{""\w')
_FIRST_QUOTE = regex(r"""\^"|["']""")


class Argument(NamedTuple):
    name: str  # of its option, in the long form. A word that belongs to none is a `url`.
    value: Field  # A switch has its own word.
    option: Option


class Command(NamedTuple):
    words: Sequence[Word]
    arguments: Sequence[Argument]


def commands(text: str) -> Iterator[Command]:
    """Wherever they stand. One with a quote that is never closed is read up to the text's end."""
    at = 0
    while start := compiled(_COMMAND).search(text, at):
        yield (command := command_at(text, start))
        at = command.words[-1].end


def command_at(text: str, start: re.Match[str]) -> Command:
    listed = list(words(_shell(text, start), text, start.start()))
    return Command(listed, list(_arguments(text, listed)))


def _shell(text: str, start: re.Match[str]) -> Shell:
    line = text[start.end() : start.end() + _LONGEST_LINE].partition("\n")[0].rstrip()
    quote = next((found[0] for found in _FIRST_QUOTE.finditer(line)), "")
    is_windows = start[0].endswith(".exe") and not line.endswith("\\")
    if line.endswith(" `") or (is_windows and quote == "'" and not line.endswith("^")):
        return POWERSHELL
    has_carets = quote == '^"' or line.endswith(" ^") or (quote == '"' and ' ^"' in line and "'" not in line)
    return CMD if has_carets or is_windows or (quote == '"' and _ONLY_IN_CMD.search(line)) else BASH


def _arguments(text: str, listed: Sequence[Word]) -> Iterator[Argument]:
    rest, before = iter(listed[1:]), listed[0]
    for word in rest:
        option = Option(text[word.start : word.end], before.end, word)
        for name, offset in _names(word.text):
            if name not in _WITH_VALUE or not offset:
                yield Argument(name, word, option)
            elif offset < len(word.text):
                flag = option._replace(flag=word.text[:offset].removesuffix("="))
                yield Argument(name, Part(word, offset, len(word.text)), flag)
            elif value := next(rest, None):
                option = option._replace(value=value)
                yield Argument(name, value, option)
        before = option.value


def _names(word: str) -> Iterator[tuple[str, int]]:
    """The options in a word, each with where it ends: `-sSLd` has four."""
    if word.startswith("--"):
        name, equals, _ = word[2:].partition("=")
        yield name, len(f"--{name}{equals}")
    elif word.startswith("-"):
        for end, letter in enumerate(word[1:], 2):
            yield (name := _SHORT.get(letter, letter)), end
            if name in _WITH_VALUE:
                return
    else:
        yield "url", 0
