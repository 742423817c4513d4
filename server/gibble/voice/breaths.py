"""People pause in mid-sentence for longer than the listener waits. This puts the pieces together again."""

from dataclasses import dataclass, replace

from gibble.games.party.state import FIRST_HOME
from gibble.voice.dialogue.state import SAME_BREATH_SECONDS, Dialogue, Manner
from gibble.voice.intents import INVENTED, UNFINISHED, Meant, Readings, Take, Unclear
from gibble.voice.scene import Scene
from gibble_speech.audio import RATE

# How long after its end an unfinished utterance waits for the rest.
PATIENCE_SECONDS, SPELLING_PATIENCE_SECONDS = 1.25, 1.8
SYLLABLE_SECONDS, FRAGMENT_SECONDS, SHORT_SECONDS, LONGEST_SECONDS = 0.5, 1.0, 1.4, 20.0
SHORTEST_SPELLING = 3
# More than this, of a crowd, could outlast the listener's time limit. A spelling is quick to decode.
LONGEST_AUDIO_BYTES, LONGEST_NOISY_BYTES = 2 * RATE * 8, 2 * RATE * 5
# A piece stands by itself, beside chatter, only if it is this likely.
STANDS_ALONE = 0.995
_GAP = bytes(2 * RATE // 20)


@dataclass(frozen=True)
class Said:
    audio: bytes
    # The devices that caught it, the clearest first.
    devices: tuple[str, ...]
    manner: Manner
    # What the host was saying meanwhile.
    playing: tuple[str, ...] = ()
    # The id of the offer whose value the first device's page is waiting for.
    dictating: str = ""
    pieces: int = 1
    home: int = FIRST_HOME
    # What was being said by a phone in that home, or in another home that a call may carry.
    overheard: tuple[str, ...] = ()

    @property
    def seconds(self) -> float:
        return self.manner.ended - self.manner.started


@dataclass(frozen=True)
class Breath:
    """An utterance, with the dialogue and the scene in which it began."""

    said: Said
    before: Dialogue
    scene: Scene
    meant: Meant
    readings: Readings
    moves: tuple[Take, ...] = ()
    # While it is unanswered: the time until which it waits for more.
    waits_until: float | None = None

    @property
    def is_clear(self) -> bool:
        return self.meant.intent not in (None, Unclear())

    @property
    def is_noise(self) -> bool:
        """A clatter, or what is left of the host's voice. It is no piece of what is said around it."""
        refereed = self.readings.refereed
        wordless = self.readings.wordless and (refereed is None or refereed.verdict == "silence")
        return wordless and self.meant.intent is None and not self.said.dictating

    @property
    def sentence(self) -> Take | None:
        """If it was surely talk in the table's language."""
        take = self.meant.intent
        return take if isinstance(take, Take) and take.offer.takes == "sentence" and take.value else None


def waiting(breath: Breath) -> Breath | None:
    """The same, set to wait, if more is likely to follow."""
    said, meant, intent = breath.said, breath.meant, breath.meant.intent
    spelt = intent.value if isinstance(intent, Take) and intent.spelt else None
    if spelt or (meant.spelling and intent):
        slow = said.pieces > 1 or len(spelt or "") < SHORTEST_SPELLING
        return replace(breath, waits_until=said.manner.ended + SPELLING_PATIENCE_SECONDS) if slow else None
    valueless = isinstance(intent, Take) and intent.value is None
    invented = isinstance(intent, Take) and intent.offer.takes in INVENTED
    doubtful = intent is not None and (not meant.plain or valueless)
    out_of_language = meant.english or meant.guess is not None
    unfinished = (
        intent in UNFINISHED
        or (intent is None and meant.opening in ("denying", "rethinking") and said.seconds < SHORT_SECONDS)
        # "Gibble, hang on" may ask for a pause, or lead in to anything else.
        or (meant.opening == "rethinking" and meant.woken and isinstance(intent, Take) and not intent.value)
        or (meant.lead_in and (intent is not None or out_of_language))
        or (doubtful and said.seconds < FRAGMENT_SECONDS)
        or ((invented or out_of_language) and said.seconds < SYLLABLE_SECONDS)
    )
    return replace(breath, waits_until=said.manner.ended + PATIENCE_SECONDS) if unfinished else None


def joined(last: Breath, piece: Breath) -> Said | None:
    """Both as one utterance, if the second may well go on from the first."""
    first, said = last.said, piece.said
    until = last.waits_until or first.manner.ended + SAME_BREATH_SECONDS
    follows = said.manner.started < until and said.manner.ended - first.manner.started < LONGEST_SECONDS
    if not follows or said.devices[0] not in first.devices or said.manner.maybe_own_voice:
        return None
    # A move stands, unless the game is about to read it back. Long chatter is not worth decoding twice.
    if not all(move.offer.voice.checked for move in last.moves):
        return None
    if not (last.meant.intent or min(first.seconds, said.seconds) < SHORT_SECONDS):
        return None
    # What follows the host's line is a reply to that, and no more of the chatter during it.
    if first.manner.over and not (last.meant.intent or said.manner.over):
        return None
    over, noisy = first.manner.over or said.manner.over, first.manner.noisy or said.manner.noisy
    spelling = last.meant.spelling and last.meant.intent and not noisy
    too_long = len(first.audio + said.audio) > (LONGEST_NOISY_BYTES if noisy else LONGEST_AUDIO_BYTES)
    # A letter by itself can pass for a noise.
    if not spelling and (too_long or piece.is_noise):
        return None
    manner = replace(first.manner, ended=said.manner.ended, over=over, noisy=noisy)
    audio, overheard = first.audio + _GAP + said.audio, first.overheard + said.overheard
    return replace(first, audio=audio, manner=manner, pieces=first.pieces + 1, overheard=overheard)


def adds_nothing(last: Breath, whole: Breath) -> bool:
    """Whether the rest only put a few more words to what has been answered, and settled no doubt."""
    settles = not last.moves and whole.meant.sure and not last.meant.sure
    return not last.waits_until and whole.meant.intent == last.meant.intent and not settles


def repeats_a_caption(last: Breath, whole: Breath) -> bool:
    """Whether it is one sentence whose first piece already stands in the talk, as doubtful."""
    captioned = last.meant.guess is not None and not last.meant.english and not last.waits_until
    return captioned and whole.sentence is not None


def is_scrap(piece: Breath) -> bool:
    """Cut off from a sentence of chatter, a word or two may pass for a reply or a name."""
    meant = piece.meant
    doubtful = meant.chance < STANDS_ALONE and piece.said.seconds < FRAGMENT_SECONDS
    return piece.is_clear and doubtful and not meant.woken


def _follows_at_once(last: Breath, said: Said) -> bool:
    return said.manner.started - last.said.manner.ended < SAME_BREATH_SECONDS


def goes_on_from_a_slip(last: Breath, said: Said) -> bool:
    """A sentence of English is one slip, however many pauses it has."""
    return last.meant.english and _follows_at_once(last, said)


def opens_an_answer(last: Breath, said: Said) -> bool:
    """The answer may follow "I know" sooner than the host can ask for it."""
    soon = _follows_at_once(last, said)
    return soon and bool(last.scene.talk) and any(move.offer.voice.words for move in last.moves)
