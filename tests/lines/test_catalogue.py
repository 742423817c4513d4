import ast
from pathlib import Path
from string import Formatter

import pytest

import gibble
from gibble.games.moves import Word, line, verbatim
from gibble.games.registry import GAMES
from gibble.lines.catalogue import plain, render, section, spec_of

SOURCE = Path(gibble.__file__).parent
# These are lists for the listener and the pages, which are not rendered here.
SECTIONS = sorted(
    {*GAMES, *(path.stem for path in (SOURCE / "lines" / "en").glob("*.toml"))}
    - {"page", "deck_page", "phrases"}
)
CUES = {
    "",
    "heard",
    "miss",
    "slip",
    "join",
    "start",
    "word",
    "guess",
    "reveal",
    "right",
    "wrong",
    "token",
    "cube",
    "win",
}
MIZOKU = Word("mizoku", "M IY0 Z OW1 K UW0")


def blanks(key):
    found = spec_of(key)
    wordings = (found.text, found.one, found.none, found.first, found.tip, *found.again)
    return {blank for one in wordings for _, blank, _, _ in Formatter().parse(one or "") if blank}


def lines_in_the_source():
    """Each line(...) or Refusal(...) whose key is written out: the key, and its keyword arguments."""
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(func=ast.Name(id="line" | "Refusal"), args=[ast.Constant(value=str(key))]):
                    yield key, {keyword.arg for keyword in node.keywords}


def test_every_line_that_the_code_names_exists_and_has_its_blanks_filled():
    named = list(lines_in_the_source())
    assert len(named) > 200
    assert [key for key, given in named if not blanks(key) <= given] == []
    assert [key for key, given in named if "secret" in given and blanks(f"{key}_public")] == []


@pytest.mark.parametrize("name", SECTIONS)
def test_every_entry_has_a_known_voice_and_cue(name):
    entries = {key: spec_of(f"{name}.{key}") for key in section(name)}
    assert [key for key, found in entries.items() if found.voice not in ("host", "mentor", "flat")] == []
    assert [key for key, found in entries.items() if found.cue not in CUES] == []


def test_an_invented_word_keeps_its_sounds_and_the_english_around_it_is_joined():
    assert render(line("gibberers.coined", word=MIZOKU, meaning="water")) == (MIZOKU, " means water.")


def test_a_players_text_is_never_read_as_a_blank():
    assert (
        plain(render(line("party.addressed", name="{prompt}", prompt=verbatim("{0} {")))) == "{prompt}: {0} {"
    )


@pytest.mark.parametrize(
    ("names", "said"),
    [
        ((), "Nobody takes a cube."),
        (("Ada",), "Ada takes a cube."),
        (("Ada", "Ben"), "Ada and Ben each take a cube."),
        (("Ada", "Ben", "Cleo"), "Ada, Ben and Cleo each take a cube."),
    ],
)
def test_lists_and_counts_read_as_english(names, said):
    assert (
        plain(render(line("flibble.cubes", names=line("common.list", items=names), count=len(names)))) == said
    )
