import codecs
import subprocess
from itertools import permutations

import pytest
from bs4 import BeautifulSoup

from tests.support.tabs import EXAMPLES, after, opened, output, worked
from urlchips.codec.decoding import decode
from urlchips.codec.encoding import encode
from urlchips.tools import frame, links
from urlchips.tools.actions import open_file, starting
from urlchips.tools.cleaning.settings import bookmarklet
from urlchips.tools.tab_state import File

A, CLEAN = "https://e.com/a?gclid=1", "https://e.com/a"
WRAPPED = f"https://www.google.com/url?q={encode(CLEAN + '?x=%2520&fbclid=2&utm_source=b')}&amp;sa=D"
TWO_MARKS = f"{CLEAN}?x=1?y=2"


def clean(text, *actions, **keys):
    return after(opened("clean", text, **keys), *actions)


def dropped(name, data):
    return worked(open_file(opened("clean", ""), File(name, data)))


def page(state):
    return BeautifulSoup(frame.tool(state), "html.parser")


def chips(state):
    return {chip["value"]: chip.text for chip in page(state).select("[data-role=chip]")}


@pytest.mark.parametrize(
    ("text", "result"),
    [
        (f" {A}\n", f" {CLEAN}\n"),
        ("e.com/a?gclid=1", "e.com/a"),
        ("htps://e.com/city map.pdf?gclid=1", "https://e.com/city map.pdf"),
        (WRAPPED, f"{CLEAN}?x=%20"),
        (f"{CLEAN} lol", f"{CLEAN} lol"),
        (f"{CLEAN}\nthanks", f"{CLEAN}\nthanks"),
        (f"<{A}>", f"<{CLEAN}>"),
        (f"{A} look at this\n{WRAPPED} is good too", f"{CLEAN} look at this\n{CLEAN}?x=%20 is good too"),
        ("See hxxps://e[.]com/a%2520b?gclid=1 now", "See hxxps://e[.]com/a%20b now"),
        ("hxxps[://]e[.]com/a", "hxxps[://]e[.]com/a"),
        (f"curl '{A}' -b a=1", f"curl '{A}' -b a=REDACTED"),
        (
            '::1 - - [x] "GET /?gclid=1&token=abc HTTP/1.1" 200 5',
            '::1 - - [x] "GET /?gclid=1&token=REDACTED HTTP/1.1" 200 5',
        ),
        ("[a](/a%2520b?utm_source=x)", "[a](/a%20b?utm_source=x)"),
        ('<a href="/a%2520b?utm_source=x">', '<a href="/a%20b?utm_source=x">'),
        ("https://amazon.de/s?k=t&__mk_de_DE=%C3%85M%C3%85%C5%BD%C3%95%C3%91", "https://amazon.de/s?k=t"),
    ],
)
def test_the_steps_suit_the_input(text, result):
    state = clean(text)
    assert output(state) == page(state).select_one("[data-role=output]").text == result


def test_a_document_keeps_its_campaign_tags_even_when_cleaned():
    state = clean("[a](/?utm_source=x&gclid=1)")
    assert page(state).select_one("[data-finding=tracker] [data-role=fix]")["name"] == "step:clean"
    assert output(state := after(state, "step:clean=on")) == "[a](/?utm_source=x)"
    assert output(after(state, "campaigns=")) == "[a](/)"


def test_choices_last_for_one_input():
    state = clean(f"See {A}&fbclid=1 and tell me", "put-back=tracker:gclid", "step:repair=")
    assert output(after(state, f"text=See {A}&fbclid=1 and tell me soon")) == f"See {A} and tell me soon"
    assert output(after(state, f"text={CLEAN}%2520?gclid=2")) == f"{CLEAN}%20"
    assert output(clean("", f"text={A}&token=abc", do="redact")) == f"{A}&token=REDACTED"


