"""When the listener is wrong: appeals against slips, and doubtful captions."""

import pytest

from gibble.games.gibberers.talk import TALK_REMEMBERED, TURNS_MENDABLE
from gibble.games.moves import REFEREE, TABLE, BestReading
from tests.games.builders import ADA, BEN, CLEO, not_now, offered, play, refused, seen, step, text
from tests.games.gibberers.positions import answered, enlightening, judged, taught


def slipped(state, sentence="krondu umbaro"):
    return play(state, REFEREE, "slip", guess=BestReading(BEN, sentence))


def paid(tokens):
    return play(slipped(enlightening(referee="strict", tokens=tokens)), CLEO, "settle_slip", "yes")


def doubted(state, seat=BEN, sentence="krondu umbaro"):
    return play(state, seat, "say", sentence, spoken=True, guess=BestReading(seat, sentence))


def talk(state):
    return [(one.seat, " ".join(one.words), bool(one.doubt)) for one in seen(state).board.talk]


def mends(state, seat):
    return [offer for offer in seen(state, seat).offers if offer.kind == "mend"]


@pytest.mark.parametrize("seat", [TABLE, ADA, CLEO])
def test_anyone_may_appeal_and_the_sentence_then_stands_as_doubtful(seat):
    state = slipped(enlightening())
    assert talk(state) == []
    appealed = step(state, seat, "appeal")
    assert (appealed.state.now.slips, talk(appealed.state)) == (0, [(BEN, "krondu umbaro", True)])
    assert "take it back" in text(*appealed.news)
    assert mends(appealed.state, BEN)
    with not_now():
        play(appealed.state, seat, "appeal")


def test_only_the_last_slip_is_taken_back():
    state = play(slipped(slipped(enlightening()), "jiffa"), TABLE, "appeal")
    assert (state.now.slips, talk(state)) == (1, [(BEN, "jiffa", True)])


def test_a_slip_keeps_no_english_and_may_leave_no_sentence():
    state = slipped(enlightening(), "krondu submarine ben")
    assert "submarine" not in repr(state)
    assert talk(play(state, TABLE, "appeal")) == [(BEN, "krondu Ben", True)]
    assert talk(play(slipped(enlightening(), "submarine"), TABLE, "appeal")) == []


def test_only_the_first_slip_of_a_game_tells_of_appeals():
    first = step(enlightening(), REFEREE, "slip")
    assert "that was our word" in text(*first.news)
    later = taught(play(judged(play(first.state, TABLE, "appeal"), "right"), REFEREE, "next"))
    assert text(*step(later, REFEREE, "slip").news) == "bulo!"


def test_an_appeal_is_no_question_and_lapses():
    state = slipped(enlightening())
    assert seen(state).prompt == seen(enlightening()).prompt
    (timer,) = seen(state, REFEREE).timers
    lapsed = play(state, REFEREE, timer.kind)
    assert (lapsed.phase, lapsed.now.slips, "appeal" in offered(lapsed)) == ("enlighten", 1, False)
    assert seen(slipped(state), REFEREE).timers[0].name != timer.name
    assert "appeal" not in offered(judged(state, "right"))


def test_to_deny_a_strict_slip_is_to_appeal():
    state = slipped(enlightening(referee="strict"))
    assert not seen(state, REFEREE).timers
    state = play(state, CLEO, "settle_slip", "no")
    assert (state.now.slips, state.tokens, talk(state)) == (0, 5, [(BEN, "krondu umbaro", True)])


def test_an_appeal_closes_a_question_that_an_answer_had_put_aside():
    state = play(slipped(enlightening(referee="strict")), BEN, "know")
    state = play(play(state, CLEO, "appeal"), BEN, "withdraw")
    assert "settle_slip" not in offered(state)


@pytest.mark.parametrize("tokens", [5, 1])
def test_an_appeal_gives_back_the_token_even_the_last(tokens):
    state = paid(tokens)
    assert (state.tokens, seen(state).board.entry) == (tokens - 1, None)
    state = play(state, BEN, "appeal")
    assert (state.tokens, state.now.slips) == (tokens, 0)
    assert judged(state, "right").now.success


@pytest.mark.parametrize("seat", [BEN, REFEREE], ids=["accepted", "timed out"])
def test_with_the_last_token_gone_the_round_ends_once_the_slip_stands(seat):
    state = paid(1)
    assert offered(state, BEN) == {"let_stand", "appeal", "say", "hunch"}
    assert offered(state, REFEREE) == {timer.kind for timer in seen(state, REFEREE).timers} == {"let_stand"}
    state = play(state, seat, "let_stand")
    assert (state.phase, state.now.success, state.lessons[0].slips) == ("apply", False, 1)


def test_a_round_that_would_have_had_one_more_answer_waits_for_the_appeal_too():
    assert play(judged(paid(2), "wrong", "fire"), BEN, "appeal").tokens == 1
    judging = play(answered(paid(2), "fire"), REFEREE, "let_stand")
    assert judging.phase == "enlighten"
    assert play(judging, ADA, "judge", "wrong").phase == "apply"


def test_a_doubtful_sentence_is_mended_in_its_place_by_its_speaker_alone():
    state = play(doubted(enlightening()), ADA, "say", "zaki")
    (offer,) = mends(state, BEN)
    assert (offer.current, mends(state, CLEO), mends(state, TABLE)) == ("krondu umbaro", [], [])
    with refused("not in your dictionary"):
        play(state, BEN, "mend", "krondu water", about=offer.about)
    state = play(state, BEN, "mend", "krondu plink", about=offer.about)
    assert (talk(state), mends(state, BEN)) == ([(BEN, "krondu plink", False), (ADA, "zaki", False)], [])


def test_anyone_may_mend_what_the_shared_microphone_heard_until_the_talk_has_moved_on():
    state = doubted(doubted(enlightening(), TABLE), TABLE, "jiffa")
    assert [offer.current for offer in mends(state, CLEO)] == ["jiffa", "krondu umbaro"]
    for _ in range(TURNS_MENDABLE - 1):
        state = play(state, ADA, "say", "zaki")
    assert [offer.current for offer in mends(state, CLEO)] == ["jiffa"]


def test_doubtful_talk_crowds_out_no_clue_and_stays_off_the_record():
    state = play(enlightening(), ADA, "say", "nerimba")
    for _ in range(TALK_REMEMBERED):
        state = doubted(state)
    assert judged(state, "right").lessons[0].sentences == (("nerimba",),)
