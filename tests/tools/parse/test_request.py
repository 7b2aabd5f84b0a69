import re

import pytest
from bs4 import BeautifulSoup

from tests.support.tabs import after, opened, output
from urlchips.tools import frame

E = "https://e.com/"
POSTMAN = f"curl {E} \\\n--data-urlencode 'a=1' \\\n--data-urlencode 'b=x y'"


def visible(state):
    """What can be read outside the input."""
    page = BeautifulSoup(frame.tool(state, with_text=False), "html.parser")
    for unseen in page.select(".masked, .mirror, [hidden], input[type=password]"):
        unseen.decompose()
    return page.get_text() + " ".join(each.get("value", "") for each in page.select("input[type=text]"))


def test_a_new_field_gets_an_option_of_its_own_and_a_deleted_one_takes_its_along():
    state = after(opened("parse", POSTMAN), "add=b0q0", "name:b0q2=c", "value:b0q2=it's")
    assert state.tab.text == POSTMAN + " \\\n--data-urlencode 'c=it'\\''s'"
    assert after(state, "delete=b0q2").tab.text == POSTMAN
    assert after(opened("parse", f"curl {E} -d a=1"), "delete=b0q0").tab.text == f"curl {E} -d ''"


def test_a_link_in_a_form_opens_in_place():
    state = after(
        opened("parse", f"curl {E} -d 'c=#f&u=https%3A%2F%2Fa.org%2F%3Fq%3D1'"), "open=b0q1", "value:b0q1q0=2"
    )
    assert state.tab.text == f"curl {E} -d 'c=#f&u=https%3A%2F%2Fa.org%2F%3Fq%3D2'"


def test_a_variable_never_comes_to_stand_for_itself():
    text = f"""curl {E} -d 'a=1' -d "b=$b" """
    state = after(opened("parse", text), "down=b0q0")
    assert (state.tab.text, "can't be written" in state.notice) == (text, True)


def test_another_tab_points_here():
    assert "whole request" in visible(opened("encode", POSTMAN))
    assert "whole request" not in visible(opened("parse", POSTMAN))


def test_choices_reach_the_text_after_other_steps():
    text = f"See {E}?gclid=1&token=abc123 now\nid dH6cY3nB8tR4wL9z\n"
    state = opened("list", text, do="clean,redact", **{"as": "text"})
    assert output(state) == text.replace("gclid=1&token=abc123", "token=REDACTED")
    assert f'<mark class="changed">{E}?token=REDACTED</mark>' in frame.tool(state)
    hidden, left = re.findall(r'name="flip" value="([^"]+)"', frame.tool(state))
    flipped = after(state, f"flip={hidden}", f"flip={left}")
    assert output(flipped) == text.replace("gclid=1&", "").replace("dH6cY3nB8tR4wL9z", "REDACTED")


def test_a_request_in_the_list_says_that_its_secrets_are_still_there():
    assert "Looks confidential" in visible(state := opened("list", f"curl {E} -b a=1"))
    assert output(after(state, "step:redact=on")) == f"curl {E} -b a=REDACTED"


@pytest.mark.parametrize(
    "link",
    [
        "postgres://app:s3cr#Tq9z@db.example:5432/shop",
        "postgres://app:s3cr/Tq9z@db.example/shop",
        "https://app:s3cr@Tq9z#7@e.com/shop",
        "jdbc:sqlserver://db:1433;user=sa;password=s3crTq9z;encrypt=true",
        "jdbc:postgresql://db/shop?password=s3cr#Tq9z&ssl=true",
        "https://e.com/?password=s3crTq9z",
        f"curl {E} -d password=s3crTq9z",
    ],
)
@pytest.mark.parametrize("tool", ["parse", "compare"])
def test_a_password_shows_only_when_asked_for(tool, link):
    state = opened(tool, link, other="https://e.org:1/x?y#z")
    assert not re.search("(?i)s3cr|Tq9z", visible(state))
    assert "Show password" in visible(state)
    assert "Tq9z" in visible(after(state, "reveal="))