def test_each_chip_says_who_and_puts_back_only_its_own():
    state = clean(WRAPPED)
    assert chips(state)["tracker:fbclid"] == "fbclid Meta"
    results = {key: output(after(state, f"put-back={key}")) for key in chips(state)}
    assert results["tracker:fbclid"] == f"{CLEAN}?x=%20&fbclid=2"
    assert results["repair:double-encoded"] == f"{CLEAN}?x=%2520"
    assert results["wrapper:Google"] == WRAPPED.replace("&amp;", "&")
    for key in results:
        assert "put back" in chips(back := after(state, f"put-back={key}"))[key]
        assert not page(back).select(".left [data-finding]")
        assert output(after(back, f"put-back={key}")) == output(state)


def test_one_wrapper_is_put_back_without_the_others():
    facebook = f"https://l.facebook.com/l.php?u={encode(CLEAN)}"
    assert (
        output(clean(f"{facebook} or {WRAPPED}", "put-back=wrapper:Facebook"))
        == f"{facebook} or {CLEAN}?x=%20"
    )


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (f"https://www.google.com/url?q={encode('https://p' + chr(0x430) + 'ypal.com/')}", "lookalike"),
        ("Try https://bank.example@other.example/ now", "credentials"),
        (f"{CLEAN}?access_token=abc", "secret"),
        ("The key is ghp_" + "a1B2" * 9, "secret"),
        (EXAMPLES["phishing-mail"]["text"], "misleading-label"),
    ],
)
def test_warnings_about_the_result_stand_above_copy(text, code):
    assert page(clean(text)).select(f"[data-finding={code}], [data-role=copy]")[0].get("data-finding") == code


def test_what_went_with_the_wrapper_or_is_only_in_the_words_is_no_warning():
    safe = f"https://a.safelinks.protection.outlook.com/?url={encode(CLEAN)}&data=05%7Ckim%40e.com"
    assert not page(clean(f"kim@e.com wrote: {safe}")).select(".warnings > *")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("hello", "No link was found"),
        (CLEAN, "Nothing was changed"),
        (f"{A}&X-Amz-Signature=1", "This link is signed"),
        ("https://bit.ly/a", "Only bit.ly knows"),
        (f'msgid "See {CLEAN}%2520"\nmsgstr "x"\n', "This link stays"),
    ],
)
def test_what_stays_is_explained(text, said):
    assert said in page(clean(text)).text


def test_a_mail_gives_each_target_once_by_domain():
    state = clean(EXAMPLES["phishing-mail"]["text"])
    targets = "https://login.evil.example/bank\nhttps://bank.example/help\nhttps://www.bank.example/terms"
    assert output(state) == page(state).select_one("output").text == targets
    assert [each["data-label"] for each in page(state).select(".targets")] == [
        "evil.example (1)",
        "bank.example (2)",
    ]
    assert state.tab.copy(state, "unclickable") == targets.replace("https", "hxxps").replace(".", "[.]")


def test_a_fix_in_place_reaches_one_link_or_all_and_can_be_taken_back():
    state, fixed = clean(f"One {TWO_MARKS} and\ntwo {TWO_MARKS} here"), TWO_MARKS.replace("?y", "&y")
    every, _, second = page(state).select("[data-finding=second-question-mark] [data-role=fix]")
    assert output(after(state, every["name"])) == state.tab.text.replace(TWO_MARKS, fixed)
    one = after(state, f"{second['name']}={second['value']}", f"text=Hi! {state.tab.text}")
    assert output(one) == f"Hi! One {TWO_MARKS} and\ntwo {fixed} here"
    assert output(after(one, "put-back=fix:second-question-mark")) == one.tab.text


def test_a_defanged_link_and_an_unsure_end_wait_for_the_user():
    assert output(clean("See hxxps://e[.]com/a now", "fix-link:defanged=0")) == f"See {CLEAN} now"
    unsure = f"Look at {A}.Then at {A} too"
    assert output(clean(unsure)) == f"Look at {A}.Then at {CLEAN} too"


