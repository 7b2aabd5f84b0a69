import pytest

import urlchips


def warns(text):
    return "credentials" in {finding.code for finding in urlchips.parse(text).findings}


@pytest.mark.parametrize(
    "text",
    [
        "https://org@dev.azure.com/org/project/_git/repo",
        "https://org@dev.azure.com/org",
        "https://jane.doe@bitbucket.org/team/repo.git",
        "https://kim@github.com/kim/repo",
        "https://kim@git.example.com/scm/team/repo.git",
        "https://kim@tfs.example.com/team/_git/repo",
        "https://e.com/?repo=https%3A%2F%2Fjane.doe%40bitbucket.org%2Fteam%2Frepo.git",
    ],
)
def test_a_git_remote_may_name_its_user(text):
    assert not warns(text)


@pytest.mark.parametrize(
    "text",
    [
        "https://paypal.com@evil.example",
        "https://paypal.com@evil.example/a.git",
        "https://paypal.security@evil.example/_git/a",
        "https://paypal.com@github.com/evil/repo.git",
        "https://org@dev.azure.com.evil.example/",
        "https://kim@e.com/",
        "https://kim:secret@bitbucket.org/team/repo.git",
        f"https://ghp_{'a1B2' * 9}@github.com/kim/repo.git",
        f"https://{'0a1b' * 10}@github.com/kim/repo.git",
    ],
)
def test_a_disguise_a_password_or_a_token_still_warns(text):
    assert warns(text)
