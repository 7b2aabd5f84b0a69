"""Running a tab's long work a slice at a time."""

import time
from collections.abc import Iterator

from urlchips.tools.state import AnyState
from urlchips.tools.tab import Job, Progress

_SLICE_SECONDS = 0.04


class Runner:
    def __init__(self) -> None:
        self._job: Job | None = None
        self._steps: Iterator[Progress] = iter(())
        self.is_urgent = False  # whether the page should be painted before the next slice

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def follow(self, state: AnyState) -> None:
        """Take up what the open tab asks for. A resting tab's job goes on, but none starts."""
        job = state.tab.job(state)
        if job is None and self._job and any(tab.job(state) == self._job for tab in state.resting):
            return
        if job != self._job:
            self._job, self._steps = job, job.run() if job else iter(())

    def stop(self) -> None:
        self._job, self._steps = None, iter(())

    def work(self, state: AnyState) -> AnyState:
        until, latest = time.monotonic() + _SLICE_SECONDS, None
        ended = None
        for latest in self._steps:
            if latest.is_urgent or time.monotonic() > until:
                break
        else:
            ended = self._job
            self.stop()
        self.is_urgent = bool(latest and latest.is_urgent)
        state = latest.apply(state) if latest else state
        if ended and state.tab.job(state) not in (None, ended):  # One job's result may call for the next.
            self.follow(state)
        return state