@pytest.mark.parametrize("way_back", ["back", "tool=clean", "page=de/clean/"])
def test_an_edit_on_the_links_own_page_reaches_the_download(way_back):
    state = after(dropped("a.html", b'<a href="/a?x=1&amp;y=2">\r\n<a href="/a?x=1&amp;y=2">'), "open-link=1")
    assert (state.tab.name, state.tab.text) == ("parse", "/a?x=1&y=2")
    state = after(state, "value:q1=a b", "utm:utm_source=m", way_back)
    edited = b'<a href="/a?x=1&amp;y=2">\r\n<a href="/a?x=1&amp;y=a%20b&amp;utm_source=m">'
    assert after(state, "download-text").download == File("a.html", edited)
    assert after(state, "put-back=edit:2", "download-text").download.data == state.tab.file.data


@pytest.mark.parametrize(
    "detour",
    [
        ["text=x", "undo"],
        ["clear"],
        ["example=broken"],
        ["tool=encode", "text=hello", "tool=parse", "text=hello!"],
    ],
)
def test_what_is_no_edit_of_the_link_leaves_the_text_alone(detour):
    state = clean(f"See {A} now", "open-link=0", *detour)
    assert output(worked(state.showing(state.find("clean")))) == f"See {CLEAN} now"


def test_a_hand_over_keeps_the_choices_and_the_way_back():
    state = clean(f"See {A}&fbclid=1 or {TWO_MARKS} or {CLEAN} now", "put-back=tracker:gclid")
    state = after(state, "fix-link:second-question-mark", "open-link=2", "typed::path=/b")
    handed = after(starting(links.hand_over(state), "de"), "back")
    assert output(handed) == f"See {A} or {CLEAN}?x=1&y=2 or https://e.com/b now"


@pytest.mark.parametrize(("mark", "codec"), [(b"", "cp1252"), (codecs.BOM_UTF16_BE, "utf-16-be")])
def test_a_download_has_the_files_own_bytes(mark, codec):
    def data(link):
        return mark + f"Grüße\r\n[a]({link})\r\n".encode(codec)

    assert after(dropped("a.md", data("/a%2520b")), "download-text").download == File("a.md", data("/a%20b"))


def test_the_format_survives_a_hand_over_and_an_encoding_but_not_a_new_paste():
    state = after(dropped("a.md", f"`{A}`".encode()), "as=text", "file-encoding=utf-8")
    assert output(worked(starting(links.hand_over(state), "de"))) == f"`{CLEAN}`"
    assert after(state, f"text=[a]({A})").tab.kind == "markdown"
    assert "as" in after(state, "as=pdf").notice


@pytest.mark.parametrize("gap", [" ", "\n", " words\n" * 900, " " + "x" * 2950 + " "])
def test_the_windows_of_a_long_text_show_every_link_once(gap):
    state = clean("".join(f"see {CLEAN}{n}?gclid=1{gap}" for n in range(150)))
    pages = range(len(state.tab.work.outcome.windows))
    html = "".join(frame.tool(after(state, f"turn:text={page}"), with_text=False) for page in pages)
    assert [html.count(f'"changed">{CLEAN}{n}</mark>') for n in range(150)] == [1] * 150
    assert output(state) == state.tab.text.replace("?gclid=1", "")


def test_markup_stays_text():
    markup = """"'><img src=x onerror=alert(1)>"""
    state = clean(f"{markup} {A}&utm_{encode(markup)}=1 https://u:p@e.com/?token={encode(markup)}")
    assert not page(state).select("img, a, script, [onerror]")


def test_the_bookmarklet_opens_clean_with_the_address_in_the_fragment():
    address, site = "https://e.com/a b?x=%20&gclid=1#ü+", "https://u.example/it's%20here/"
    script = decode(bookmarklet(site, "de").removeprefix("javascript:"))
    browser = (
        f"const location = {{href: {address!r}}}, getSelection = () => '', open = (url) => console.log(url);"
    )
    opens = subprocess.run(["node", "-e", browser + script], capture_output=True, text=True).stdout.strip()
    assert opens.startswith(f"{site}de/clean/#")
    assert starting(opens[opens.index("#") :], "de").tab.text == address


