"""The options and downloads that commands share: the speech models and the voice."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import click

from gibble.cli.ears import Search
from gibble.folders import cache_folder
from gibble.lines.catalogue import plain, render
from gibble_speech.downloads import Progress
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Models
from gibble_speech.speaking import piper

Started = TypeVar("Started")

model_option = click.option(
    "--model",
    type=click.Path(path_type=Path),
    envvar="GIBBLE_MODEL",
    show_envvar=True,
    help="A Vosk model's folder or zip. Without it, one is downloaded on first use.",
)

ear_option = click.option(
    "--ear",
    type=click.Path(path_type=Path),
    envvar="GIBBLE_EAR",
    show_envvar=True,
    help="The folder of the second ear's model, Moonshine base. Without it, that is downloaded on first use.",
)

voice_option = click.option(
    "--voice",
    type=click.Choice(["system", "piper"], case_sensitive=False),
    envvar="GIBBLE_VOICE",
    show_envvar=True,
    help="The system's voice, or Piper's natural one. By default Piper's on Linux, if it can keep up.",
)


def piper_by_default() -> bool:
    """Windows and macOS have good voices of their own."""
    within_reach = piper.has_voices(cache_folder()) or not os.environ.get("GIBBLE_OFFLINE")
    return sys.platform == "linux" and piper.is_installed() and within_reach


def with_models(model: Path | None, ear: Path | None, start: Callable[[Models], Started]) -> Started:
    """Starts a listener, downloading what it lacks. One ear will do, unless the other was named."""
    search, started = Search.at_hand(model, ear), list[Started]()

    def require_named() -> None:
        for name, chosen in (("vosk", model), ("ear", ear)):
            if chosen and name in search.failed:
                raise SpeechError(plain(render(search.cause(name))))

    require_named()
    with progress_bars() as progress:
        while search.wanted:
            search = search.with_next_download(progress)
    search = search.used_by(lambda models: started.append(start(models)))
    require_named()
    if shortfall := search.shortfall():
        if not started:
            raise SpeechError(plain(render(shortfall)))
        click.echo(plain(render(shortfall)), err=True)
    return started[0]


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar on standard error for each file downloaded, and no output if there is none."""
    from rich import console, progress

    bars = progress.Progress(
        "Downloading {task.description}",
        progress.BarColumn(),
        progress.DownloadColumn(),
        progress.TimeRemainingColumn(),
        console=console.Console(stderr=True),
        redirect_stdout=False,
    )
    tasks: dict[str, progress.TaskID] = {}

    def show(name: str, done: int, size: int | None) -> None:
        if name not in tasks:
            bars.start()
            tasks[name] = bars.add_task(name)
        bars.update(tasks[name], completed=done, total=size)

    try:
        yield show
    finally:
        if tasks:
            bars.stop()
