"""With no TV, a screen reader is told every result, once. The moves are a script's, and come in bursts."""

import re

import pytest

from tests.browser.no_tv import no_tv
from tests.browser.stage import NAMES
from tests.host.network.test_released_protocol import take, view_of
from tests.host.venue import words

# A shorter line may well be part of another.
TELLING_LENGTH = 15
RESULTS = {
    "flibble": (r"Scores: [^.]*Ada\D{1,12}\d", r"takes? a cube"),
    "gibberers": (r"means \w", r"tokens? left", r"[Bb]adges", r"[Ll]evel \d"),
}


@pytest.fixture
def room(party):
    with no_tv(party) as room:
        yield room


def offer_of(phone, kind):
    return next((offer for offer in view_of(phone)["offers"] if offer["kind"] == kind), None)


def second_round(view):
    return view["board"]["round"] == 2


def the_end(view):
    return view["record"]


def whole(game, *opening):
    return pytest.param(game, the_end, opening, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("game", "until", "opening"),
    [("flibble", second_round, ()), whole("flibble"), whole("gibberers"), whole("gibberers", "teach_us")],
)
def test_every_result_reaches_the_live_region_once(room, game, until, opening):
    room.play(game, until, *opening)

    announced, said = room.announced(room.news[-1]), " ".join(room.news)
    assert [line for line in room.news if line not in announced] == []
    telling = {
        line for line in room.news if len(line) >= TELLING_LENGTH and line not in " ".join(room.prompts)
    }
    assert len(telling) >= 5
    assert {line: announced.count(line) for line in telling} == {line: said.count(line) for line in telling}
    assert room.truths or game != "flibble"
    assert [truth for truth in room.truths if truth.casefold() not in announced.casefold()] == []
    for result in RESULTS[game]:
        assert re.search(result, announced)


def test_sentences_that_arrive_together_a_hint_and_a_sheet_are_told_and_no_secret_is(room):
    room.play("gibberers", lambda view: view["phase"] == "enlighten", "quick_start")
    terms = [term for term in room.look()["board"]["dictionary"] if term["meanings"]]
    offers = [offer_of(phone, "say") for phone in room.phones]

    for phone, offer, term in zip(room.phones, offers, terms, strict=False):
        phone.emit("move", {"offer": offer["id"], "value": term["word"]["spelling"]})

    sentences = [f"{name}: {term['meanings'][0]}" for name, term in zip(NAMES, terms[:3], strict=False)]
    assert [*map(room.announced(*sentences).count, sentences)] == [1, 1, 1]

    student = next(phone for phone in room.phones if offer_of(phone, "hint"))
    take(student, "hint", "ancestor")
    room.look()
    told = len(room.news)
    for phone in room.phones:
        if offer_of(phone, "agree"):
            take(phone, "agree", "")
    room.look()
    hint = room.news[told]
    room.announced(hint)
    room.page.get_by_role("button", name="Dictionary").click()

    announced = room.announced("Dictionary")
    assert "Ancestor" in announced and announced.count(hint) == 1
    secrets = [words(secret) for secret in room.look()["secrets"]]
    assert secrets and not any(secret in announced for secret in secrets)
