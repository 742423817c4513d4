"""Starting a host's voice and listener."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

import click
from rich.console import Console

from gibble.cli.model import progress_bars, require_model
from gibble.folders import cache_folder
from gibble.voice.speech import Speech
from gibble_speech.errors import SpeechError
from gibble_speech.speaking import Speaker


def start_speech(
    speech: Speech,
    model: Path | None,
    ear: Path | None,
    voice: Literal["system", "piper"],
    on_change: Callable[[], None],
) -> None:
    """The games run without either half."""
    speaker = Speaker(voice, cache_folder())
    try:
        with progress_bars() as progress:
            speaker.start(progress)
        speech.speaker = speaker
    except SpeechError as error:
        speaker.close()
        click.echo(f"There is no voice, so lines are captioned only. {error}", err=True)
    try:
        found = require_model(model)
        with Console(stderr=True).status("Getting ready to listen. The first time is the slowest."):
            speech.start_listening(found)
    except SpeechError as error:
        speech.listening_help = str(error)
        click.echo(f"Listening is off. {error}", err=True)
