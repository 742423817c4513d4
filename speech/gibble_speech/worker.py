"""One object in a child process, so that a crash or hang in a speech engine costs one job and no more."""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, Concatenate, Generic, ParamSpec, TypeVar

from gibble_speech.errors import SpeechError

Resident = TypeVar("Resident")
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")

START_SECONDS = 60.0  # Loading a model from a cold disk takes far longer than any one job.
# Not multiprocessing: that would import the parent's main script again and leave a tracker process behind.
_CHILD_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; import gibble_speech.worker as w; w._serve()"


class Worker(Generic[Resident]):
    """Runs methods of `factory(*args)` in a child, one at a time. Everything that crosses must pickle.

    A child that crashes, or takes over `timeout` seconds, fails its job and is replaced by a new
    one, which remembers nothing: compare `pid` to notice.
    """

    def __init__(
        self,
        factory: Callable[..., Resident],
        *args: object,
        timeout: float,
        start_timeout: float = 0,
        name: str = "The speech engine",
    ) -> None:
        self._recipe = pickle.dumps((factory, args, {}))
        self._timeout, self._start_timeout = timeout, start_timeout
        self._name = name
        self._turn = threading.Lock()
        self._child: _Child | None = None
        self._closed = False

    @property
    def pid(self) -> int | None:
        child = self._child
        return child.process.pid if child and child.alive else None

    @property
    def busy(self) -> bool:
        return self._turn.locked()

    def start(self) -> None:
        """Builds the object now rather than at the first call, raising the factory's error."""
        with self._turn:
            self._ready_child()

    def call(
        self,
        method: Callable[Concatenate[Resident, Arguments], Result],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        job = pickle.dumps((method, args, kwargs))
        with self._turn:
            child = self._ready_child()
            try:
                result: Result = child.ask(job, self._timeout)
            except SpeechError:
                if not child.alive and not self._closed:
                    threading.Thread(target=self._restart, daemon=True).start()
                raise
            return result

    def rest(self) -> None:
        """Ends the child once its job is done, to free its memory. The next call starts another."""
        with self._turn:
            self._drop_child()

    def close(self, *, after_its_job: bool = False) -> None:
        """Ends the child for good."""
        self._closed = True
        if (child := self._child) and not after_its_job:
            child.process.kill()
        with self._turn:
            self._drop_child()

    def _restart(self) -> None:
        with suppress(SpeechError):  # The next call tries again, and reports it.
            self.start()

    def _drop_child(self) -> None:
        if self._child:
            self._child.end()
            self._child = None

    def _ready_child(self) -> "_Child":
        if self._closed:
            raise SpeechError("Speech has been shut down.")
        if self._child and self._child.alive:
            return self._child
        self._drop_child()
        child = self._child = _Child(self._name)
        try:
            child.ask(self._recipe, max(self._timeout, self._start_timeout, START_SECONDS))
        except SpeechError:
            self._drop_child()
            raise
        return child


class _Child:
    def __init__(self, name: str) -> None:
        self._name = name
        try:
            self.process = subprocess.Popen(
                [sys.executable, "-c", _CHILD_PROGRAM, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                # In a group of its own, on POSIX and on Windows, the terminal's Ctrl-C does not reach it.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise SpeechError(f"{name} could not be started: {error.strerror}.") from error
        # A background thread may never get to close its worker, so the child also ends with the program.
        weakref.finalize(self, _stop, self.process)
        assert self.process.stdin and self.process.stdout
        self._jobs, self._replies = self.process.stdin, self.process.stdout

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def ask(self, job: bytes, timeout: float) -> Any:
        overdue = threading.Event()

        def give_up() -> None:
            overdue.set()
            self.process.kill()

        watchdog = threading.Timer(timeout, give_up)
        watchdog.daemon = True
        watchdog.start()
        try:
            _send(self._jobs, job)
            reply = pickle.load(self._replies)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.end()
            cause = f"gave no answer in {timeout:g} seconds" if overdue.is_set() else "stopped unexpectedly"
            raise SpeechError(f"{self._name} {cause}.") from None
        except BaseException:
            self.end()  # Its late reply would be taken for the next job's.
            raise
        finally:
            watchdog.cancel()
        failure, result = pickle.loads(reply)
        if failure:
            raise failure
        return result

    def end(self) -> None:
        _stop(self.process)
        self._replies.close()
        with suppress(OSError):
            self._jobs.close()


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.wait()


def _send(pipe: IO[bytes], message: bytes) -> None:
    # Wrapped once more, so that a message which fails to unpickle still leaves the pipe in step.
    pickle.dump(message, pipe)
    pipe.flush()


def _serve() -> None:
    """The child's whole life: build the object from the first message, then answer the rest."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)  # Engines print.
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def watch_parent() -> None:
        # The pipe closes however the parent dies, and this thread sees it even while a job hangs.
        try:
            while True:
                jobs.put(pickle.load(incoming))
        finally:
            os._exit(0)

    threading.Thread(target=watch_parent, daemon=True).start()
    residents: list[object] = []
    while True:
        job = jobs.get()
        try:
            function, args, kwargs = pickle.loads(job)
            result = function(*residents, *args, **kwargs)
            if not residents:
                residents, result = [result], None
            reply = pickle.dumps((None, result))
        except Exception as error:
            reply = pickle.dumps((_as_speech_error(error), None))
        _send(replies, reply)


def _as_speech_error(error: Exception) -> SpeechError:
    if isinstance(error, SpeechError):
        return error
    cause = " ".join(str(error).split()).rstrip(".") or type(error).__name__
    failure = SpeechError(f"The speech engine failed: {cause}.")
    failure.add_note("".join(traceback.format_exception(error)))
    return failure
