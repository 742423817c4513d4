"""Making out a value that no list holds: a name, an invented word, or some English."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from gibble.games.flibble.letters import SHORTEST_WORD
from gibble.games.moves import Offer
from gibble.lines.catalogue import section
from gibble.voice.grammar import Take
from gibble.voice.menus import words_in
from gibble.voice.speech import Ear
from gibble_speech.audio import RATE
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Heard, Listener, Vocabulary
from gibble_speech.sounds import Word, sound_distance, word

# Letters are spelt out more slowly than syllables are said, and one word is soon over.
SLOWEST_SYLLABLE_SECONDS = 0.33
LONGEST_WORD_SECONDS = 1.5
LONGEST_ANSWER_WORDS = 5
SAME_AS_SUGGESTED = 0.12
SHORTLIST = 200
FINALISTS = 25


def expected(offer: Offer) -> list[str]:
    """The phrases to listen for while this offer's value may be dictated."""
    if offer.takes not in ("name", "word", "letters"):
        return []
    phrases = section("phrases")
    names = phrases["names"]["common"].split() if offer.kind == "join" else []
    return [*phrases["spelling"], *_letter_names(offer), *names]


def _letter_names(offer: Offer) -> dict[str, str]:
    letters = section("phrases")["letters"]
    return {name: letter for letter in offer.letters or letters for name in letters[letter]}


def sound_from(audio: bytes, seconds: float) -> bytes:
    return audio[int(seconds * RATE) * 2 :]


def is_plausible(offer: Offer, heard: Sequence[Heard]) -> bool:
    """Whether speech that was not addressed to the host could be a reply, rather than chatter."""
    if offer.takes == "english":
        return offer.kind == "note" or len(heard) <= LONGEST_ANSWER_WORDS
    if _spelt(offer, heard):
        return True
    if offer.kind == "join":
        return len(heard) == 1 and heard[0].kind == "phrase" and heard[0].text in expected(offer)
    return heard[-1].end - heard[0].start <= LONGEST_WORD_SECONDS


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
        transcript = ear.call(Listener.transcribe, audio, favoured)
        texts = (transcript.text, *transcript.alternatives) if transcript.text else ()
        yield from (replace(take, value=text, alternatives=texts) for text in texts)
        return
    style = str.title if offer.takes == "name" else str.lower
    if spelling := _spelt(offer, heard):
        yield replace(take, value=style(spelling))
        return
    if (
        offer.kind == "join"
        and len(heard) == 1
        and heard[0].text in section("phrases")["names"]["common"].split()
    ):
        yield replace(take, value=style(heard[0].text))
    try:
        said = ear.call(Listener.learn, audio)
    except SpeechError:
        return
    if offer.takes == "letters":
        yield from (replace(take, value=spelling) for spelling in _from_rack(said, offer.letters, audio, ear))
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
    if (
        offer.takes == "sounds"
        or len(letters) < SHORTEST_WORD
        or any(item.text not in names for item in letters)
    ):
        return ""
    if not announced and (letters[-1].end - letters[0].start) / len(letters) < SLOWEST_SYLLABLE_SECONDS:
        return ""
    return "".join(names[item.text] for item in letters)


def _from_rack(said: Word, rack: str, audio: bytes, ear: Ear) -> list[str]:
    """Narrows the rack's 13,000 spellings by letters, then by sounds, and lets the listener choose."""
    lengths = range(SHORTEST_WORD, len(rack) + 1)
    spellings = sorted({"".join(letters) for length in lengths for letters in permutations(rack, length)})
    near = process.extract(said.spelling, spellings, scorer=Levenshtein.distance, limit=SHORTLIST)
    by_sound = sorted(
        (word(text) for text, _, _ in near), key=lambda one: sound_distance(one.sounds, said.sounds)
    )
    finalists = tuple(by_sound[:FINALISTS])
    chosen = [
        item.text
        for item in ear.call(Listener.hear, audio, Vocabulary(finalists)).heard
        if item.kind == "word"
    ]
    return list(dict.fromkeys([*(chosen if len(chosen) == 1 else ()), *(one.spelling for one in finalists)]))
