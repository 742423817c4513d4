import random
from dataclasses import replace

import pytest

from gibble.games.game import Setup
from gibble.games.gibberers.game import GIBBERERS
from gibble.games.gibberers.kept import without_known_ideas
from gibble.games.languages import Language, Phrase
from gibble.games.moves import TABLE
from tests.games.builders import ADA, PHONICS, play, players, refused, seen, step, text
from tests.games.gibberers.positions import DECK, enlightening, judged, supported, taught
from tests.games.party.rooms import Materials


def kept():
    state = play(play(supported(enlightening()), ADA, "say", "wolk"), ADA, "say", "wolk")
    return GIBBERERS.language(seen(judged(state, "right")).board)


def begun_from(language):
    return GIBBERERS.start(Setup(players(2), {}, False, Materials(), random.Random(0), language=language))


def knowing(*meanings):
    return tuple(Phrase(PHONICS.word("ba"), (meaning,), origin="lesson") for meaning in meanings)


def test_every_word_whose_meaning_was_told_is_kept_with_how_well_it_is_known():
    language = kept()
    known = {phrase.word.spelling: phrase.known for phrase in language.phrases}
    assert (language.name, len(known), "lopsu" in known) == ("Zorbia", 19, False)
    assert (known["mizoku"], known["wolk"], known["zaki"], known["plink"]) == (3, 2, 1, 0)
    assert GIBBERERS.language(seen(enlightening()).board) is None


def test_the_next_game_begins_with_it_and_tells_only_the_words_never_met():
    begun = begun_from(kept())
    assert "Zorbia lives on, with 19 words" in text(*begun.news)
    state = taught(play(play(begun.state, 1, "introduce"), 2, "introduce"))
    said = text(*step(state, ADA, "say", "mizoku wolk plink").news)
    assert said == "plink means small. mizoku wolk plink."


def test_its_score_is_marked_aloud_and_in_the_record():
    state = taught(play(play(begun_from(kept()).state, 1, "introduce"), 2, "introduce"))
    tallied = step(replace(state, round_number=7), TABLE, "give_up")
    assert "with a head start of one word" in text(*tallied.news)
    assert GIBBERERS.summary(seen(tallied.state).board).facts["head start"] == 1


@pytest.mark.parametrize("seed", range(20))
def test_no_idea_that_it_has_a_word_for_is_dealt_and_no_other_is_lost_or_doubled(seed):
    chance, era = random.Random(seed), [card for card in DECK if card.generation == 1]
    ideas = [entry for card in era for entry in card.entries]
    known = chance.sample(ideas, chance.randint(0, len(ideas)))
    language = Language("Ur", knowing(*(f"The {entry.meanings[-1].upper()}" for entry in known)))
    cards = without_known_ideas(era, language)
    dealt = [entry.name for card in cards for entry in card.entries]
    assert sorted(dealt) == sorted(entry.name for entry in ideas if entry not in known)
    assert all(len(card.entries) == 5 for card in cards[:-1])


def test_a_deck_that_it_has_outgrown_is_refused_with_the_reason():
    future = (entry.name for card in DECK if card.generation == 5 for entry in card.entries)
    language = kept()
    with refused("Zorbia already has words for almost all of this deck's Generation 5"):
        begun_from(replace(language, phrases=language.phrases + knowing(*future)))
