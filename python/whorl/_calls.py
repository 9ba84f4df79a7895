"""Runs the library's work so that Ctrl-C stops it and `fork` is safe.

Python handles a signal only between its own instructions, so the work runs on a helper thread
while the caller waits in Python. Warnings and progress come back to the caller's thread, and the
work waits for them, so an exception from one stops it before its file is written. Only the helpers
ever start the library's own threads, which is what lets all of them end before a fork.
"""

from __future__ import annotations

import atexit
import logging
import os
import sys
import threading
import time
import warnings
from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar

from . import _c
from ._answers import diagnostic_of
from .errors import Diagnostic, Error, ShaderWarning, refusal

T = TypeVar("T")

# As long as the command waits for a job to stop. Generating code cannot be cut short, so after
# this the helper is left to finish alone.
GRACE_SECONDS = 0.5
# A signal that lands on another thread does not wake the caller, so it looks this often.
POLL_SECONDS = 0.1
# How soon work that waits for the caller learns that no reply will come.
REPLY_POLL_SECONDS = 0.01

log = logging.getLogger("whorl")


class Monitor:
    """What the library reports to, and watches for a request to stop. Its calls take turns."""

    def __init__(self) -> None:
        self.cancel = _c.Handle(_c.whorl_cancel_free, _c.whorl_cancel_create())
        if not self.cancel:
            raise MemoryError
        self.turn = threading.Lock()
        self.call: Call[Any] | None = None

    def for_c(self) -> _c.WhorlMonitor:
        return _c.WhorlMonitor(_on_diagnostic, self, False, self.cancel, _on_progress)

    def run(self, work: Callable[[], T], timeout: float | None = None,
            on_progress: Callable[[int, int], object] | None = None) -> T:
        if timeout is not None and not timeout > 0:
            raise refusal(f"timeout cannot be {timeout!r}: expected a time over 0")
        return Call(self, work, on_progress).wait(timeout)


class Call(Generic[T]):
    result: T

    def __init__(self, monitor: Monitor, work: Callable[[], T],
                 on_progress: Callable[[int, int], object] | None) -> None:
        self.monitor, self.work, self.on_progress = monitor, work, on_progress
        # What the caller's thread is to do, and then None when the work has ended.
        self.messages: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self.errors: list[BaseException] = []
        self.taken = self.cancelled = self.ended = False
        self.waits_for_caller = True

    def perform(self) -> None:
        """On a helper's thread."""
        self.taken = True
        monitor = self.monitor
        with monitor.turn:
            with _helpers.switching:
                monitor.call = self
                _c.whorl_cancel_set(monitor.cancel, False)
            try:
                if not self.cancelled:
                    self.result = self.work()
            except BaseException as error:
                self.errors.append(error)
            monitor.call = None
        del self.work

    def ask(self, message: Callable[[], object]) -> None:
        """On the library's thread. Returns once the caller has run it, or has stopped the call."""
        pending = threading.Lock()
        pending.acquire()
        self.messages.put(message)
        self.messages.put(pending.release)
        while self.waits_for_caller and not pending.acquire(timeout=REPLY_POLL_SECONDS):
            pass

    def wait(self, timeout: float | None) -> T:
        try:
            _helpers.start(self)
            if not self.attend(time.monotonic() + (timeout or float("inf"))):
                self.stop(GRACE_SECONDS)
                if not self.ran_its_course():
                    raise refusal(f"timed out at the limit of {timeout:g} s", "limit")
        except BaseException:
            self.stop(0 if self.cancelled else GRACE_SECONDS)
            raise
        if self.errors:
            raise self.errors.pop().with_traceback(None)
        return self.result

    def attend(self, deadline: float) -> bool:
        """Runs the messages. Returns whether the work ended by the deadline."""
        while (left := deadline - time.monotonic()) > 0:
            try:
                message = self.messages.get(timeout=min(left, POLL_SECONDS))
            except Empty:
                continue
            if message is None:
                return True
            message()
        return False

    def ran_its_course(self) -> bool:
        """Whether it came to its own end, which the request to stop was too late to change."""
        return self.ended and (hasattr(self, "result") or any(
            not isinstance(error, Error) or error.code != "cancelled" for error in self.errors))

    def stop(self, patience: float) -> None:
        with _helpers.switching:
            self.cancelled = True
            if self.monitor.call is self:
                _c.whorl_cancel_set(self.monitor.cancel, True)
        self.waits_for_caller = False
        if not self.taken:
            # The exception may have come before the call was even in the queue.
            _helpers.unfinished.discard(self)
        deadline = time.monotonic() + patience
        while self.taken and not self.ended and time.monotonic() < deadline:
            time.sleep(0.001)


