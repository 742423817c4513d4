"""Composes utterances from recordings of people, which are parted into those to fit on and those aside."""

import csv
import json
import subprocess
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from fitting.folders import RECORDINGS
from gibble.text_files import read_dictionary
from gibble_speech.listening import Vocabulary

COMPOSERS = {"fluent": "compose_fluent.py", "clips": "compose.py"}
# No fit hears these. The head has heard the Spanish speaker, so she is of no use on either side.
ASIDE = ("indonesian-nc", "indonesian-digits-nc", "pseudowords-levenik")
HEARD_BY_THE_HEAD = "spanish"

Case = dict[str, Any]
Part = Literal["fit", "aside"]


def compose(clips: Path, out: Path, seed: int, each: int | None = None, composer: str = "fluent") -> None:
    options = ["--clips", str(clips), "--seed", str(seed), *(["--each", str(each)] if each else [])]
    subprocess.run([sys.executable, RECORDINGS / COMPOSERS[composer], out, *options], check=True)


def cases(out: Path) -> Iterator[tuple[Vocabulary, list[Case]]]:
    """Each language's vocabulary, and its utterances with their `kind`, `place`, `said` and `path`."""
    for folder in sorted(out.iterdir()):
        truths = map(json.loads, (folder / "truth.jsonl").read_text().splitlines())
        vocabulary = Vocabulary(read_dictionary(folder / "dictionary.txt"))
        yield vocabulary, [truth | {"path": folder / truth["file"]} for truth in truths]


def rows(table: Path) -> list[dict[str, str]]:
    with table.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def write_rows(table: Path, kept: list[dict[str, str]]) -> None:
    lines = ["file\tspeaker\tsaid", *(f"{row['file']}\t{row['speaker']}\t{row['said']}" for row in kept)]
    table.write_text("\n".join(lines))


def fluent_part(folder: Path, part: Part) -> Path:
    """Lays out that part of the fluent recordings. A third of the English speakers are aside."""
    source = RECORDINGS / "fluent"
    folder.mkdir(parents=True)
    for name in ("noises", "rooms"):
        (folder / name).symlink_to(source / name)
    for truth in source.glob("*/*/truth.tsv"):
        kept, group = rows(truth), truth.parent.name
        if truth.parent.parent.name == "english":
            kept = [
                row for row in kept if (zlib.crc32(row["speaker"].encode()) % 3 == 0) == (part == "aside")
            ]
        elif (group in ASIDE) != (part == "aside") or group == HEARD_BY_THE_HEAD:
            continue
        target = folder / truth.parent.relative_to(source)
        target.mkdir(parents=True)
        for file in truth.parent.iterdir():
            if file != truth:
                (target / file.name).symlink_to(file)
        write_rows(target / truth.name, kept)
    return folder