@pytest.mark.parametrize(
    ("text", "is_for_programs"),
    [
        (f"2026-03-01T10:00:00Z INFO GET {A} 200\nTraceback:\n  File x", True),
        (f"2026/03/01 10:00:00 [error] 7#7: no answer from {A}", True),
        (f"Mar  1 10:00:00 web app[12]: sent {A}", True),
        (f'{{"level":"info","url":"{A}"}}', True),
        (f"$ wget {A}", True),
        (f"export KEY=1\ncurl {A}", True),
        (f"sshpass -p hunter2 ssh a@b {A}", True),
        (f"[01.03.26, 10:00:00] Anna: see {A}", False),
        (f"2026-03-01 10:00:00 Anna: see {A}", False),
        (f"INFO: the shop is at {A}", False),
        (f"git is down, see {A}", False),
        (f"docker docs {A}", False),
    ],
)
def test_a_command_or_a_programs_log_only_has_its_secrets_hidden(text, is_for_programs):
    assert output(clean(text)) == (
        text.replace("hunter2", "REDACTED") if is_for_programs else text.replace(A, CLEAN)
    )


def test_a_restored_secret_is_hidden_again_in_the_next_paste():
    state = clean(command := f"curl -u bob:hunter2 {CLEAN}/one")
    state = after(state, f"flip={state.tab.outcome(state).redaction.hidden[0].id}")
    assert output(state) == command
    assert "hunter2" not in output(after(state, f"pasted={command[:-3]}two"))


def test_a_defanged_link_is_checked_and_unwrapped_and_stays_defanged():
    assert page(clean("hxxps://p\u0430ypal[.]com/x")).select(".warnings [data-finding=lookalike]")
    assert (
        output(clean(f"See hxxps://www[.]google[.]com/url?q={encode(A)} now")) == "See hxxps://e[.]com/a now"
    )


def test_a_mail_from_a_mailbox_names_its_scripts_and_defangs_its_addresses():
    body = '<a href="javascript:x()">a</a><a href="mailto:a@e.com">b</a>'
    state = clean(f"From a@e.com Mon Mar 1\nMIME-Version: 1.0\nContent-Type: text/html\n\n{body}")
    assert state.tab.copy(state, "unclickable") == "mailto:a[@]e[.]com"
    assert "“javascript:” link" in page(state).select_one(".warnings").text


def test_after_back_one_undo_takes_the_edit_back():
    state = clean(f"See {A} now", "open-link=0", "typed::path=/b", "add=q0", "name:q0=x", "back", "undo")
    assert (state.tab.name, output(state)) == ("clean", f"See {CLEAN} now")


def test_an_edit_stays_with_its_own_link_among_equal_ones():
    anna, ben, cy = (f"{name}: {CLEAN}\n" for name in ("Anna", "Ben", "Cy"))
    state, edited = (
        clean(anna + ben + cy, "open-link=1", f"text={CLEAN}?u=ben", "back"),
        f"Ben: {CLEAN}?u=ben\n",
    )
    assert output(after(state, f"text={ben}{cy}")) == edited + cy
    assert output(after(state, f"text={cy}{anna}{ben}{cy}")) == cy + anna + edited + cy
    assert output(after(state, f"text={anna}{cy}")) == anna + cy
    assert output(worked(starting(links.fragment(state.tab.link()), "en"))) == anna + edited + cy


@pytest.mark.parametrize(
    "detour", [["tool=decode", "tool=parse"], ["tool=list", "tool=parse"], ["example=broken", "undo"]]
)
def test_edits_go_on_after_a_look_elsewhere(detour):
    state = clean(f"See {CLEAN} now", "open-link=0", f"text={CLEAN}?a=1", *detour, f"text={CLEAN}?a=1&b=2")
    assert output(after(state, "tool=clean")) == f"See {CLEAN}?a=1&b=2 now"


def test_where_an_edit_cannot_reach_the_text_that_is_said():
    assert "doesn't go into it" in page(clean(f'msgid "{CLEAN}"\nmsgstr "x"\n', "open-link=0")).text


