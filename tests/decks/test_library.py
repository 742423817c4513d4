import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gibble.decks.deck import Deck, DeckError
from gibble.decks.library import Library
from gibble.decks.shortfall import shortfall
from gibble.games.cards import Card, Entry
from gibble.games.registry import GAMES

FROZEN = Path(__file__).parents[1] / "saves" / "deck-v1.json"
SOCKS = b"A wet sock\nA dry sock"


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)


def own(library):
    return [deck for deck in library.decks() if not deck.builtin]


def test_a_running_host_notices_what_another_process_adds_replaces_and_removes(library, tmp_path):
    assert own(library) == []
    other = Library(tmp_path)
    other.add("Socks.txt", SOCKS)
    assert [deck.name for deck in library.decks("flibble")] == ["standard", "children", "Socks"]
    other.add("socks.txt", b"A hot sock\nA dry sock", replace=True)
    assert library.deck("flibble", "SOCKS").definitions == ("A hot sock", "A dry sock")
    other.remove("flibble", "socks")
    with pytest.raises(DeckError, match='no Flibble deck called "socks"'):
        library.deck("flibble", "socks")


def test_meanings_are_those_of_the_drawings_the_starters_and_the_one_deck_named(library):
    starters = library.meanings()
    library.add("ours.csv", b"generation,meanings,icons\n1,yurt / big tent,daily")
    library.add("theirs.csv", b"generation,meanings,icons\n1,zeugma,concept")
    assert {"know", "loaf", "kitten"} <= set(starters)
    assert library.meanings() == library.meanings("children") == library.meanings("no such deck") == starters
    assert list(library.meanings("Ours")) == sorted({*starters, "yurt", "big tent"})
    library.add("ours.csv", b"generation,meanings,icons\n1,coracle,daily", replace=True)
    assert set(library.meanings("ours")) == {*starters, "coracle"}


def test_the_same_deck_may_be_added_twice_but_a_different_one_never_replaces_it(library):
    first = library.add("socks.txt", SOCKS)
    assert library.add("socks.csv", b"definition\n" + SOCKS) == first
    with pytest.raises(DeckError, match='already called "socks"'):
        library.add("SOCKS.txt", b"A shoe")
    assert own(library) == [first]


def test_of_two_decks_racing_for_a_name_one_is_refused(tmp_path):
    with ThreadPoolExecutor() as pool:
        adds = [pool.submit(Library(tmp_path).add, "a.txt", f"Idea {n}".encode()) for n in range(2)]
    assert [add.result() for add in adds if not add.exception()] == own(Library(tmp_path))


def test_a_starter_deck_can_be_neither_replaced_nor_removed(library):
    with pytest.raises(DeckError, match="comes with gibble"):
        library.add("Standard.txt", SOCKS, replace=True)
    with pytest.raises(DeckError, match="comes with gibble"):
        library.remove("flibble", "standard")


@pytest.mark.parametrize(
    ("filename", "name"),
    [
        ("../../up.txt", "up"),
        ("C:\\Users\\Ada\\Our deck (2).TXT", "Our deck 2"),
        ("CON.txt", "CON"),
        ("<b>猫.txt", "b 猫"),
        ("???.txt", "my deck"),
        ("a" * 300 + ".txt", "a" * 40),
    ],
)
def test_any_file_name_gives_a_safe_deck_name(library, tmp_path, filename, name):
    assert library.add(filename, SOCKS).name == name
    [path] = tmp_path.rglob("*.json")
    assert path.parent == tmp_path / "decks"
    assert path.name.isascii()


def test_a_bad_last_row_imports_nothing(library):
    with pytest.raises(DeckError, match="Row 3"):
        library.add("ours.csv", b"definition,by\nA wet sock,Ada\n,Ben")
    assert own(library) == []


def test_a_full_disk_keeps_the_old_deck_and_leaves_no_draft(library, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    first = library.add("socks.txt", SOCKS)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(DeckError, match="could not be saved: no space left"):
        library.add("socks.txt", b"A shoe", replace=True)
    assert own(library) == [first]
    assert list(tmp_path.rglob("*.part")) == []


@pytest.mark.parametrize(
    ("content", "problem"),
    [(b'{"version": 1, "na', "is damaged"), (b"\xff", "is damaged"), (b'{"version": 2}', "newer gibble")],
)
def test_an_unreadable_deck_is_reported_kept_and_breaks_no_other(library, tmp_path, content, problem):
    library.add("socks.txt", SOCKS)
    [path] = tmp_path.rglob("*.json")
    shoes = library.add("shoes.txt", b"A shoe")
    path.write_bytes(content)
    assert own(library) == [shoes]
    [sentence] = library.problems()
    assert path.name in sentence
    assert problem in sentence
    with pytest.raises(DeckError, match="in the way"):
        library.add("socks.txt", SOCKS)
    assert path.read_bytes() == content


def test_a_deck_stored_by_version_1_still_opens(library, tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks" / FROZEN.name).write_bytes(FROZEN.read_bytes())
    cards = (
        Card(1, (Entry(("campfire", "bonfire"), ("daily",), "🔥"), Entry(("apology",), ("concept",)))),
        Card(4, (Entry(("café",), ("daily", "wonder")),)),
    )
    assert own(library) == [Deck("Camp", "gibberers", cards=cards)]


@pytest.mark.parametrize(("count", "said"), [(5, "too small to play"), (9, "more than 4 players")])
def test_a_small_flibble_deck_says_how_many_it_seats(count, said):
    assert said in shortfall(Deck("a", "flibble", tuple(map(str, range(count)))), GAMES)
    assert shortfall(Deck("a", "flibble", tuple(map(str, range(16)))), GAMES) is None


@pytest.mark.parametrize(
    ("generations", "said"),
    [
        ("112234", "the short game needs more cards (1 in Generation 5)"),
        ("111122233345", "the full one needs more cards (2 in Generation 2, 1 in Generation 4)"),
    ],
)
def test_a_small_gibberers_deck_says_which_cards_it_lacks(generations, said):
    cards = tuple(Card(int(generation), ()) for generation in generations)
    assert said in shortfall(Deck("a", "gibberers", cards=cards), GAMES)
