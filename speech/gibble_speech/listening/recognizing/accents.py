"""The ways in which people stray from a word's sounds when they say it."""

import re
from collections.abc import Sequence

from gibble_speech.errors import SpeechError
from gibble_speech.listening.recognizing.graph import Pattern, Slot, exactly
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.sounds import PHONES, VOWELS, Pronounced, phones_of, plain_letters, sounds_of
from gibble_speech.written import in_words

# What each phone is often, and sometimes, heard as. The model knows only American English, so a
# continental vowel falls between two of its own, and an unaspirated stop sounds voiced.
_HEARD_AS = {
    "AA": ("AH AE", "AO"), "AE": ("AA", "EH AH"), "AH": ("AA", "IH UH EH AE OW"), "AO": ("OW AA", "AH"),
    "EH": ("EY IH", "AE AH IY"), "EY": ("EH", "IY IH AH"), "IH": ("IY", "AH EH"), "IY": ("IH", "EY"),
    "OW": ("AO", "AA AH UW UH"), "UW": ("UH", "OW AH"), "UH": ("UW", "AH OW"), "ER": ("", "AH R"),
    "AY": ("", "EY AA"), "AW": ("", "OW AA"), "OY": ("", "AO"),
    "P": ("B", ""), "T": ("D", "TH"), "K": ("G", ""), "B": ("", "V P"), "D": ("DH", "T"), "G": ("", "K"),
    "V": ("B", "F W"), "F": ("", "V TH"), "S": ("", "Z"), "Z": ("", "S"), "SH": ("", "CH ZH"),
    "ZH": ("", "SH JH"), "CH": ("", "SH JH"), "JH": ("", "ZH Y CH"), "TH": ("", "DH T F"), "DH": ("D", "TH"),
    "M": ("", "N"), "N": ("", "M NG"), "NG": ("N", ""), "R": ("D", "L T ER"), "W": ("", "V"), "HH": ("", "K"),
}  # fmt: skip
_FAINT_ENDINGS = {"P": "T", "T": "K", "K": "T", "B": "M", "D": "N", "G": "NG", "V": "F", "TH": "F"}
OFTEN, SOMETIMES = 0.8, 2.0
OTHER_READING = 1.5


def word_patterns(word: Pronounced) -> list[Pattern]:
    phones = phones_of(word.sounds)
    if not phones or not set(phones) <= set(PHONES):
        raise SpeechError(f'The sounds of "{word.spelling}" are not ARPAbet: "{word.sounds}".')
    patterns = [loosely(phones)]
    # Sounds that were only guessed from the spelling may be read the other way at the table.
    readings = {sounds_of(word.spelling, way) for way in (True, False, None) if plain_letters(word.spelling)}
    if word.sounds in readings:
        others = {phones_of(sounds_of(word.spelling, english)) for english in (True, False)} - {phones}
        for other in sorted(others):
            first, *rest = loosely(other)
            patterns.append([{phone: cost + OTHER_READING for phone, cost in first.items()}, *rest])
    return patterns


def phrase_patterns(phrase: str, lexicon: Lexicon) -> list[list[Pattern]]:
    """The patterns of each word of a phrase; none for a phrase that cannot be said, such as an emoji."""
    return [
        [exactly(phones) for phones in known]
        if (known := lexicon.pronunciations(token))
        else word_patterns(Pronounced(token, sounds_of(token)))
        for token in tokens_of(phrase)
    ]


def tokens_of(text: str) -> list[str]:
    """The words of a text as the lexicon spells them."""
    spoken = in_words(text)
    pieces = (plain_letters(piece) for piece in re.split(r"(?<=\w)['\u2019](?=\w)", spoken))
    return "'".join(filter(None, pieces)).split()


def loosely(phones: Sequence[str]) -> Pattern:
    pattern: list[Slot] = []
    for i, phone in enumerate(phones):
        following = phones[i + 1] if i + 1 < len(phones) else ""
        often, sometimes = _HEARD_AS.get(phone, ("", ""))
        slot = (
            {phone: 0.0} | dict.fromkeys(often.split(), OFTEN) | dict.fromkeys(sometimes.split(), SOMETIMES)
        )
        if phone in ("IY", "UW") and following in VOWELS:
            slot["Y" if phone == "IY" else "W"] = 0.0
        if len(phones) > 2 and (phone == "HH" or (phone == "R" and following not in VOWELS)):
            slot[""] = SOMETIMES
        if phone == "N" and following in ("P", "B"):
            slot["M"] = 0.0
        # A stop that ends a word is often not released, and an echo hides it or a faint hiss.
        if len(phones) > 2 and not following and phone in _FAINT_ENDINGS:
            slot |= {"": SOMETIMES, _FAINT_ENDINGS[phone]: SOMETIMES}
        # An l that closes a syllable is nearly a vowel.
        if i and phone == "L" and following not in VOWELS:
            slot["OW"] = SOMETIMES
        # An echo leaves only the breath of a stop that opens a word.
        if not i and phone in ("P", "T", "K"):
            slot["HH"] = SOMETIMES
        pattern.append(slot)
        # A tapped r parts from the consonant before it by a trace of a vowel.
        if following == "R" and phone not in VOWELS:
            pattern.append({"": 0.0, "AH": OFTEN})
    return pattern
