"""The utterances that the verdict is fitted on, by people and voices that the head has never heard."""

import random
import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import soundfile

from fitting import recordings
from fitting.corpora import clips
from fitting.folders import RECORDINGS, WORK
from fitting.recordings import Case
from fitting.synthetic import invented
from gibble_speech.audio import RATE, decode_audio, to_samples
from gibble_speech.coining import invent
from gibble_speech.listening import Vocabulary
from gibble_speech.sounds import Pronounced, spelling_of, stressed, word
from gibble_speech.speaking import Speaker
from gibble_speech.speaking.script import Part

# No published figure uses this seed.
SEED, EACH = 10, 14
SENTENCES, MOST_WORDS = 56, 70
SYNTHETIC = "espeak"

Said = list[tuple[bytes, str]]


def composed() -> Iterator[tuple[Vocabulary, list[Case]]]:
    """Each case also has its `language`."""
    folder = WORK / "verdict"
    if not (folder / "composed").is_dir():
        shutil.rmtree(folder, ignore_errors=True)
        source = recordings.fluent_part(folder / "clips", "fit")
        for name, said in {"romanian": _romanian(), "tokipona": _toki_pona(), SYNTHETIC: _spoken()}.items():
            _lay_out(source / "talk" / name, said)
        recordings.compose(source, folder / "composed", SEED, EACH)
    for vocabulary, cases in recordings.cases(folder / "composed"):
        yield vocabulary, [case | {"language": case["path"].parent.name} for case in cases]


def _lay_out(folder: Path, said: Said) -> None:
    folder.mkdir()
    for number, (audio, _) in enumerate(said):
        soundfile.write(folder / f"{number}.flac", to_samples(audio), RATE)
    rows = (f"{number}.flac\t{text}\n" for number, (_, text) in enumerate(said))
    (folder / "truth.tsv").write_text("file\tsaid\n" + "".join(rows))
    (folder / "dictionary.txt").write_text(
        "\n".join(sorted({one for _, text in said for one in text.split()}))
    )


def _romanian() -> Said:
    """The phrases whose words recur most, since a table's do."""
    phrases = [
        (clip.audio, [spelling_of(stressed(one)) for one in clip.words]) for clip in clips("stamps-ro")
    ]
    phrases = [one for one in phrases if len(one[1]) > 1]
    known: set[str] = set()
    said: Said = []
    while len(said) < SENTENCES and len(known) < MOST_WORDS:
        audio, words = phrases.pop(min(range(len(phrases)), key=lambda at: len(set(phrases[at][1]) - known)))
        known |= set(words)
        said.append((audio, " ".join(words)))
    return said


def _toki_pona() -> Said:
    chance = random.Random(SEED)
    known = chance.sample(sorted((RECORDINGS / "clips/languages/toki-pona").iterdir()), 40)
    sentences = (chance.sample(known, chance.randint(1, 3)) for _ in range(SENTENCES))
    return [
        (b"".join(decode_audio(file.read_bytes()) for file in files), " ".join(file.stem for file in files))
        for files in sentences
    ]


def _spoken() -> Said:
    """Sentences of a made-up table, half of whose words are the app's own kind."""
    chance, words = random.Random(SEED), list[Pronounced]()
    while len(words) < 40:
        words.append(invent(chance, words) if len(words) % 2 else word(invented(chance).spelling))
    with closing(Speaker()) as speaker:

        def say(parts: list[Part]) -> tuple[bytes, str]:
            voice = chance.choice(("host", "mentor", "guest1", "guest2", "guest3"))
            text = " ".join(one if isinstance(one, str) else one.spelling for one in parts)
            return decode_audio(speaker.say(parts, voice)), text

        return [say([*chance.sample(words, chance.randint(1, 4))]) for _ in range(SENTENCES)]
