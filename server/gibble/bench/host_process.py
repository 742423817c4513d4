"""A real host in a process of its own, on loopback."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self
from urllib.parse import unquote_plus

from gibble.bench.host_page import Page

STOP_SECONDS = 20


def serve_command(data: Path, port: int = 0) -> list[str]:
    options = ["--host", "127.0.0.1", "--port", str(port), "--https-port", "0", "--data", str(data)]
    return [sys.executable, "-m", "gibble", "serve", "--no-browser", *options]


class HostProcess:
    """Starts `command` and waits for the line that gives its URL."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        self._errors = tempfile.TemporaryFile("a+", encoding="utf-8")  # noqa: SIM115
        self.process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
            errors="replace",
            env=environment,
        )
        assert self.process.stdout
        found = re.search(r"(http://127\.0\.0\.1:(\d+))(?:/\?key=(\S+))?", self.process.stdout.readline())
        if not found:
            self.process.wait()
            raise OSError(f"The host did not start: {self.errors}")
        self.url, self.port, self.key = found[1], int(found[2]), unquote_plus(found[3] or "")

    def page(self) -> Page:
        """With the key, and so with no limits."""
        return Page(self.port, key=self.key)

    @property
    def errors(self) -> str:
        self._errors.seek(0)
        return self._errors.read()

    def family(self) -> list[int]:
        """Its process id and its children's. This and what follows need Linux."""
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [self.process.pid, *(int(pid) for path in lists for pid in _read(path).split())]

    def processor_seconds(self) -> float:
        """Used so far, with its speech engines."""
        fields = [_read(Path(f"/proc/{pid}/stat")).rpartition(")")[2].split() for pid in self.family()]
        return sum(int(ticks) for stat in fields for ticks in stat[11:13]) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, *, with_engines: bool = False) -> float:
        """Resident."""
        return resident_megabytes(*(self.family() if with_engines else [self.process.pid]))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self.process, self._errors:
            self.process.terminate()
            try:
                self.process.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self.process.kill()


def resident_megabytes(*pids: int) -> float:
    pages = sum(int(size) for pid in pids for size in _read(Path(f"/proc/{pid}/statm")).split()[1:2])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def _read(path: Path) -> str:
    try:
        return path.read_text()
    except (FileNotFoundError, ProcessLookupError):  # The thread or process has just ended.
        return ""
