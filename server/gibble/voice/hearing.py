"""From an utterance's audio to its readings: the only step that knows the listener."""

from dataclasses import dataclass, replace

from gibble.games.moves import Offer
from gibble.games.party.views import PartyView
from gibble.lines.catalogue import section
from gibble.voice import menus
from gibble.voice.intents import INVENTED, Readings, opening_length
from gibble.voice.phonics import for_speech
from gibble.voice.scene import Scene
from gibble.voice.speech import ListenerProcess
from gibble.voice.understanding.wording import is_woken
from gibble_speech.audio import RATE
from gibble_speech.listening import Listener, Saying, Vocabulary

WORD_FROM_LETTERS, WORD_ASKED_FOR, WORD_UNASKED = 8.0, 5.0, 1.0
# With the quiet around it. Anything shorter is a word or two.
SHORTEST_SENTENCE_SECONDS = 1.2


@dataclass(frozen=True)
class Expected:
    """All of a scene that changes how audio is heard."""

    # The table's language, when it is spoken now, and the words that may open an answer in English.
    language: Vocabulary | None = None
    opener: tuple[str, ...] = ()
    asking: bool = False
    # Whether an invented word or a name is asked for, and the letters that it must be spelt from.
    invented: bool = False
    letters: str = ""
    # The meanings of the room's decks, if one of them may be asked for.
    favoured: tuple[str, ...] = ()
    dictation: bool = False
    # The table's language, when it is not spoken now.
    dictionary: Vocabulary | None = None

    @property
    def within(self) -> float:
        """How unlikely an unknown word may be, and still be worth the time to make out."""
        return WORD_FROM_LETTERS if self.letters else WORD_ASKED_FOR if self.invented else WORD_UNASKED


def language(view: PartyView, sayings: tuple[Saying, ...] = ()) -> Vocabulary:
    words = tuple(for_speech(term.word) for term in view.telling.terms())
    names = filter(None, map(menus.as_said, view.telling.names()))
    spellings = {word.spelling for word in words}
    own = tuple(saying for saying in sayings if saying.spelling in spellings)
    return Vocabulary(words, (section("phrases")["wake"], *dict.fromkeys(names)), own)


def expected(scene: Scene, meanings: tuple[str, ...], sayings: tuple[Saying, ...] = ()) -> Expected:
    opener = next((take.offer.voice.words for take in scene.takes if take.offer.voice.words), ())
    naming = scene.question and scene.question.offer.voice.person
    spoken = scene.talk or opener or scene.call
    return Expected(
        language(scene.view, sayings) if spoken else None,
        tuple(word.spelling for word in opener) if scene.talk else (),
        bool(scene.asked) and not (scene.talk and scene.lingers) and not (scene.call and not scene.question),
        any(
            take.offer.takes in INVENTED or any(map(menus.sounded_names, take.offer.choices))
            for take in scene.asked
        )
        or any(take.offer.about and menus.words_in(take.offer.label) for take in scene.takes),
        "" if naming else next((take.offer.letters for take in scene.asked if take.offer.letters), ""),
        meanings
        if any(_takes_a_meaning(take.offer) for take in scene.asked) or (opener and scene.talk)
        else (),
        bool(scene.question and scene.question.value is None and scene.question.offer.voice.remark),
        language(scene.view, sayings) if scene.view.telling.terms() and not spoken else None,
    )


def _takes_a_meaning(offer: Offer) -> bool:
    many = offer.takes == "choice" and not menus.numbered(offer)
    return (many or offer.takes == "english") and not offer.voice.remark


def hear(audio: bytes, wanted: Expected, listener: ListenerProcess) -> Readings:
    if wanted.language is None:
        readings = _in_english(audio, wanted, listener)
        if wanted.dictation:
            return replace(readings, dictated=listener.call(Listener.write_down, audio))
        if wanted.dictionary and readings.holds_an_unknown_word and is_woken(readings.english[0].heard):
            return replace(readings, in_language=listener.call(Listener.hear, audio, wanted.dictionary))
        return readings
    refereed = listener.call(Listener.hear, audio, wanted.language)
    # Talk in the new language, which is most of what is said, needs no second decoding.
    woken = section("phrases")["wake"] in refereed.words
    opens = opening_length(refereed, wanted.opener)
    # One word after "I know" may be an answer that only sounds like one of the table's.
    may_answer = opens and len(refereed.heard) == opens + 1
    if refereed.verdict in ("legal", "silence") and not (wanted.asking or woken or may_answer):
        return Readings((), refereed)
    if opens:
        audio = audio[2 * int(refereed.heard[opens - 1].end * RATE) :]
    answering = bool(opens or wanted.asking)
    wanted = replace(wanted, letters="", favoured=wanted.favoured if answering else ())
    return replace(_in_english(audio, wanted, listener), refereed=refereed)


def _in_english(audio: bytes, wanted: Expected, listener: ListenerProcess) -> Readings:
    talk = listener.call(Listener.talk, audio, wanted.within, wanted.letters, wanted.favoured)
    brief = len(audio) < 2 * RATE * SHORTEST_SENTENCE_SECONDS
    return Readings(talk.readings, written=talk.written, sureness=talk.sureness, brief=brief)


def prepare(wanted: Expected, listener: ListenerProcess) -> None:
    """Builds the graphs that the next utterance may need, while the host is still talking."""
    listener.call(Listener.prepare, wanted.language, wanted.favoured, wanted.letters)
