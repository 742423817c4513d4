"""How alike texts are in meaning, for the rules: the sentence model, in a process of its own.

The listener runs that model too, but may be seconds into another room's speech.
"""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from pathlib import Path

import numpy as np

from gibble_speech import sentences
from gibble_speech.errors import SpeechError
from gibble_speech.sentences import Vectors
from gibble_speech.worker import Worker

# The model is given this long, which covers its start. After that the rules do without it.
PATIENCE_SECONDS = 5
JOB_SECONDS = 30
# About 1.5 KB each.
REMEMBERED = 5000

# Set on a thread that serves every room, and so may not wait for any.
IN_A_HURRY = ContextVar("in_a_hurry", default=False)


class StillThinkingError(Exception):
    """Raised in place of waiting, to whoever is in a hurry. The same question will soon have an answer."""


class _Model:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def vectors(self, texts: Sequence[str]) -> Vectors:
        return sentences.vectors(self._folder, texts)


class Meanings:
    """Its process starts at the first question. Safe to share between threads."""

    def __init__(self, folder: Path | None = None) -> None:
        self._worker: Worker[_Model] | None = None
        self._beside = ThreadPoolExecutor(1, thread_name_prefix="meanings")
        self._lock = threading.Lock()
        # For each text, the job that has its vector, and when that job is given up on.
        self._jobs: dict[str, tuple[Future[dict[str, Vectors]], float]] = {}
        if folder:
            self.use(folder)

    def use(self, folder: Path) -> None:
        self._worker = self._worker or Worker(_Model, folder, timeout=JOB_SECONDS, name="The sentence model")

    def closeness(self, text: str, others: Sequence[str]) -> list[float] | None:
        if not self._worker:
            return None
        rows = []
        for one, (job, deadline) in zip(
            (text, *others), self._ask(self._worker, (text, *others)), strict=True
        ):
            patience = max(0, deadline - time.monotonic())
            if patience and IN_A_HURRY.get() and not job.done():
                raise StillThinkingError
            try:
                rows.append(job.result(patience)[one])
            except (TimeoutError, SpeechError):
                return None
        return [float(np.clip(row @ rows[0], 0, 1)) for row in rows[1:]]

    def _ask(
        self, worker: Worker[_Model], texts: Sequence[str]
    ) -> list[tuple[Future[dict[str, Vectors]], float]]:
        def work(new: list[str]) -> dict[str, Vectors]:
            # One at a time: the model scales its numbers by batch, so company would change a verdict.
            return {one: worker.call(_Model.vectors, [one])[0] for one in new}

        with self._lock:
            now = time.monotonic()
            if len(self._jobs) > REMEMBERED + len(texts):
                self._jobs = {one: self._jobs[one] for one in texts if one in self._jobs}
            if new := [one for one in dict.fromkeys(texts) if self._is_wanted(one, now)]:
                self._jobs |= dict.fromkeys(new, (self._beside.submit(work, new), now + PATIENCE_SECONDS))
            return [self._jobs[one] for one in texts]

    def _is_wanted(self, text: str, now: float) -> bool:
        """A job that failed is tried again, but not at once."""
        job, deadline = self._jobs.get(text, (None, 0))
        return job is None or (now > deadline + JOB_SECONDS and job.done() and job.exception() is not None)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
