"""Fetching models into the cache, whole or not at all."""

import logging
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock

from gibble_speech.errors import SpeechError
from gibble_speech.renaming import rename

Progress = Callable[[str, int, int | None], None]
"""Told a file's name, the bytes that have come, and its size if known."""

CONNECT_SECONDS, READ_SECONDS = 4, 30
CHUNK_BYTES = 1 << 16


@contextmanager
def staging_for(destination: Path) -> Iterator[Path]:
    """An empty folder beside `destination` to build it in, held by one process at a time."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    staging = destination.with_name(f"{destination.name}.partial")
    with FileLock(destination.with_name(f"{destination.name}.lock")):
        shutil.rmtree(staging, ignore_errors=True)  # Left by a process that was killed.
        staging.mkdir()
        try:
            yield staging
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def put_in_place(folder: Path, destination: Path, staging: Path) -> None:
    if destination.exists():  # Emptied by a disk cleaner, say.
        rename(destination, staging / f"replaced-{destination.name}")
    rename(folder, destination)


def download(url: str, file: Path, progress: Progress | None = None, sha256: str | None = None) -> None:
    import pooch  # Slow to import, and needed on the first run only.
    import requests

    if os.environ.get("GIBBLE_OFFLINE"):
        raise SpeechError("GIBBLE_OFFLINE forbids downloads.")
    pooch.get_logger().setLevel(logging.WARNING)
    bar, site = progress and _Bar(file.name, progress), urlsplit(url).hostname
    fetch = pooch.HTTPDownloader(bar, CHUNK_BYTES, timeout=(CONNECT_SECONDS, READ_SECONDS))
    try:
        pooch.retrieve(url, sha256, file.name, file.parent, downloader=fetch)
    except requests.RequestException as error:
        if error.response is not None:
            raise SpeechError(f"{site} answered with error {error.response.status_code}.") from error
        raise SpeechError(f"{site} could not be reached or broke off.") from error
    except ValueError as error:
        raise SpeechError(f"{site} sent a {file.name} with the wrong checksum.") from error


@dataclass
class _Bar:
    """`Progress`, in the shape that Pooch asks for."""

    name: str
    progress: Progress
    total: int = 0
    done: int = 0

    def update(self, count: int) -> None:
        self.done += count
        self.progress(self.name, min(self.done, self.total or self.done), self.total or None)

    def reset(self) -> None: ...

    def close(self) -> None: ...
