"""The limits of a call, and the display of its progress."""

import re
import sys
from collections.abc import Callable
from typing import Any, TypedDict

from ._arguments import shown, whole, wrong_type
from ._core import Job
from ._errors import InputError, InputTypeError

Report = Callable[[str, int, int | None], object]


class Limits(TypedDict, total=False):
    """The keywords that a function with ``**limits`` takes.

    memory
        Bytes, or a size in binary units such as ``"500M"`` or ``"8G"``. The default is 4 GiB,
        or in a Slurm job four fifths of its memory.
    timeout
        Seconds, for the whole call. By default there is no deadline.
    threads
        The most threads to use; by default, one for each core of the machine or the Slurm job. No
        result depends on it.
    progress
        Whether a slow job shows a line on standard error; by default it does in a terminal or a
        notebook. Or a function, which is called as ``progress(stage, done, total)`` on the
        caller's thread, up to twenty times a second. `total` is None if it is not known.
    """

    memory: int | str | None
    timeout: float | None
    threads: int | None
    progress: bool | Report | None


class Watcher:
    """What a job tells of its progress: `show` as it runs, and then `clear`."""

    def show(self, seconds: float, stage: str, done: int, total: int | None) -> None:
        pass

    def clear(self, seconds: float) -> None:
        pass


class Callback(Watcher):
    def __init__(self, report: Report) -> None:
        self.report = report

    def show(self, seconds: float, stage: str, done: int, total: int | None) -> None:
        self.report(stage, done, total)


class Line(Watcher):
    """One line on standard error, redrawn in place once the job has proved slow."""

    DELAY = 0.5
    WIDTH = 79

    def __init__(self, always: bool) -> None:
        self.always = always

    def show(self, seconds: float, stage: str, done: int, total: int | None) -> None:
        if total:
            filled = 20 * min(done, total) // total
            stage = f"[{'#' * filled:.<20}] {done / total:.0%} {stage}"
        elif done:
            stage = f"{done:,} {stage}"
        self.write(seconds, f"{int(seconds // 60)}:{int(seconds % 60):02} {stage}", end="")

    def clear(self, seconds: float) -> None:
        self.write(seconds, "", end="\r")

    def write(self, seconds: float, line: str, end: str) -> None:
        if seconds < self.DELAY or sys.stderr is None:
            return
        if self.always or "ipykernel" in sys.modules or sys.stderr.isatty():
            print(f"\r{line:{self.WIDTH}.{self.WIDTH}}", end=end, file=sys.stderr, flush=True)


IF_WATCHED = Line(always=False)


def start(limits: Limits) -> Job:
    """Starts the clock of one call."""
    if not limits:
        return Job(None, None, None, IF_WATCHED)
    for keyword in limits.keys() - Limits.__annotations__:
        known = ", ".join(Limits.__annotations__)
        raise InputTypeError(f"unexpected keyword argument {keyword!r}; the limits are {known}")
    memory, timeout, threads = limits.get("memory"), limits.get("timeout"), limits.get("threads")
    return Job(
        None if memory is None else _bytes(memory),
        None if timeout is None else _seconds(timeout),
        None if threads is None else whole(threads, "threads", 1, 1024),
        _watcher(limits.get("progress")),
    )


def restoring() -> Job:
    """Starts a job that rebuilds from a pickle what has already fitted in someone's limits."""
    return Job(2**64 - 1, None, None, IF_WATCHED)


def _bytes(memory: object) -> int:
    if isinstance(memory, str):
        size = re.fullmatch(r"(\d{1,20}(?:\.\d+)?) *(?:([KMGT])I?)?B?", memory.upper())
        if not size:
            raise InputError(f"memory must be a size such as '500M' or '8G', not {shown(memory)}")
        memory = int(float(size[1]) * 1024 ** " KMGT".index(size[2] or " "))
    return whole(memory, "memory", least=1)


def _seconds(timeout: Any) -> float:
    if not hasattr(timeout, "__float__"):
        raise wrong_type("timeout", "a number of seconds", timeout)
    if not timeout >= 0:
        raise InputError(f"timeout must be 0 seconds or more, not {shown(timeout)}")
    return float(min(timeout, 2**64))


def _watcher(progress: bool | Report | None) -> Watcher | None:
    if progress is None:
        return IF_WATCHED
    if isinstance(progress, bool):
        return Line(always=True) if progress else None
    if callable(progress):
        return Callback(progress)
    raise wrong_type("progress", "a bool or a function", progress)


class Meter:
    """Holds a loop in Python to the limits of its job, and shows its progress."""

    TICK = 0.05

    def __init__(self, job: Job, stage: str, total: int | None = None) -> None:
        self.job, self.stage, self.total = job, stage, total
        self.watcher = job.watcher or Watcher()
        self.held = self.done = 0
        self.next_report = job.seconds + self.TICK

    def __enter__(self) -> "Meter":
        return self

    def __exit__(self, *exception: object) -> None:
        self.watcher.clear(self.job.seconds)

    def add(self, held: int, done: int) -> None:
        """Enters more bytes and more steps."""
        self.held += held
        self.done += done
        self.job.check(self.held)
        if (seconds := self.job.seconds) > self.next_report:
            self.next_report = seconds + self.TICK
            self.watcher.show(seconds, self.stage, self.done, self.total)
