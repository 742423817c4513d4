"""Composes utterances from the recordings of people in ../shared/speech, which are parted for fitting."""

import csv
import json
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

from gibble.text_files import read_dictionary
from gibble_speech.listening import Vocabulary

SHARED = Path(__file__).parents[4] / "shared" / "speech"
COMPOSERS = {"fluent": "compose_fluent.py", "clips": "compose.py"}


def compose(name, out, seed, each=None, part=None):
    """`part` is "fit" or "aside", or None for all of the recordings."""
    with tempfile.TemporaryDirectory() as folder:
        clips = SHARED / name
        if part:
            clips = Path(folder)
            {"fluent": _part_fluent, "clips": _part_clips}[name](clips, aside=part == "aside")
        options = ["--clips", clips, "--seed", str(seed), *(["--each", str(each)] if each else [])]
        subprocess.run([sys.executable, SHARED / COMPOSERS[name], out, *options], check=True)


def cases(out):
    """Each language's vocabulary, and its utterances with their `kind`, `place`, `said` and `path`."""
    for folder in sorted(Path(out).iterdir()):
        truths = map(json.loads, (folder / "truth.jsonl").read_text().splitlines())
        vocabulary = Vocabulary(read_dictionary(folder / "dictionary.txt"))
        yield vocabulary, [truth | {"path": folder / truth["file"]} for truth in truths]


def rows(table):
    with table.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def _part_fluent(folder, aside):
    """Aside are the languages that are not for commercial use, and a third of the English speakers."""
    source = SHARED / "fluent"
    for name in ("noises", "rooms"):
        (folder / name).symlink_to(source / name)
    for truth in source.glob("*/*/truth.tsv"):
        kept = rows(truth)
        if truth.parent.parent.name == "english":
            kept = [row for row in kept if _is_aside(row["speaker"]) == aside]
        elif truth.parent.name.endswith("-nc") != aside:
            continue
        target = folder / truth.parent.relative_to(source)
        target.mkdir(parents=True)
        for file in truth.parent.iterdir():
            if file != truth:
                (target / file.name).symlink_to(file)
        lines = ["file\tsaid", *(f"{row['file']}\t{row['said']}" for row in kept)]
        (target / truth.name).write_text("\n".join(lines))


def _part_clips(folder, aside):
    """A third of the clips are aside. There are too few speakers to part."""
    for clip in (SHARED / "clips").rglob("*.flac"):
        name = clip.relative_to(SHARED / "clips")
        if _is_aside(name.as_posix()) == aside:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).symlink_to(clip)


def _is_aside(name):
    return zlib.crc32(name.encode()) % 3 == 0
