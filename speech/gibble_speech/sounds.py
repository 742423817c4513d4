"""An invented word's spelling and its sounds, which are ARPAbet with a stress digit on each vowel."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from gibble_speech.errors import SpeechError


@dataclass(frozen=True)
class Pronounced:
    spelling: str
    sounds: str


def _table(text: str) -> dict[str, str]:
    return dict(entry.strip().split(" ", 1) for entry in text.split(","))


_CONSONANTS = _table(
    "tch CH, sch SH, ch CH, sh SH, zh ZH, th TH, dh DH, ph F, wh W, kh K, gh G, ck K, ng NG, qu K W, b B,"
    "c K, d D, f F, g G, h HH, j JH, k K, l L, m M, n N, p P, q K, r R, s S, t T, v V, w W, x K S, y Y, z Z"
)
_DIGRAPHS = _table(
    "igh AY, eau OW, ee IY, oo UW, aa AA, ii IY, uu UW, ai AY, ei EY, oi OY, au AW, ou UW,"
    "ay EY, ey EY, oy OY, aw AO, ow AW, ew UW, ah AA, eh EH, ih IH, oh OW, uh AH"
)
_ENGLISH_DIGRAPHS = _DIGRAPHS | _table("ai EY, au AO, ou AW, ea IY, oa OW, ie IY, ue UW, oe OW")
_CONTINENTAL = _table("a AA, e EH, i IY, o OW, u UW, y IY")
_SHORT = _table("a AE, e EH, i IH, o AA, u AH, y IH")
_LONG = _table("a EY, e IY, i AY, o OW, u UW, y AY")
_BEFORE_R = _table("a AA R, e ER, i ER, o AO R, u ER, y ER")
_UNFOLDED = str.maketrans(
    _table("ß ss, æ ae, œ oe, ø o, ł l, đ d, ð dh, þ th, ñ ny, ç s, š sh, č ch, ž zh, \u0131 i")
)
_LOOKS_ENGLISH = re.compile(
    r"ee|oo|ck|igh|tch|wh|th|[aeo][wy](?![aeiou])|([^aeiou])\1|[^aeiou]les?$|[^aeiou]y$|^s[^aeiouh]"
    r"|[^aeiou]{2}$|[bcdfgpvxz]$|^[^aeiou]+[aeiou][^aeiou]$|^[bfgp][lr][aeiou][^aeiou]e$|[dr]ge$|er$"
)


def _graphemes(digraphs: dict[str, str]) -> re.Pattern[str]:
    # In "awen" and "loye" the w and y open the next syllable.
    pairs = [pair + "(?![aeiou])" if pair[-1] in "wyh" else pair for pair in digraphs if pair != "ah"]
    return re.compile("|".join([*pairs, "ah(?![aeiou])", *_CONSONANTS, "."]))


_GRAPHEMES = {False: _graphemes(_DIGRAPHS), True: _graphemes(_ENGLISH_DIGRAPHS)}

# Height, backness and rounding, at the start and at the end of each vowel.
_VOWELS = {
    "IY": (0, 0, 0, 0, 0, 0), "IH": (1, 0.4, 0, 1, 0.4, 0), "EY": (1.5, 0, 0, 0.6, 0, 0),
    "EH": (2, 0.2, 0, 2, 0.2, 0), "AE": (2.8, 0.4, 0, 2.8, 0.6, 0), "AA": (3, 1.6, 0, 3, 1.6, 0),
    "AH": (2.1, 1.2, 0, 2.1, 1.2, 0), "AO": (2.4, 2, 0.7, 2.4, 2, 0.7), "OW": (1.7, 2, 1, 1, 2, 1),
    "UH": (1, 1.6, 0.7, 1, 1.6, 0.7), "UW": (0, 1.8, 1, 0, 2, 1), "ER": (1.4, 1, 0.5, 1.4, 1, 0.5),
    "AY": (3, 1.3, 0, 1, 0.2, 0), "AW": (3, 1, 0, 1.3, 2, 1), "OY": (2, 2, 1, 1, 0.2, 0),
}  # fmt: skip
# Manner, place from the lips backwards, and voicing.
_ARTICULATION = {
    "P": ("stop", 0, 0), "B": ("stop", 0, 1), "T": ("stop", 2, 0), "D": ("stop", 2, 1),
    "K": ("stop", 4, 0), "G": ("stop", 4, 1), "CH": ("hiss", 3.5, 0), "JH": ("hiss", 3.5, 1),
    "S": ("hiss", 2, 0), "Z": ("hiss", 2, 1), "SH": ("hiss", 3, 0), "ZH": ("hiss", 3, 1),
    "F": ("breath", 0.5, 0), "V": ("breath", 0.5, 1), "TH": ("breath", 1.5, 0), "DH": ("breath", 1.5, 1),
    "HH": ("breath", 4, 0), "M": ("nasal", 1, 1), "N": ("nasal", 2, 1), "NG": ("nasal", 3, 1),
    "W": ("glide", 0, 1), "L": ("glide", 1.5, 1), "R": ("glide", 3, 1), "Y": ("glide", 6, 1),
}  # fmt: skip
_NEAR_MANNERS = ({"stop", "breath"}, {"hiss", "breath"}, {"nasal", "glide"})
_GLIDES = ({"Y", "IY"}, {"W", "UW"}, {"R", "ER"}, {"L", "OW"})

VOWELS = frozenset(_VOWELS)
PHONES = tuple(sorted([*_VOWELS, *_ARTICULATION]))


def phones_of(sounds: str) -> tuple[str, ...]:
    """The sounds without their stress."""
    return tuple(sound.rstrip("012") for sound in sounds.split())


def plain_letters(spelling: str) -> str:
    """Lower-case a to z and spaces, with accents folded."""
    lower = unicodedata.normalize("NFKC", spelling).lower().translate(_UNFOLDED)
    spaced = re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKD", lower))
    return " ".join(re.sub(r"[^a-z ]", "", spaced).split())


def word(spelling: str) -> Pronounced:
    return Pronounced(spelling, sounds_of(spelling))


def sounds_of(spelling: str, english: bool | None = None) -> str:
    """How a spelling is said: the English or the continental way, by default whichever it looks like."""
    parts = plain_letters(spelling).split()
    if not parts:
        raise SpeechError(f'"{spelling}" has no letter from A to Z, so it cannot be pronounced.')
    sounded_e = spelling.lower().endswith(("é", "ë", "e\u0301"))
    styles = [bool(_LOOKS_ENGLISH.search(p)) and not sounded_e if english is None else english for p in parts]
    return " ".join(stressed(_read(part, style), style) for part, style in zip(parts, styles, strict=True))


def typed_readings(spelling: str) -> tuple[str, ...]:
    """How an English speaker would read a word that they were shown, and then the other way, if it differs.

    They take one that ends in a sounded vowel, such as "mizoku" or "kuné", for foreign.
    """
    foreign = re.search("[aiouéë]$", unicodedata.normalize("NFC", spelling).lower())
    first = sounds_of(spelling, None if foreign else True)
    others = (sounds_of(spelling, english) for english in (False, True))
    return tuple(dict.fromkeys((first, *others)))[:2]


def stressed(phones: Sequence[str], on_first: bool = False) -> str:
    """Stress the last full vowel but one, or else the first vowel."""
    vowels = [i for i, phone in enumerate(phones) if phone in VOWELS]
    if not on_first:
        vowels = [i for i in vowels if phones[i] not in ("AH", "ER")] or vowels[:1]
    strong = vowels[:1] if on_first and len(vowels) < 4 else vowels[-2:][:1]
    return " ".join(p + str(int(i in strong)) if p in VOWELS else p for i, p in enumerate(phones))


def _read(letters: str, english: bool) -> list[str]:
    phones: list[str] = []
    for match in _GRAPHEMES[english].finditer(letters):
        before, unit, after = letters[: match.start()], match.group(), letters[match.end() :]
        if unit in _CONTINENTAL and not (unit == "y" and re.match("[aeiou]", after)):
            said = (_english_vowel if english else _continental_vowel)(before, unit, after, phones)
        else:
            digraphs = _ENGLISH_DIGRAPHS if english else _DIGRAPHS
            said = digraphs.get(unit) or _consonant(before, unit, after, phones)
        phones += said.split()
    return _sayable([phone for phone, _ in groupby(phones)])


def _continental_vowel(before: str, vowel: str, after: str, phones: list[str]) -> str:
    if vowel == "e" and not after:
        return "EY"
    if vowel == "o" and after.startswith("r"):
        return "AO"
    return _CONTINENTAL[vowel]


def _english_vowel(before: str, vowel: str, after: str, phones: list[str]) -> str:
    later = any(phone in VOWELS for phone in phones)
    if vowel == "e" and later and after in ("", "s") and not re.search("[aeiou]$", before):
        return "IH" if after and phones[-1] in ("S", "Z", "SH", "CH", "JH") else ""
    if re.match("r(?![aeiouyr])|re$", after):
        return "EH" if vowel == "a" and after == "re" else _BEFORE_R[vowel].split()[0]
    if re.fullmatch("[^aeiouwx]es?", after):
        return _LONG[vowel]
    if not after:
        return {"a": "AH" if later else "AA", "e": "IY", "y": "IY" if later else "AY"}.get(
            vowel, _CONTINENTAL[vowel]
        )
    if re.match("[aeiou]" if later else "[aeiou]|[^aeiouyx][aeiouy]", after) and vowel != "a":
        return "IH" if vowel == "i" and after[0] not in "aeiou" else _CONTINENTAL[vowel]
    if later and vowel in "ae" and re.fullmatch("[lmn]s?|[^aeiou][aeiouy].*", after):
        return "AH"
    return _SHORT[vowel]


def _consonant(before: str, unit: str, after: str, phones: list[str]) -> str:
    last = phones[-1] if phones else ""
    if unit == "r" and last == "ER":
        return ""
    if not before and unit + after[:1] in ("kn", "gn", "wr", "ps") and re.match(".[aeiouy]", after):
        return ""
    if unit == "c" and re.match("[eiy]", after):
        return "S"
    if unit + after == "dge":
        return ""
    if unit == "g" and after == "e" and not before.endswith("g"):
        return "JH"
    if unit == "x" and not before:
        return "Z"
    if unit == "n" and re.match("[kqx]", after) and last in VOWELS:
        return "NG"
    if unit == "ng" and re.match("[aeioulr]", after):
        return "N JH" if after == "e" else "NG G"
    if unit == "l" and after in ("e", "es") and last not in VOWELS and VOWELS.intersection(phones):
        return "L" if last in ("L", "R") else "AH L"
    if unit == "s" and not after and last in ("B", "D", "G", "V", "L", "M", "N", "NG"):
        return "Z"
    if unit == "qu" and not re.match("[aeiouy]", after):
        return "K UW"
    return _CONSONANTS[unit]


_ONSET = r"(?:(?:S )?[PTKBDGF] [LRWY]|(?:S|SH|Z) [PTKMNLWFVB]|(?:TH|SH|V) [RLW]|T S|\w+ [YW]|(?!NG)\w+) "
_CODA = r"(?:[RL] )?(?:(?:M|N|NG|S) )?(?:(?!HH|W|Y|R|L)\w+ )?(?:(?:S|Z|T|TH) )?"


def _sayable(phones: list[str]) -> list[str]:
    """Put a neutral vowel into each run of consonants that a mouth cannot manage."""
    said: list[str] = []
    runs = [list(run) for _, run in groupby(phones, VOWELS.__contains__)]
    for run in runs:
        last = run is runs[-1]
        while run and run[0] not in VOWELS:
            shape = (_CODA if said else "") + ("" if last else f"(?:{_ONSET})?")
            if re.fullmatch(shape, " ".join(run) + " "):
                break
            count = 2 if said and len(run) > 2 and re.fullmatch(_CODA, run[0] + " ") else 1
            said, run = [*said, *run[:count], "AH"], run[count:]
        said += run
    return said


_SPELLINGS = _table(
    "AA a, AE a, AH u, AO o, AW ow, AY ai, EH e, ER er, EY ay, IH i, IY i, OW o, OY oy, UH u, UW u,"
    "DH th, HH h, JH j"
)
_ENGLISH_SPELLINGS = _SPELLINGS | _table("AA o, AO aw, AY igh, IY ee, OW oh, UH oo, UW oo")


def spelling_of(sounds: str) -> str:
    """A plain spelling that reads back as nearly as possible to these sounds."""
    phones = phones_of(sounds)

    def spelt(choices: Sequence[str]) -> str:
        return re.sub("ng(?=[kg])", "n", "".join(choices))

    def misfit(choices: Sequence[str]) -> float:
        return sound_distance(sounds, sounds_of(spelt(choices))) + 0.01 * len(spelt(choices))

    best = [_SPELLINGS.get(phone, phone.lower()) for phone in phones]
    for i, phone in [*enumerate(phones)] * 2:
        others = {"AH": ["a"], "EY": ["e"], "AA": ["ah"], "OW": ["oa"]}.get(phone, [])
        options = [best[i], _ENGLISH_SPELLINGS.get(phone, best[i]), *others]
        best = min(([*best[:i], option, *best[i + 1 :]] for option in options), key=misfit)
    return spelt(best)


@cache
def phone_distance(a: str, b: str) -> float:
    if a == b:
        return 0.0
    if a in _VOWELS and b in _VOWELS:
        apart = sum(abs(x - y) for x, y in zip(_VOWELS[a], _VOWELS[b], strict=True))
        return min(1.0, 0.1 + apart / 7)
    if a in _ARTICULATION and b in _ARTICULATION:
        (manner, place, voice), (manner_b, place_b, voice_b) = _ARTICULATION[a], _ARTICULATION[b]
        by_manner = 0 if manner == manner_b else 0.25 if {manner, manner_b} in _NEAR_MANNERS else 0.6
        return min(1.0, 0.2 + by_manner + 0.1 * abs(place - place_b) + 0.2 * abs(voice - voice_b))
    return 0.4 if {a, b} in _GLIDES else 1.0


def _edit_table(a: Sequence[str], b: Sequence[str]) -> list[list[float]]:
    rows = [[float(j) for j in range(len(b) + 1)]]
    for i, x in enumerate(a, 1):
        above, row = rows[-1], [float(i)]
        for j, y in enumerate(b):
            row.append(min(above[j + 1] + 1, row[j] + 1, above[j] + phone_distance(x, y)))
        rows.append(row)
    return rows


def sound_edits(a: Sequence[str], b: Sequence[str]) -> float:
    """The least total change, in whole phones, that turns one run of phones into another."""
    return _edit_table(a, b)[-1][-1]


def aligned(meant: Sequence[str], heard: Sequence[str]) -> list[tuple[str, ...]]:
    """What was heard for each phone that was meant. An extra phone goes with the one before it."""
    table, i, j = _edit_table(meant, heard), len(meant), len(heard)
    shares: list[tuple[str, ...]] = [()] * len(meant)
    while i:
        end = j
        while j and table[i][j] == table[i][j - 1] + 1:
            j -= 1
        if j and table[i][j] != table[i - 1][j] + 1:
            j -= 1
        i -= 1
        shares[i] = tuple(heard[j if i else 0 : end])
    return shares


def sound_distance(a: str, b: str) -> float:
    """From 0 for the same sounds to 1 for nothing alike. Similar phones count as small changes."""
    first, second = phones_of(a), phones_of(b)
    return sound_edits(first, second) / max(len(first), len(second), 1)
