"""Making out a value that no list holds: a name, an invented word, or some English."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from gibble.games.flibble.letters import SHORTEST_WORD
from gibble.games.moves import Offer
from gibble.lines.catalogue import section
from gibble.voice.grammar import Take
from gibble.voice.menus import words_in
from gibble.voice.speech import Ear
from gibble_speech.audio import RATE
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Heard, Listener
from gibble_speech.sounds import sound_distance

# Letters are spelt out more slowly than syllables are said, and one word is soon over.
SLOWEST_SYLLABLE_SECONDS = 0.33
LONGEST_WORD_SECONDS = 1.5
LONGEST_ANSWER_WORDS = 5
SPELLABLE = ("name", "word", "letters")
SAME_AS_SUGGESTED = 0.12


def expected(offer: Offer) -> list[str]:
    """The phrases to listen for while this offer's value may be dictated."""
    if offer.takes not in SPELLABLE:
        return []
    phrases = section("phrases")
    names = phrases["names"]["common"].split() if offer.kind == "join" else []
    return [*phrases["spelling"], *_letter_names(offer), *names]


def _letter_names(offer: Offer) -> dict[str, str]:
    letters = section("phrases")["letters"]
    return {name: letter for letter in offer.letters or letters for name in letters[letter]}


def sound_from(audio: bytes, seconds: float) -> bytes:
    return audio[int(seconds * RATE) * 2 :]


def transcripts(audio: bytes, ear: Ear, favoured: tuple[str, ...]) -> tuple[str, ...]:
    transcript = ear.call(Listener.transcribe, audio, favoured)
    return (transcript.text, *transcript.alternatives) if transcript.text else ()


def is_listed(offer: Offer, heard: Sequence[Heard]) -> bool:
    """Whether the value was spelt, or is a name that the catalogue holds."""
    return bool(_spelt(offer, heard) or _common_name(offer, heard))


def is_plausible(offer: Offer, heard: Sequence[Heard]) -> bool:
    """Whether speech that was not addressed to the host could be a reply, rather than chatter."""
    if offer.takes == "english":
        return offer.kind == "note" or len(heard) <= LONGEST_ANSWER_WORDS
    brief = heard[-1].end - heard[0].start <= LONGEST_WORD_SECONDS
    return is_listed(offer, heard) or (brief and offer.kind != "join")


def _common_name(offer: Offer, heard: Sequence[Heard]) -> str:
    text = " ".join(item.text for item in heard)
    return text if offer.kind == "join" and text in section("phrases")["names"]["common"].split() else ""


def make_out(
    take: Take,
    heard: Sequence[Heard],
    audio: bytes,
    ear: Ear,
    favoured: tuple[str, ...],
    rejected: Collection[str],
) -> Take | None:
    """The likeliest reading that the speaker has not already turned down."""
    readings = _readings(take, heard, audio, ear, favoured)
    first = next(readings, None)
    if first is None or first.value not in rejected:
        return first
    return next((reading for reading in readings if reading.value not in rejected), first)


def _readings(
    take: Take, heard: Sequence[Heard], audio: bytes, ear: Ear, favoured: tuple[str, ...]
) -> Iterator[Take]:
    offer = take.offer
    if offer.takes == "english":
        texts = transcripts(audio, ear, favoured)
        yield from (replace(take, value=text, alternatives=texts) for text in texts)
        return
    style = str.title if offer.takes == "name" else str.lower
    if spelling := _spelt(offer, heard):
        yield replace(take, value=style(spelling))
        return
    if name := _common_name(offer, heard):
        yield replace(take, value=style(name))
    if offer.takes == "letters":
        yield from (replace(take, value=text) for text in ear.call(Listener.spellings, audio, offer.letters))
        return
    try:
        said = ear.call(Listener.learn, audio)
    except SpeechError:
        return
    for choice in offer.choices:
        for suggested in words_in(choice.label):
            if sound_distance(suggested.sounds, said.sounds) <= SAME_AS_SUGGESTED:
                yield replace(take, value=choice.value, sounds=suggested.sounds)
    english = [item.text for item in heard if item.kind != "word"]
    # "The Cheese People" is English, though "Zorblax" too is heard as a few short English words.
    if offer.kind == "name" and len(english) > 1 and (english[0] == "the" or min(map(len, english)) > 3):
        yield replace(take, value=style(" ".join(english)))
    yield replace(take, value=style(said.spelling), sounds=said.sounds)
    if offer.takes == "name" and english:
        yield replace(take, value=style(" ".join(english)))


def _spelt(offer: Offer, heard: Sequence[Heard]) -> str:
    announced = bool(heard) and heard[0].text in section("phrases")["spelling"]
    letters, names = heard[announced:], _letter_names(offer)
    spellable = offer.takes in SPELLABLE and len(letters) >= SHORTEST_WORD
    if not spellable or any(item.text not in names for item in letters):
        return ""
    if not announced and (letters[-1].end - letters[0].start) / len(letters) < SLOWEST_SYLLABLE_SECONDS:
        return ""
    return "".join(names[item.text] for item in letters)