def test_a_fix_outlasts_typing_in_its_link_and_moving_it():
    line, rest = f"Cem: {TWO_MARKS} too\n", "ok\n"
    state, fixed = clean(line + rest, "fix-link:second-question-mark=0"), line.replace("?y", "&y")
    assert output(after(state, f"text={rest}", f"text={rest}{line}")) == rest + fixed
    assert output(after(state, f"text=Cem: {TWO_MARKS}&n=3 too")) == f"Cem: {CLEAN}?x=1&y=2&n=3 too"


def test_an_edit_that_typing_has_ended_is_a_warning():
    state = clean(f"See {CLEAN}?id=1", "open-link=0", "value:q0=77", "back")
    assert not page(after(state, f"text=See {CLEAN}?id=1, thanks")).select(".warnings > *")
    typed = after(state, f"text=See {CLEAN}?id=1&n=2")
    assert "no longer applies" in page(typed).select_one(".warnings").text
    assert output(after(typed, "undo")) == f"See {CLEAN}?id=77"


@pytest.mark.parametrize(
    "order",
    [*permutations(["put-back=tracker:utm_source", "fix-link:second-question-mark=0", "step:unwrap="])],
)
def test_a_fix_leaves_what_was_put_back_in_any_order(order):
    state = clean(f"{TWO_MARKS}&utm_source=n&fbclid=1", *order)
    assert output(state) == f"{CLEAN}?x=1&y=2&utm_source=n"
    assert output(after(state, "put-back=tracker:fbclid")) == f"{CLEAN}?x=1&y=2&utm_source=n&fbclid=1"


def test_a_fix_leaves_the_tags_of_an_edited_link():
    state = clean(f"See {CLEAN} now", "open-link=0", f"text={TWO_MARKS}&utm_source=m", "back")
    assert output(after(state, "fix-link:second-question-mark=0")) == f"See {CLEAN}?x=1&y=2&utm_source=m now"


@pytest.mark.parametrize(
    "note", ["Größe M/L", "ja/nein?", "schwarz/weiß", "Node.js", "amazon.de", "or e.org/b?id=1", "20%Abzug"]
)
@pytest.mark.parametrize("link", [CLEAN, f"{CLEAN}?th=1", "https://e.com", "e.com/a"])
def test_a_note_after_a_link_is_never_joined_to_it(link, note):
    for text in (f"{link} {note}", f"{link}\t{note}"):
        assert output(clean(text)) == output(dropped("a.txt", text.encode())) == text


@pytest.mark.parametrize(
    "text",
    [f"{A} amazon.de", f"{A} Größe M/L", f"{CLEAN} ja/nein?", f"{CLEAN} otto.de", f"{A} or otto.de/p?id=9"],
)
def test_a_plain_note_raises_no_alarm(text):
    assert not page(clean(text)).select("[data-finding]")


def test_what_may_be_the_rest_of_a_link_is_joined_on_request():
    state = clean("https://e.com/city map.pdf")
    assert page(state).select(".warnings [data-finding=raw-space] [data-role=fix]")
    assert output(after(state, "fix-link:raw-space=0")) == "https://e.com/city%20map.pdf"


def test_a_repaired_markdown_link_is_not_called_broken():
    state = clean("# T\n\n[a](/a b.pdf)")
    assert (output(state), page(state).select("[data-finding]")) == ("# T\n\n[a](/a%20b.pdf)", [])


def test_secrets_stay_hidden_while_a_line_is_typed_above_a_command():
    command = f"curl '{CLEAN}' -b a=1"
    state = clean(command, f"text=\n{command}", f"text=H\n{command}", f"text=Hi\n{command}")
    assert output(state) == f"Hi\ncurl '{CLEAN}' -b a=REDACTED"
    assert output(after(state, f"text={A}")) == CLEAN


