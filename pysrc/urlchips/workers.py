"""Work that other processes do ahead of this one, which takes their answers in order.

A worker changes nothing outside itself. So it can be killed at any moment, and what it fails at is left to
the caller, who then meets any error just as without workers. The standard library's pools won't do:
`Pool` hangs when a worker dies, and `ProcessPoolExecutor` can't be stopped at once.
"""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:  # Most runs start no process.
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

_Parcel = TypeVar("_Parcel")
_Answer = TypeVar("_Answer")
_AHEAD = 4  # parcels for each worker, so that a slow one holds no other up and memory stays bounded


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ahead(
    function: Callable[[_Parcel], _Answer | None], parcels: Iterable[_Parcel | None], jobs: int
) -> Iterator[tuple[_Parcel, _Answer | None]]:
    """Each parcel with a worker's answer, or with None if the caller has to do it.

    A None among the parcels says that the next may be long in coming, so all answers are given first.
    """
    waiting: deque[_Order[_Parcel, _Answer]] = deque()
    with closing(_Crew(function, jobs)) as crew:

        def answers(leaving: int) -> Iterator[tuple[_Parcel, _Answer | None]]:
            while waiting and (waiting[0].is_done or len(waiting) > leaving):
                while not waiting[0].is_done:
                    crew.receive()
                order = waiting.popleft()
                yield order.parcel, order.answer

        try:
            for parcel in parcels:
                if parcel is not None:
                    waiting.append(crew.take(parcel))
                yield from answers(0 if parcel is None else _AHEAD * jobs)
        except Exception:  # What was read before a fault in the input still counts.
            yield from answers(0)
            raise
        yield from answers(0)


@dataclass
class _Order(Generic[_Parcel, _Answer]):
    parcel: _Parcel
    answer: _Answer | None = None
    is_done: bool = False


class _Crew(Generic[_Parcel, _Answer]):
    """A worker is started when all others are busy. Each has one parcel at a time, so no pipe can jam."""

    def __init__(self, function: Callable[[_Parcel], _Answer | None], size: int) -> None:
        self._function, self._size = function, size
        self._workers: dict[Connection, BaseProcess] = {}
        self._idle: list[Connection] = []
        self._busy: dict[Connection, _Order[_Parcel, _Answer]] = {}

    def take(self, parcel: _Parcel) -> _Order[_Parcel, _Answer]:
        order: _Order[_Parcel, _Answer] = _Order(parcel, is_done=True)
        self.receive(timeout=0)
        with suppress(OSError):  # The system allows no more processes, or has killed one.
            if not self._idle and len(self._workers) < self._size:
                self._start()
        if not self._idle:
            self.receive()
        with suppress(OSError):
            if self._idle:
                (line := self._idle.pop()).send(parcel)
                self._busy[line], order.is_done = order, False
        return order

    def receive(self, timeout: float | None = None) -> None:
        from multiprocessing.connection import wait

        ready = wait(self._busy, timeout) if self._busy else []
        for line in [line for line in self._busy if line in ready]:
            order = self._busy.pop(line)
            order.is_done = True
            with suppress(EOFError, OSError):
                order.answer = line.recv()
                self._idle.append(line)

    def _start(self) -> None:
        import multiprocessing

        # A fork needn't import anything again, but is safe only on Linux, and without threads.
        may_fork = sys.platform == "linux" and threading.active_count() == 1
        context = multiprocessing.get_context("fork") if may_fork else multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        inherited = [*self._workers, ours] if may_fork else []
        process = context.Process(target=_serve, args=(self._function, theirs, inherited), daemon=True)
        with theirs, _ctrl_c_held_back():
            process.start()
            self._workers[ours] = process
        self._idle.append(ours)

    def close(self) -> None:
        for line, process in self._workers.items():
            process.kill()
            line.close()
        for process in self._workers.values():
            process.join()


def _serve(function: Callable[[object], object], line: "Connection", inherited: list["Connection"]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the caller's to answer.
    for other in inherited:  # Else it wouldn't notice if the caller were killed.
        other.close()
    with suppress(EOFError, OSError):
        while True:
            parcel = line.recv()
            try:
                line.send(function(parcel))
            except Exception:
                line.send(None)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A new process inherits that, and so prints no traceback if Ctrl+C comes while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
