"""The options and downloads that commands share: the speech model and the voice."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from gibble.folders import cache_folder
from gibble_speech.downloads import Progress
from gibble_speech.errors import SpeechError
from gibble_speech.model import NAME, download_model, find_model

HOW_TO_LISTEN = (
    f"to turn listening on, run gibble once while online, or name the folder or zip of {NAME} "
    "with --model or GIBBLE_MODEL"
)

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
    default="system",
    envvar="GIBBLE_VOICE",
    show_envvar=True,
    help="The system's voice, or Piper's natural one (needs the piper extra).",
)


def require_model(chosen: Path | None) -> Path:
    """The model's folder, downloaded if need be."""
    try:
        with progress_bars() as progress:
            return find_model(chosen, cache_folder()) or download_model(cache_folder(), progress)
    except SpeechError as error:
        raise SpeechError(f"{str(error).rstrip('.')}; {HOW_TO_LISTEN}.") from error
    except OSError as error:
        raise SpeechError(
            f"The speech model could not be read or kept ({error.strerror}: "
            f"{error.filename or cache_folder()}); {HOW_TO_LISTEN}."
        ) from error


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