def test_a_like_text_that_is_pasted_over_the_last_has_none_of_its_choices():
    state = clean(f"Hi Anna, see {A} bye", "open-link=0", f"text={CLEAN}b", "back=")
    state = after(state, f"pasted=Hi Bob, see {A} bye")
    assert output(state) == f"Hi Bob, see {CLEAN} bye"
    assert output(after(state, "undo=")) == f"Hi Anna, see {CLEAN}b bye"


@pytest.mark.parametrize(
    ("text", "result"),
    [
        (f"{A},{A}", f"{CLEAN},{CLEAN}"),
        (f"{A}{A}", f"{A}{CLEAN}"),
        (f"{A}...what now?", f"{A}...what now?"),
        (f"Look {A}…nice and {A}😂 too", f"Look {A}…nice and {A}😂 too"),
        (f"Look {A}... or {A}。好", f"Look {CLEAN}... or {CLEAN}。好"),
        (f"See {A} sale&id=5", f"See {A} sale&id=5"),
        (f"{A}\n23&id=5", f"{A}\n23&id=5"),
    ],
)
def test_links_that_are_glued_or_split_lead_where_they_did(text, result):
    assert output(clean(text)) == result


def test_an_offered_removal_takes_no_words_that_look_like_parameters():
    assert output(clean(f"{A} size=M&color=red", "fix-link:tracker=0")) == f"{CLEAN} size=M&color=red"


def test_a_source_that_we_removed_is_no_campaign_mistake():
    state = clean(f"{CLEAN}?utm_source=ig&utm_campaign=winter for mum")
    assert [alert["data-finding"] for alert in page(state).select("[data-finding]")] == ["tracker"]


def test_a_hidden_secret_counts_as_a_change():
    state = clean(f"{CLEAN}?token=q7Zk2Lm9Xw4R")
    assert "Nothing was changed" in page(state).text
    assert "Nothing was changed" not in page(after(state, "step:redact=on")).text


def test_a_value_hidden_by_hand_stays_so_when_more_is_pasted():
    state = clean(command := f"curl {CLEAN} -d device=dH6cY3nB8tR4wL9z")
    state = after(state, f"flip={state.tab.outcome(state).redaction.left[0].id}", f"text={command} --verbose")
    assert output(state) == f"curl {CLEAN} -d device=REDACTED --verbose"


@pytest.mark.parametrize("before", ["Run: curl", "kim@mac ~ % curl", "try wget -q", "Run: open"])
@pytest.mark.parametrize("query", [r"?x=1\&y=2", r"\?x\=1\&y\=2"])
def test_a_command_keeps_its_backslashes_after_words_or_a_prompt(before, query):
    assert output(clean(f"{before} {CLEAN}{query}")) == f"{before} {CLEAN}{query}"


@pytest.mark.parametrize("prompt", ["kim@mac ~ % ", "kim@box:~/src$ "])
def test_a_command_copied_with_its_prompt_has_its_secrets_hidden(prompt):
    assert output(clean(f"{prompt}curl '{A}' -b a=1")) == f"{prompt}curl '{A}' -b a=REDACTED"


def test_campaign_tags_that_stay_unasked_are_named_and_can_be_removed():
    state = clean(f"Look at [this]({CLEAN}?utm_source=chatgpt.com) please")
    assert page(state).select("[name=no-campaigns]")
    state = after(state, "no-campaigns=")
    assert (output(state), page(state).select("[name=no-campaigns]")) == (
        f"Look at [this]({CLEAN}) please",
        [],
    )


@pytest.mark.parametrize("rest", [".Nice", "...what now?", "😂", " for dad, add &coupon=1", " H&M=cheaper"])
def test_no_removal_is_offered_that_takes_words_or_sticks_them_to_the_link(rest):
    link = f"{CLEAN}?id=1&utm_source=x"
    before = "Look " if rest == ".Nice" else ""
    alert = page(clean(before + link + rest)).select_one("[data-finding=tracker]")
    assert "Start a new line" in alert.text
    assert not alert.select("[data-role=fix]")
    assert output(clean(f"{link}\n{rest}")) == f"{CLEAN}?id=1\n{rest}"
