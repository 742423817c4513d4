"""Records, old languages, cards that have been seen, and players' own decks."""

import csv
import io
from dataclasses import replace

import pytest

from gibble.decks.deck import MAX_BYTES
from gibble.games.registry import GAMES
from gibble.games.resources import Resources
from gibble.host.storage.records import as_csv, make_record
from gibble.voice.phonics import RealPhonics
from tests.games.builders import cards_in_play
from tests.host.venue import refusal, tokens
from tests.saves.samples import history, position

NAMES = ["Ada", "Ben", "Cleo", "Diego"]


def finish(venue, game):
    played = history(game)
    party = venue.resume(played[played.index(position(game, "over")) - 1])
    party.play_until(lambda view: view["phase"] == "over")
    return party


def read_sheet(content):
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    assert rows[2] == []
    return dict(zip(*rows[:2], strict=True)), [dict(zip(rows[3], row, strict=True)) for row in rows[4:]]


def upload(venue, name, content):
    return venue.http("POST", "/api/decks", files={"file": (name, content)})


@pytest.mark.parametrize("game", GAMES)
def test_a_finished_game_leaves_a_record_that_outlives_its_room_and_the_host(venue, game):
    view = finish(venue, game).tv.view
    venue.http("DELETE", "/api/rooms/BCDF")
    venue.restart()

    (listed,) = venue.http("GET", "/api/records").json()
    assert (listed["id"], listed["game"], listed["players"]) == (view["record"], game, NAMES)
    assert venue.http("GET", f"/api/records/{listed['id']}", guest=True).json()["board"] == view["board"]


def test_a_civilizations_sheet_has_its_facts_and_its_whole_dictionary(venue):
    view = finish(venue, "gibberers").tv.view
    board = view["board"]

    reply = venue.http("GET", f"/api/records/{view['record']}.csv")

    facts, terms = read_sheet(reply.content)
    assert "attachment" in reply.headers["Content-Disposition"]
    assert (facts["name"], facts["players"]) == (board["civilization"], " / ".join(NAMES))
    assert (int(facts["score"]), int(facts["level"])) == (board["score"], board["level"])
    assert [term["word"] for term in terms] == [term["word"]["spelling"] for term in board["dictionary"]]
    assert sum(term["great word"] == "yes" for term in terms) == len(board["great_words"])


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", " =1+1", "\t=1+1", "\uff1d1+1", '=1,"x"\n=2'])
def test_a_players_formula_stays_text_in_a_sheet(text):
    record = make_record(
        "one", position("flibble", "over").party.match, Resources(RealPhonics(), None, GAMES)
    )
    coinages = tuple(replace(made, author=text, definition=text) for made in record.board.coinages)

    facts, rows = read_sheet(
        as_csv(replace(record, players=(text,), board=replace(record.board, coinages=coinages)), GAMES)
    )

    assert {facts["players"], rows[0]["author"], rows[-1]["definition"]} == {f"'{text}"}
    assert len(rows) == len(coinages) and set(facts["winners"].split(" / ")) <= set(NAMES)


def test_an_abandoned_game_leaves_no_record(venue):
    venue.party(3, "flibble").tv.take("abandon")

    assert venue.http("GET", "/api/records").json() == []
    assert venue.http("GET", "/api/records/none.csv").json() == {"error": "There is no such record."}


def known_words(view):
    return [(term["word"], term["meanings"]) for term in view["board"]["dictionary"] if term["meanings"]]


def test_a_new_game_on_another_evening_starts_from_every_word_of_a_kept_language(venue):
    first = finish(venue, "gibberers").tv
    old = first.view
    assert first.offer("set", "language")["current"] == old["phrasebook"]
    venue.restart()
    party = venue.party(2)

    party.tv.take("set", old["phrasebook"], about="language")
    party.tv.take("start", "gibberers")

    assert known_words(party.tv.view) == known_words(old) and len(known_words(old)) > 18


def test_a_deleted_record_is_gone_for_good_and_its_language_stays(venue):
    party = finish(venue, "gibberers")

    assert venue.http("DELETE", f"/api/records/{party.tv.view['record']}").ok

    party.catch_up()
    assert party.tv.view["record"] is None
    venue.restart()
    assert venue.http("GET", "/api/records").json() == []
    assert [book["id"] for book in venue.http("GET", "/api/phrasebooks").json()] == [
        party.tv.view["phrasebook"]
    ]


def test_no_definition_is_dealt_again_until_the_rest_have_been_across_evenings(venue):
    definitions = [f"The thing that is number {number}" for number in range(60)]
    upload(venue, "ours.txt", "\n".join(definitions))
    evenings = []
    for evening in range(11):
        if evening % 4 == 3:
            venue.restart()
        party = venue.party(3)
        party.tv.take("set", "ours", about="flibble_deck")
        party.tv.take("start", "flibble")
        party.catch_up()
        evenings.append({card for phone in party.phones for card in phone.view["board"]["hand"]["cards"]})
        party.tv.take("abandon")

    assert set().union(*evenings[:10]) == set(definitions)
    assert evenings[10] == evenings[0]


