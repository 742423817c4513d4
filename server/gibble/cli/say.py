"""`gibble say`: speak a line, or keep it as a WAV file."""

import re
import shutil
import subprocess
import sys
import tempfile
import unicodedata
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from gibble.cli.model import piper_by_default, progress_bars, voice_option
from gibble.cli.options import encoding_option
from gibble.folders import cache_folder
from gibble.text_files import read_dictionary
from gibble_speech.sounds import Pronounced
from gibble_speech.speaking import VOICES, Engine, Speaker, with_gaps
from gibble_speech.speaking.speaker import FASTEST, SLOWEST

PLAYERS = (("afplay",), ("paplay",), ("pw-play",), ("aplay", "-q"), ("play", "-q"))


@click.command()
@click.option("--dictionary", type=click.Path(path_type=Path), help="Invented words, one on each line.")
@encoding_option
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write a WAV file and play nothing.")
@click.option("--as", "role", type=click.Choice(VOICES), default="host", help="Whose voice to use.")
@click.option("--rate", type=click.FloatRange(SLOWEST, FASTEST), default=1.0, help="Speed; 1 is usual.")
@voice_option
@click.argument("text", nargs=-1, required=True)
def command(
    dictionary: Path | None,
    encoding: str | None,
    output: Path | None,
    role: str,
    rate: float,
    voice: Engine | None,
    text: tuple[str, ...],
) -> None:
    """Speak TEXT, dictionary words by their sounds."""
    line = " ".join(text)
    if not line.strip():
        raise click.ClickException("There is nothing to say: the text is empty.")
    parts = split_at_words(line, read_dictionary(dictionary, encoding) if dictionary else ())
    engine = voice or ("piper" if piper_by_default() else "system")
    with closing(Speaker(engine, cache_folder())) as speaker:
        with progress_bars() as progress:
            speaker.start(progress)
        sound = speaker.say(with_gaps(parts, role), role, rate)
    if output is None:
        play(sound)
        return
    try:
        output.write_bytes(sound)
    except OSError as error:
        raise click.ClickException(f"{output} cannot be written: {error.strerror}.") from error


def split_at_words(text: str, dictionary: Sequence[Pronounced]) -> list[str | Pronounced]:
    """The text with each whole dictionary word, in any letter case, replaced by its sounds."""
    words = sorted(dictionary, key=lambda word: -len(word.spelling))
    if not words:
        return [text]
    text = " ".join(unicodedata.normalize("NFC", text).split())
    choices = "|".join(f"({re.escape(word.spelling)})" for word in words)
    parts: list[str | Pronounced] = []
    position = 0
    # An apostrophe inside a word joins it: "don" is not in "don't".
    for match in re.finditer(rf"(?<!\w)(?<!\w['\u2019])(?:{choices})(?!['\u2019]?\w)", text, re.IGNORECASE):
        parts += [text[position : match.start()], words[(match.lastindex or 1) - 1]]
        position = match.end()
    return [part for part in (*parts, text[position:]) if part]


def play(sound: bytes) -> None:
    if sys.platform == "win32":
        import winsound

        try:
            return winsound.PlaySound(sound, winsound.SND_MEMORY)
        except RuntimeError:
            pass
    with tempfile.TemporaryDirectory(prefix="gibble-") as folder:
        file = Path(folder, "line.wav")
        file.write_bytes(sound)
        for player in PLAYERS:
            if (
                shutil.which(player[0])
                and not subprocess.run([*player, file], capture_output=True).returncode
            ):
                return None
    raise click.ClickException("This computer has no way to play sound: save it with -o OUT.wav instead.")
