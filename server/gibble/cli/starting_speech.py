"""Starts a host's voice and listener. The games run without either, and never wait for a model's download."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click
from rich.console import Console

from gibble.cli.ears import Search, add_sentence_model
from gibble.cli.model import piper_by_default, progress_bars
from gibble.folders import cache_folder
from gibble.games.moves import Line, line
from gibble.lines.catalogue import plain, render
from gibble.voice.speech import Speech, sentences_at_hand
from gibble_speech.errors import SpeechError
from gibble_speech.speaking import Engine, Speaker, piper

# Pages are told of a download's progress in steps of this many percent.
PROGRESS_STEP = 10


def start_speech(
    speech: Speech,
    model: Path | None,
    ear: Path | None,
    voice: Engine | None,
    on_change: Callable[[], None],
) -> None:
    """`on_change` is called whenever pages have something new to show about listening."""
    _start_voice(speech, voice or "system")
    upgrading = speech.speaker if voice is None and piper_by_default() else None
    if upgrading and piper.has_voices(cache_folder()):
        threading.Thread(target=upgrading.take_up_piper, name="voice", daemon=True).start()
        upgrading = None
    ears = _Ears(speech, Search.at_hand(model, ear), on_change)
    with Console(stderr=True).status("Getting ready to listen. The first time is the slowest."):
        ears.listen()
    if not ears.search.wanted:
        ears.report()

    def fetch() -> None:
        # The ears come first, since there is a voice in the meantime.
        ears.complete()
        if upgrading and not speech.closed:
            with progress_bars() as progress:
                upgrading.take_up_piper(progress)

    threading.Thread(target=fetch, name="models", daemon=True).start()


def _start_voice(speech: Speech, voice: Engine) -> None:
    speaker = Speaker(voice, cache_folder())
    try:
        with progress_bars() as progress:
            speaker.start(progress)
        speech.speaker = speaker
    except SpeechError as error:
        speaker.close()
        click.echo(f"There is no voice, so lines are captioned only. {error}", err=True)


class _Ears:
    def __init__(self, speech: Speech, search: Search, on_change: Callable[[], None]) -> None:
        self.search, self._speech, self._on_change = search, speech, on_change

    def listen(self) -> None:
        """With the models that are there so far."""
        self.search = self.search.used_by(self._speech.start_listening)

    def complete(self) -> None:
        """The sentence model comes last, since the host can listen without it."""
        if self.search.wanted:
            self.fetch()
        if self._speech.listener and not self._speech.closed:
            with progress_bars() as bars:
                failure = add_sentence_model(self._speech, bars)
            if failure and not self._speech.closed:
                click.echo(plain(render(failure)), err=True)
        elif not self._speech.closed:
            # The rules judge by meaning even where nothing listens.
            with suppress(SpeechError, OSError):
                if folder := sentences_at_hand():
                    self._speech.meanings.use(folder)

    def fetch(self) -> None:
        """One model at a time, so that the first is listening while the second comes."""
        while self.search.wanted and not self._speech.closed:
            before = self.search.models
            with progress_bars() as bars:

                def show(name: str, done: int, size: int | None) -> None:
                    bars(name, done, size)
                    percent = 100 * done // size // PROGRESS_STEP * PROGRESS_STEP if size else 0
                    self._show(line("listening.fetching", name=name, percent=percent))

                self.search = self.search.with_next_download(show)
            if self.search.models != before:
                self._show(line("listening.getting_ready"))
                self.listen()
                if self._speech.listener and self.search.models != before:
                    click.echo("gibble is listening now.", err=True)
        if not self._speech.closed:
            self.report()

    def report(self) -> None:
        self._show(self.search.shortfall())
        if self._speech.listening_help:
            opening = "" if self._speech.listener else "Listening is off. "
            click.echo(opening + self._speech.listening_help, err=True)

    def _show(self, news: Line | None) -> None:
        text = plain(render(news)) if news else ""
        if text != self._speech.listening_help:
            self._speech.listening_help = text
            self._on_change()
