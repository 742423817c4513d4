"""What the table teaches the listener, talked through on text."""

from gibble.voice.lessons import SENTENCES_A_LESSON
from gibble_speech.listening import Listener
from gibble_speech.listening.judging.learning import KEPT_A_WORD
from tests.voice.talking import GIBBERERS, OPEN_GIBBERERS, at  # noqa: F401

# ruff: noqa: F811


def hearings(table, monkeypatch):
    """Collects the vocabulary that the referee is given for each utterance."""
    given, call = [], table.listener.call

    def noting(method, *arguments):
        given.extend([arguments[1]] * (method is Listener.hear))
        return call(method, *arguments)

    monkeypatch.setattr(table.listener, "call", noting)
    return given


def test_legal_talk_reaches_the_referee_a_few_sentences_at_a_time(at, monkeypatch):
    table = at(GIBBERERS, "enlighten")
    given, words = hearings(table, monkeypatch), [term.word.spelling for term in table.match.dictionary[-7:]]
    for text in words:
        table.say(f"*{text} *{text}")
    learnt = [{one.spelling for one in vocabulary.sayings} for vocabulary in given]
    assert learnt == [set()] * SENTENCES_A_LESSON + [set(words[:SENTENCES_A_LESSON])] * 2


def test_talk_over_the_host_teaches_nothing(at):
    table = at(GIBBERERS, "enlighten")
    for term in table.match.dictionary[-7:]:
        table.say("Gibble, where are we")
        table.say(f"*{term.word.spelling}", over="removed")
    assert not table.microphones.conversation.lessons.in_force


def test_a_greeting_teaches_its_words_at_once_and_the_room_keeps_them(at):
    table = at(OPEN_GIBBERERS, "ritual")
    table.say(table.i_know)
    assert {f"*{text}" for text in table.room.sayings} == {table.word("I"), table.word("know")}


def test_each_try_at_coining_a_word_teaches_it_but_another_word_does_not(at):
    table = at(OPEN_GIBBERERS, "ask_coin")
    for text in ("*fushoo", "no", "*mizoku", "no", "*misogu"):
        table.say(text)
    assert table.room.sayings["misogu"] == ("M IY Z OW K UW", "M IY S OW G UW")


def test_overheard_talk_never_pushes_out_what_is_kept(at):
    table = at(GIBBERERS, "enlighten")
    kept = {table.word("no")[1:]: ("N OW",) * KEPT_A_WORD}
    table.room.keep_sayings(kept)
    for _ in range(SENTENCES_A_LESSON):
        table.say(f"{table.word('no')} {table.word('yes')}")
    assert table.room.sayings.items() > kept.items()