class Helpers:
    """As many threads as there have been calls at once."""

    def __init__(self) -> None:
        self.calls: SimpleQueue[Call[Any] | None] = SimpleQueue()
        self.threads: list[threading.Thread] = []
        self.unfinished: set[Call[Any]] = set()
        self.starting = threading.RLock()
        # Without it, a request to stop could reach the renderer's next call.
        self.switching = threading.RLock()

    def started(self) -> list[threading.Thread]:
        """Ctrl-C can come between making a thread and starting it."""
        return [thread for thread in self.threads if thread.ident is not None]

    def start(self, call: Call[Any]) -> None:
        with self.starting:
            if len(self.unfinished) >= len(self.started()):
                thread = threading.Thread(target=self.serve, name="whorl", daemon=True)
                self.threads.append(thread)
                thread.start()
            self.unfinished.add(call)
            self.calls.put(call)

    def serve(self) -> None:
        while (call := self.calls.get()) is not None:
            call.perform()
            self.unfinished.discard(call)
            call.ended = True
            messages = call.messages
            # The result is the caller's alone by the time that it wakes.
            del call
            messages.put(None)
        _c.whorl_release_threads()

    def before_fork(self) -> None:
        """Waits for the calls under way, ends every thread, and holds up new calls."""
        self.starting.acquire()
        # A callback may be what forks, and could then never reply.
        for call in list(self.unfinished):
            call.waits_for_caller = False
        threads = self.started()
        for _ in threads:
            self.calls.put(None)
        self.threads = []
        for thread in threads:
            thread.join()
            # The libraries' own clean-up for a thread, which takes locks, comes after Python's.
            while os.path.exists(f"/proc/self/task/{thread.native_id}"):
                time.sleep(0)

    def before_exit(self) -> None:
        """The library's destructors must not run under a call. After Ctrl-C, Python runs none."""
        interrupted = isinstance(getattr(sys, "last_value", None), KeyboardInterrupt)
        for call in list(self.unfinished):
            call.stop(0 if interrupted else float("inf"))


def _report(diagnostic: Diagnostic) -> None:
    if diagnostic.severity == "note":
        log.info("%s", diagnostic)
        return
    level, frame = 1, sys._getframe()
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(ShaderWarning(diagnostic), stacklevel=level)


def _hear_diagnostic(pointer: Any, monitor: Monitor) -> None:
    if monitor.call is not None:
        diagnostic = diagnostic_of(pointer)
        # Only a warning can be turned into an exception.
        if diagnostic.severity == "note":
            monitor.call.messages.put(partial(_report, diagnostic))
        else:
            monitor.call.ask(partial(_report, diagnostic))


def _hear_progress(done: int, steps: int, monitor: Monitor) -> None:
    if monitor.call is not None and monitor.call.on_progress is not None:
        monitor.call.ask(partial(monitor.call.on_progress, done, steps))


def _start_afresh() -> None:
    global _helpers
    _helpers = Helpers()


_on_diagnostic = _c.OnDiagnostic(_hear_diagnostic)
_on_progress = _c.OnProgress(_hear_progress)
_helpers = Helpers()
os.register_at_fork(before=lambda: _helpers.before_fork(),
                    after_in_parent=lambda: _helpers.starting.release(),
                    after_in_child=_start_afresh)
atexit.register(lambda: _helpers.before_exit())
