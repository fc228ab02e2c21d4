"""An sv_job, made safe: one call at a time, none after it is freed, and each one interruptible."""

import os
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future, wait
from itertools import count, takewhile
from typing import Literal, TypeVar

from ._errors import Diagnostic, Error, Status
from ._library import decoded, library

Result = TypeVar("Result")
SEVERITIES: tuple[Literal["error", "warning", "note"], ...] = ("error", "warning", "note")


def free(pointer: int, owner: int) -> None:
    # A forked process has none of the job's threads, and would wait for them for ever.
    if os.getpid() == owner:
        library.sv_job_free(pointer)


class Handle:
    def __init__(self, pointer: int | None) -> None:
        if not pointer:
            raise Error("out of memory", Status.DEVICE)
        self._pointer = pointer
        self._owner = os.getpid()
        self._free = weakref.finalize(self, free, pointer, self._owner)
        self._free.atexit = False  # a daemon thread may still be rendering
        self._turn = threading.RLock()  # held through a call
        self._life = threading.RLock()  # held to cancel or to free, so that the two never overlap
        self._was_interrupted = False
        self.unsaid: list[Diagnostic] = []  # warnings, which the caller's thread is to issue

    def close(self) -> None:
        with self._turn, self._life:
            self._free()

    def cancel(self) -> None:
        with self._life:
            if self._free.alive:
                library.sv_job_cancel(self._pointer)

    def copy(self) -> "Handle":
        return self.run(lambda: Handle(library.sv_job_copy(self._pointer)))

    def fact(self, name: str) -> str:
        """Empty if it is not known yet."""
        return self.run(lambda: decoded(library.sv_job_get(self._pointer, name.encode())))

    def call(self, function: Callable[..., int], *arguments: object) -> None:
        """Calls one of the library's functions that return a status."""
        self.run(lambda: self._judge(Status(function(self._pointer, *arguments))))

    def run(self, work: Callable[[], Result]) -> Result:
        """Does the work while no other thread can use the job."""
        if os.getpid() != self._owner:
            raise Error("a job cannot be used after a fork; make it in the child process")
        with self._turn:
            if not self._free.alive:
                raise Error("the job is closed")
            if self._was_interrupted:
                # The cancellation may have come too late for its call, so this one uses it up.
                self._was_interrupted = False
                library.sv_job_cancel(self._pointer)
                library.sv_job_survey(self._pointer)
            return work()

    def run_long(self, work: Callable[[], Result]) -> Result:
        """As run(). Python handles signals on the main thread only, so that one just waits."""
        if threading.current_thread() is not threading.main_thread():
            return self.run(work)
        future: Future[Result] = Future()

        def work_aside() -> None:
            with self._turn:
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(self.run(work))
                    except BaseException as failure:
                        future.set_exception(failure)

        try:
            threading.Thread(target=work_aside, daemon=True).start()
            return future.result()
        finally:
            if not future.cancel() and not future.done():
                self._interrupt(future)

    def _interrupt(self, future: "Future[Result]") -> None:
        self.cancel()
        try:
            wait([future])
        finally:
            self._was_interrupted = True

    def _judge(self, status: Status) -> None:
        listed = takewhile(bool, (library.sv_job_diagnostic(self._pointer, i) for i in count()))
        found = [
            Diagnostic(
                SEVERITIES[each.severity],
                decoded(each.file) or None,
                each.line,
                each.column,
                decoded(each.message),
            )
            for each in (pointer.contents for pointer in listed)
        ]
        self.unsaid += [each for each in found if each.severity == "warning"]
        if status != Status.OK:
            raise Error(decoded(library.sv_job_error(self._pointer)), status, found)
