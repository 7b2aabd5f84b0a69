"""Workers give the answers in order, whatever happens to them."""

import multiprocessing
import os
import threading
import time
from itertools import count, islice

import pytest

from urlchips.workers import ahead


@pytest.fixture(autouse=True)
def as_the_only_thread(monkeypatch):
    """Other tests leave threads behind, and these need a fork, which takes any function along."""
    monkeypatch.setattr(threading, "active_count", lambda: 1)


def test_beside_a_thread_a_worker_starts_afresh(monkeypatch):
    monkeypatch.setattr(threading, "active_count", lambda: 2)
    monkeypatch.delattr(os, "fork")
    assert list(ahead(abs, [-1, None, -2], 2)) == [(-1, 1), (-2, 2)]


def test_the_order_stays_though_early_parcels_take_longest():
    def slowly(number):
        time.sleep(0.05 if number % 7 == 0 else 0)
        return number * 2, os.getpid()

    answers = list(ahead(slowly, range(30), 3))
    assert [(number, double) for number, (double, _) in answers] == [(n, 2 * n) for n in range(30)]
    assert len({process for _, (_, process) in answers} - {os.getpid()}) == 3
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("mishap", [lambda: 1 / 0, lambda: os._exit(1), lambda: lambda: "can't be pickled"])
def test_what_a_worker_fails_at_is_left_to_the_caller(mishap):
    answers = dict(ahead(lambda number: mishap() if number == 3 else number, range(9), 2))
    assert list(answers) == list(range(9))
    assert (answers[2], answers[3], answers[8]) == (2, None, 8)


def test_all_is_left_to_the_caller_once_every_worker_has_died():
    assert list(ahead(lambda _: os._exit(1), range(6), 2)) == [(number, None) for number in range(6)]


def test_all_is_left_to_the_caller_where_no_process_can_start(monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    assert list(ahead(abs, [-1, -2], 2)) == [(-1, None), (-2, None)]


def test_an_endless_input_is_read_only_a_little_ahead_and_stopping_ends_the_workers():
    numbers = count()
    answers = ahead(abs, numbers, 2)
    assert [answer for _, answer in islice(answers, 100)] == list(range(100))
    assert next(numbers) < 110
    answers.close()
    assert multiprocessing.active_children() == []


def test_the_answers_before_a_fault_in_the_input_come_first():
    def parcels():
        yield from (-1, -2, -3)
        raise ValueError("broken")

    answers = ahead(abs, parcels(), 2)
    assert [answer for _, answer in islice(answers, 3)] == [1, 2, 3]
    with pytest.raises(ValueError, match="broken"):
        next(answers)
