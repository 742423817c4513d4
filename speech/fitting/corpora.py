"""Recordings of people with their phones, and of noise. docs/licences.md credits them."""

import csv
import gzip
import pickle
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import av
import numpy as np

from fitting import synthetic
from fitting.folders import RECORDINGS, WORK, debian
from fitting.phones import Phones, words_of
from gibble_speech.audio import RATE, Samples, read_audio, to_pcm, to_samples
from gibble_speech.errors import SpeechError

LONGEST_SECONDS = 7
# Outside these, the text is not what was said.
FEWEST_PHONES_A_SECOND, MOST_PHONES_A_SECOND = 2.0, 20.0
# The accuracy figures are measured over these, so no fit may hear them.
SCORING_NOISES = (
    "guitarchords1",
    "hiphop",
    "techno",
    "waterrunning",
    "laugh-female",
    "laugh-male1",
    "partynoise",
)
SPOKEN_NOISES = ("Vocals", "symbols", "people", "seasonal")

Source = Iterator[tuple[bytes, tuple[Phones, ...]]]


@dataclass(frozen=True)
class Clip:
    audio: bytes
    words: tuple[Phones, ...]

    @property
    def seconds(self) -> float:
        return len(self.audio) / 2 / RATE


def _audio(path: Path) -> bytes:
    if path.suffix != ".g722":
        return read_audio(path)
    with av.open(str(path), format="g722") as file:
        return b"".join(frame.to_ndarray().tobytes() for frame in file.decode(audio=0))


def trimmed(sound: Samples) -> Samples:
    power = (sound[: len(sound) // 160 * 160].reshape(-1, 160) ** 2).mean(axis=1)
    loud = np.flatnonzero(power >= power.max() * 1e-3)
    return sound[max(0, loud[0] - 4) * 160 : (loud[-1] + 5) * 160]


def _read(pairs: Iterator[tuple[Path, str]], language: str) -> Source:
    for path, text in pairs:
        if path.is_file() and path.stat().st_size > 1000 and (words := words_of(text, language)):
            try:
                yield _audio(path), words
            except SpeechError:
                continue


def _listed(name: str) -> Source:
    with (RECORDINGS / "training" / name / "truth.tsv").open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return _read(((RECORDINGS / "training" / name / row["file"], row["said"]) for row in rows), "en")


def _asterisk(code: str, language: str) -> Source:
    script = gzip.decompress(next(debian(f"asterisk-core-sounds-{code}").rglob("*.txt.gz")).read_bytes())
    folder = next((debian(f"asterisk-core-sounds-{code}-g722") / "asterisk/sounds").iterdir())
    rows = re.findall(r"^([\w/-]+): *(.+)$", script.decode(errors="replace"), re.MULTILINE)
    return _read(((folder / f"{name}.g722", text) for name, text in rows), language)


def _stamps(code: str) -> Source:
    def pairs() -> Iterator[tuple[Path, str]]:
        for note in sorted(debian("tuxpaint-stamps-default").rglob("*.txt")):
            found = re.search(rf"^{code}\.utf8=(.+)$", note.read_text(errors="replace"), re.MULTILINE)
            if found and "symbols" not in note.parts:
                yield note.with_name(f"{note.stem}_desc_{code}.ogg"), found[1]

    return _read(pairs(), code)


def _fillets() -> Source:
    def pairs() -> Iterator[tuple[Path, str]]:
        sounds = debian("fillets-ng-data-cs") / "games/fillets-ng/sound"
        for script in sorted(debian("fillets-ng-data").rglob("*dialogs_cs.lua")):
            for name, text in re.findall(r'dialogId\("([^"]+)".*\s+dialogStr\("(.+)"\)', script.read_text()):
                yield sounds / script.parent.name / "cs" / f"{name}.ogg", text

    return _read(pairs(), "cs")


CORPORA: dict[str, Callable[[], Source]] = {
    "speechocean": partial(_listed, "speechocean"),
    "picovoice": partial(_listed, "picovoice"),
    "asterisk-en": partial(_asterisk, "en", "en"),
    "asterisk-es": partial(_asterisk, "es", "es-419"),
    "asterisk-it": partial(_asterisk, "it", "it"),
    "asterisk-ru": partial(_asterisk, "ru", "ru"),
    "fillets-cs": _fillets,
    **{f"stamps-{code}": partial(_stamps, code) for code in ("es", "el", "ca", "bg", "ro")},
    "piper": synthetic.by_piper,
    "espeak": synthetic.by_espeak,
}


@cache
def clips(name: str) -> list[Clip]:
    kept = WORK / f"clips-{name}.pickle"
    if not kept.is_file():
        found = (Clip(to_pcm(trimmed(to_samples(audio))), words) for audio, words in CORPORA[name]())
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps([clip for clip in found if _is_plausible(clip)]))
    return list(pickle.loads(kept.read_bytes()))


def _is_plausible(clip: Clip) -> bool:
    pace = sum(map(len, clip.words)) / clip.seconds
    return clip.seconds <= LONGEST_SECONDS and FEWEST_PHONES_A_SECOND < pace < MOST_PHONES_A_SECOND


@cache
def noises() -> dict[str, list[Samples]]:
    """Of two kinds: "music", and "events" such as animals, tools and coughs."""
    kept = WORK / "noises.pickle"
    if not kept.is_file():
        scratch = [file for file in debian("scratch").glob("scratch/Media/Sounds/*/*") if file.is_file()]
        stamps = [
            file for file in debian("tuxpaint-stamps-default").rglob("*.ogg") if "_desc" not in file.name
        ]
        music = [file for file in scratch if file.parent.name in ("Music Loops", "Instruments")]
        events = [file for file in scratch + stamps if file not in music]
        music += debian("fillets-ng-data").glob("games/fillets-ng/music/*.ogg")
        music += debian("asterisk-moh-opsound-g722").rglob("*.g722")
        kept.write_bytes(pickle.dumps({"music": list(_sounds(music)), "events": list(_sounds(events))}))
    return {kind: list(map(to_samples, sounds)) for kind, sounds in pickle.loads(kept.read_bytes()).items()}


def _sounds(files: list[Path]) -> Iterator[bytes]:
    for file in sorted(files):
        if file.stem.lower() not in SCORING_NOISES and not set(file.parts) & set(SPOKEN_NOISES):
            try:
                audio = _audio(file)
            except SpeechError:
                continue
            if len(audio) > RATE // 5:
                yield to_pcm(trimmed(to_samples(audio)))
