"""`gibble listen`: the game's referee, or its hearing of answers or new words, on recordings."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from gibble.cli.lesson_files import read_lessons
from gibble.cli.model import ear_option, model_option, with_models
from gibble.cli.options import encoding_option
from gibble.folders import cache_folder, data_folder
from gibble.games.family import is_unmentionable
from gibble.games.moves import GAP
from gibble.text_files import read_dictionary
from gibble_speech.audio import read_audio
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Heard, Listener, Vocabulary
from gibble_speech.listening.judging import learning

# A file's JSON fields, and the same in words.
Report = tuple[dict[str, object], str]


@click.command()
@click.option("--dictionary", type=click.Path(path_type=Path), help="The invented words, one a line.")
@click.option(
    "--lessons",
    type=click.Path(path_type=Path),
    help="With --dictionary: a table of recordings to learn from first, with the columns file and said.",
)
@encoding_option
@click.option("--guess", is_flag=True, help="Transcribe each recording as an answer in English.")
@click.option("--deck", help="With --guess: a kept deck whose meanings are likely answers too.")
@click.option("--coin", is_flag=True, help="Hear each recording as one new word.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each recording.")
@model_option
@ear_option
@click.argument("audio", nargs=-1, required=True)
def command(
    dictionary: Path | None,
    lessons: Path | None,
    encoding: str | None,
    guess: bool,
    deck: str | None,
    coin: bool,
    as_json: bool,
    model: Path | None,
    ear: Path | None,
    audio: tuple[str, ...],
) -> None:
    """Judge recordings (WAV, FLAC, Ogg or MP3) as the game would."""
    if [dictionary is not None, guess, coin].count(True) != 1:
        raise click.UsageError(
            "Give either --dictionary FILE, to referee, or --guess, to transcribe answers, "
            "or --coin, to hear new words."
        )
    if (lessons and not dictionary) or (deck and not guess):
        raise click.UsageError("--lessons goes with --dictionary, and --deck with --guess.")
    vocabulary = Vocabulary(read_dictionary(dictionary, encoding) if dictionary else ())
    taught = read_lessons(lessons, vocabulary.words, encoding) if lessons else []
    meanings = _meanings(deck) if guess else ()
    listener = with_models(model, ear, lambda models: Listener(models, cache_folder()))
    sayings = [
        saying
        for file, said in taught
        for saying in learning.sayings_in(listener.hear(read_audio(file), vocabulary), said, vocabulary)
    ]
    vocabulary = replace(vocabulary, sayings=learning.latest(sayings))
    report = _coin if coin else partial(_guess, meanings) if guess else partial(_referee, vocabulary)
    _print(audio, partial(report, listener), as_json=as_json)


def _print(names: tuple[str, ...], report: Callable[[bytes], Report], *, as_json: bool) -> None:
    failed = False
    for name in names:
        try:
            sound = read_audio(Path(name))
        except SpeechError as error:
            click.echo(str(error), err=True)
            failed = True
            continue
        fields, text = report(sound)
        click.echo(
            json.dumps({"file": name, **fields}) if as_json else f"{click.format_filename(name)}: {text}"
        )
    if failed:
        raise SystemExit(1)


def _meanings(deck: str | None) -> tuple[str, ...]:
    from gibble.decks.library import Library

    library = Library(data_folder())
    if deck and deck.casefold() not in (one.name.casefold() for one in library.decks()):
        raise click.UsageError(f'There is no deck "{deck}". `gibble deck list` names them.')
    return library.meanings(deck or "")


def _referee(vocabulary: Vocabulary, listener: Listener, sound: bytes) -> Report:
    hearing = listener.hear(sound, vocabulary)
    hearing = replace(hearing, heard=tuple(map(_politely, hearing.heard)))
    marked = " ".join(f"[{one.text}]" if one.kind == "english" else one.text or GAP for one in hearing.heard)
    fields: dict[str, object] = {
        "verdict": hearing.verdict,
        "words": hearing.words,
        "english": hearing.english,
    }
    return fields, f"{hearing.verdict}: {marked}" if marked else hearing.verdict


def _politely(item: Heard) -> Heard:
    rude = item.kind == "english" and is_unmentionable(item.text)
    return replace(item, text="", kind="unknown") if rude else item


def _guess(meanings: tuple[str, ...], listener: Listener, sound: bytes) -> Report:
    heard = listener.transcribe(sound, meanings)
    text, *alternatives = [one for one in (heard.text, *heard.alternatives) if not is_unmentionable(one)] or [
        ""
    ]
    others = f" (or: {', '.join(alternatives)})" if alternatives else ""
    return {"text": text, "alternatives": alternatives}, (text or "(nothing)") + others


def _coin(listener: Listener, sound: bytes) -> Report:
    for word in listener.coin(sound):
        if not is_unmentionable(word.spelling):
            return {"spelling": word.spelling, "sounds": word.sounds}, f"{word.spelling} ({word.sounds})"
    return {"spelling": "", "sounds": ""}, "(nothing)"
