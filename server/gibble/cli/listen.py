"""`gibble listen`: the game's referee, or its transcription of answers, on recordings."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from gibble.cli.model import model_option, require_model
from gibble.cli.options import encoding_option
from gibble.folders import cache_folder, data_folder
from gibble.text_files import read_dictionary
from gibble_speech.audio import read_audio
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Listener, Vocabulary

# A file's JSON fields, and the same in words.
Report = tuple[dict[str, object], str]


@click.command()
@click.option("--dictionary", type=click.Path(path_type=Path), help="The invented words, one a line.")
@encoding_option
@click.option("--guess", is_flag=True, help="Transcribe each recording as an answer in English.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each recording.")
@model_option
@click.argument("audio", nargs=-1, required=True)
def command(
    dictionary: Path | None,
    encoding: str | None,
    guess: bool,
    as_json: bool,
    model: Path | None,
    audio: tuple[str, ...],
) -> None:
    """Judge recordings (WAV, FLAC, Ogg or MP3) as the game would."""
    if guess == (dictionary is not None):
        raise click.UsageError(
            "Give either --dictionary FILE, to referee, or --guess, to transcribe answers."
        )
    report: Callable[[Listener, bytes], Report]
    if dictionary:
        report = partial(_referee, Vocabulary(read_dictionary(dictionary, encoding)))
    else:
        from gibble.decks.library import Library

        report = partial(_guess, Library(data_folder()).meanings())
    listener = Listener(require_model(model), cache_folder())
    failed = False
    for name in audio:
        try:
            sound = read_audio(Path(name))
        except SpeechError as error:
            click.echo(str(error), err=True)
            failed = True
            continue
        fields, text = report(listener, sound)
        click.echo(
            json.dumps({"file": name, **fields}) if as_json else f"{click.format_filename(name)}: {text}"
        )
    if failed:
        raise SystemExit(1)


def _referee(vocabulary: Vocabulary, listener: Listener, sound: bytes) -> Report:
    hearing = listener.hear(sound, vocabulary)
    marked = " ".join(f"[{item.text}]" if item.kind == "english" else item.text for item in hearing.heard)
    fields: dict[str, object] = {
        "verdict": hearing.verdict,
        "words": hearing.words,
        "english": hearing.english,
    }
    return fields, f"{hearing.verdict}: {marked}" if marked else hearing.verdict


def _guess(meanings: tuple[str, ...], listener: Listener, sound: bytes) -> Report:
    transcript = listener.transcribe(sound, meanings)
    others = f" (or: {', '.join(transcript.alternatives)})" if transcript.alternatives else ""
    fields: dict[str, object] = {"text": transcript.text, "alternatives": transcript.alternatives}
    return fields, (transcript.text or "(nothing)") + others