def test_no_knowledge_card_is_drawn_again_until_the_rest_of_its_generation_has_been(venue):
    cards = [
        card.name for card in venue.host.library.deck("gibberers", "standard").cards if card.generation == 1
    ]
    party, drawn = venue.party(2), []
    party.tv.take("set", "everyone", about="mentor")
    while len(drawn) < len(cards):
        party.tv.take("start", "gibberers")
        party.play_until(lambda view: view["phase"] == "prepare")
        drawn += cards_in_play(venue.saved(party.tv.room).match)
        if len(drawn) == 3:
            mentor = next(phone for phone in party.phones if phone.offer("redraw"))
            mentor.take("redraw")
            drawn += cards_in_play(venue.saved(party.tv.room).match) - {drawn[-1]}
            venue.restart()
            party = venue.rejoin(party.tv.room, tokens(party))
        party.tv.take("abandon")

    assert sorted(drawn) == sorted(cards)


def test_an_imported_deck_is_offered_at_once_warns_if_small_and_can_be_removed(venue):
    party = venue.party(3)

    added = upload(
        venue, "Our Deck.csv", "Definition;Note\r\nThe smell of a café;x\r\n".encode("cp1252")
    ).json()

    assert (added["name"], added["count"], added["builtin"]) == ("Our Deck", 1, False) and added["warning"]
    assert party.tv.take("set", "Our Deck", about="flibble_deck")["ok"]
    assert "deck" in refusal(party.tv.take("start", "flibble"))
    assert venue.http("DELETE", "/api/decks/flibble/Our%20Deck").ok
    assert "Our Deck" not in venue.http("GET", "/api/decks").text
    assert "no longer here" in refusal(party.tv.take("start", "flibble"))


@pytest.mark.parametrize("game", ["flibble", "gibberers"])
def test_a_template_imports_as_it_is(venue, game):
    template = venue.http("GET", f"/api/decks/template/{game}", guest=True).content

    assert upload(venue, "mine.csv", template).json()["game"] == game


def test_a_bad_upload_is_refused_with_its_cause(venue):
    before = venue.http("GET", "/api/decks").json()

    assert "5 MB" in upload(venue, "big.txt", b"x" * (MAX_BYTES + 1)).json()["error"]
    assert "5 MB" in upload(venue, "big.txt", b"x" * (2 * MAX_BYTES)).json()["error"]
    assert upload(venue, "empty.csv", b"").status_code == 400
    assert "Choose a file" in venue.http("POST", "/api/decks").json()["error"]
    assert "cannot be removed" in venue.http("DELETE", "/api/decks/flibble/standard").json()["error"]
    assert venue.http("GET", "/api/decks").json() == before


def test_a_damaged_deck_is_reported(venue):
    (venue.data / "decks").mkdir()
    (venue.data / "decks" / "torn.json").write_text("{")

    (problem,) = venue.http("GET", "/api/problems").json()

    assert "torn.json" in problem


def test_a_preview_keeps_nothing_and_its_wishes_are_those_of_the_import(venue):
    file = {"file": ("ours.csv", b"definition,by\nA wet sock,Ada\n,Ben")}

    shown = venue.http("POST", "/api/decks/preview", files=file).json()

    assert (shown["entries"], shown["columns"]) == ([{"text": "A wet sock"}], ["definition", "by"])
    assert [(row["place"], row["bad"]) for row in shown["left_out"]] == [
        ("Row 1", False),
        ("Row 3", True),
        ('The column "by"', False),
    ]
    assert venue.http("POST", "/api/decks", files=file).json() == {"error": "Row 3 has no definition."}
    assert venue.http("POST", "/api/decks/preview", files=file, data={"game": "chess"}).status_code == 400
    assert "ours" not in venue.http("GET", "/api/decks").text
    assert venue.http("POST", "/api/decks", files=file, data={"column": "by"}).json()["count"] == 2


def test_a_rooms_cards_outlive_a_restart_and_are_added_to_a_deck_unseen(venue):
    party = venue.party(1)
    path = f"/api/rooms/{party.tv.room}/deck"
    assert "has written a card" in venue.http("POST", path, json={"name": "Ours"}).json()["error"]
    party.phones[0].take("write_card", "The stair that Gran skips")
    upload(venue, "ours.txt", b"A wet sock")
    venue.restart()

    replies = [venue.http("POST", path, json={"name": "Ours"}) for _ in range(2)]

    assert venue.host.library.deck("flibble", "ours").definitions == (
        "A wet sock",
        "The stair that Gran skips",
    )
    assert "stair" not in replies[0].text + venue.http("GET", "/api/rooms").text
