"""Written English as a person would read it out: its numbers, symbols and abbreviations."""

import re
import unicodedata
from collections.abc import Callable

from num2words import num2words

ROMAN = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV", "XVI")
CURRENCIES = {"$": ("dollar", "cent"), "£": ("pound", "pence"), "€": ("euro", "cent")}
MAGNITUDES = {"k": "thousand", "m": "million", "bn": "billion"}
UNITS = {
    "m": "meter", "g": "gram",
    "km": "kilometer", "cm": "centimeter", "mm": "millimeter", "kg": "kilogram", "mg": "milligram",
    "ml": "milliliter", "lb": "pound", "lbs": "pound", "oz": "ounce", "ft": "foot", "min": "minute",
    "mins": "minute", "hr": "hour", "hrs": "hour", "sec": "second", "secs": "second", "yr": "year",
    "yrs": "year", "tsp": "teaspoon", "tbsp": "tablespoon", "mph": "mile per hour",
    "km/h": "kilometer per hour", "°C": "degree Celsius", "°F": "degree Fahrenheit", "°": "degree",
}  # fmt: skip
ABBREVIATIONS = {
    "e.g.": "for example", "i.e.": "that is", "etc.": "et cetera", "etc": "et cetera", "vs.": "versus",
    "vs": "versus", "esp.": "especially", "approx.": "approximately", "usu.": "usually",
    "sb": "somebody", "sb.": "somebody", "sth": "something", "sth.": "something", "w/o": "without",
    "w/": "with", "and/or": "and or", "(n.)": "noun,", "(n)": "noun,", "(v.)": "verb,", "(v)": "verb,",
    "(adj.)": "adjective,", "(adj)": "adjective,", "adj.": "adjective,", "(adv.)": "adverb,",
    "(adv)": "adverb,", "adv.": "adverb,", "dept.": "department", "Mr.": "Mister", "Mrs.": "Missus",
    "Ms.": "Miz", "Dr.": "Doctor", "Prof.": "Professor", "Mt.": "Mount", "Rd.": "Road", "Ave.": "Avenue",
    "WWI": "World War 1", "WW1": "World War 1", "WWII": "World War 2", "WW2": "World War 2", "24/7": "24 7",
}  # fmt: skip
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
    "November", "December",
)  # fmt: skip
SHORT_NAMES = {name[:length]: name for name in (*DAYS, *MONTHS) for length in (3, 4, 5)}
SIGNS = {"<": "is less than", ">": "is more than", "x": "times", "*": "times"}
# The voices say these unaided.
SYMBOLS = str.maketrans({"%": " percent", "&": " and ", "+": " plus ", "=": " equals ", "@": " at "})
POWERS = {"²": " squared", "³": " cubed"}
LONGEST_NUMBER = 12
_AMOUNT = r"\d{1,3}(?:,\d{3})+|\d+"
_YEAR = r"1[1-9]\d\d|20[1-9]\d"


def cardinal(number: int) -> str:
    return _unpunctuated(num2words(number))


def _ordinal(number: int) -> str:
    return _unpunctuated(num2words(number, to="ordinal"))


def _unpunctuated(number: str) -> str:
    """The American way, with no "and"."""
    return re.sub(r",? and |, |-", " ", number)


def _in_pairs(first: int, second: int, round_one: str) -> str:
    """As years and times are said."""
    rest = round_one if not second else f"oh {cardinal(second)}" if second < 10 else cardinal(second)
    return f"{cardinal(first)} {rest}".strip()


def _counted(amount: str, unit: str) -> str:
    head, _, tail = unit.partition(" ")
    plural = {"foot": "feet", "pence": "pence"}.get(head, f"{head}s")
    return f"{amount} {head if amount == '1' else plural} {tail}".strip()


def _money(found: re.Match[str]) -> str:
    (large, small), whole, part, scale = CURRENCIES[found[1]], found[2], found[3] or "", found[4]
    if scale or len(part) not in (0, 3):
        return _counted(f"{whole}{part}{scale or ''}", large)
    if not part.strip(".0"):
        return _counted(whole, large)
    change = part[1:].lstrip("0")
    return f"{_counted(whole, large)} {change}" if whole.strip("0") else _counted(change, small)


def _fraction(found: re.Match[str]) -> str:
    whole, above, below = found[1], int(found[2]), int(found[3])
    if above >= below:
        return f"{whole or ''}{above} {below}"
    name = {2: "half", 4: "quarter"}.get(below) or _ordinal(below)
    return f"{whole + 'and ' if whole else ''}{cardinal(above)} {name}{'s' * (above > 1)}"


def _decade(found: re.Match[str]) -> str:
    number = int(found[1])
    said = _in_pairs(*divmod(number, 100), "hundred") if number > 100 and number != 2000 else cardinal(number)
    return re.sub("y$", "ie", said) + "s"


def _one_of(texts: dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))


_NUMBER = r"\d{1,4}(?:[.,:]\d{1,3}){0,3}"
_HALF_DAY = r" ?[AaPp]\.?[Mm]\b\.?"
_SUFFIX = rf"{_HALF_DAY}|%|st|nd|rd|th|s|k| ?(?:{_one_of(UNITS)})"
# Neither end of a range has a further dash, as a date or a code has.
_FROM, _UNTIL = r"(?<![\w.,:-])", rf"(?=[$£€]?{_NUMBER}(?!-?\d))"
_DAYS_AND_MONTHS = "|".join((*DAYS, *MONTHS, *SHORT_NAMES))

_RULES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"_{2,}|(?<!\S)(?:_|-{4,}+|\.{5,}+)(?!\w)", " blank "),
    (r"(?<!\w)(\*{1,2}|_)(?=\w)([^*_]{1,300})(?<=\S)\1(?!\w)", r"\2"),
    (rf"(?<![\w/])(?:{_one_of(ABBREVIATIONS)})(?![\w/])", lambda found: ABBREVIATIONS[found[0]]),
    (r"\bSt\.? (?=[A-Z])", "Saint "),
    (r"(?<=[a-z] )St\b\.?", "Street"),
    (r"(?:\bNo\. ?|(?<!\w)#)(?=\d)", "number "),
    (rf"{_FROM}({_NUMBER}(?:{_SUFFIX})?)(?:-|[~\u301c]| [~\u301c] | ?\u2013 ?){_UNTIL}", r"\1 to "),
    # Between bare numbers, a dash with spaces may be a minus.
    (rf"{_FROM}({_NUMBER}(?:{_HALF_DAY})|\d\d?:\d\d) - {_UNTIL}", r"\1 to "),
    (
        rf"\b({_DAYS_AND_MONTHS}) ?[-~\u2013] ?({_DAYS_AND_MONTHS})\b",
        lambda found: " to ".join(SHORT_NAMES.get(name, name) for name in found.groups()),
    ),
    (r"\bA[-~\u2013]Z\b", "A to Z"),
    (
        r"(?<![\d:.])(1[0-2]|[1-9]) ?([ap])\.?m\b(?:\.(?= [a-z]))?",
        lambda found: f"{found[1]} {found[2].upper()}M",
    ),
    (r"(?<!\w)~ ?(?=\d)", "about "),
    (r"(?<=\d) ?([<>*]) ?(?=\d)|(?<=\d) (x) (?=\d)", lambda found: f" {SIGNS[found[1] or found[2]]} "),
    (r"(?<=\w) ([<>]) (?=\w)", lambda found: f" {SIGNS[found[1]]} "),
    (r"\bWorld War (II?)\b", lambda found: f"World War {len(found[1])}"),
    (
        rf"\b(Henry|Elizabeth|George|Edward|Charles|Richard|William|James|Louis) ({'|'.join(ROMAN)})\b",
        lambda found: f"{found[1]} the {_ordinal(ROMAN.index(found[2]) + 2)}",
    ),
    (r"\b(?:I{2,3}|VI{2,3}|XI{2,3})\b", lambda found: str(ROMAN.index(found[0]) + 2)),
    (r"(?<![\w-])[-\u2212](?=\d)", "minus "),
    (r"([$£€][\d.,]{1,20})(k|m|bn)\b", lambda found: f"{found[1]} {MAGNITUDES[found[2]]}"),
    (rf"([$£€])({_AMOUNT})(\.\d+)?( (?:thousand|million|billion))?", _money),
    (r"\b(\d\d?)p\b", r"\1 pence"),
    (r"(?<![\d/])(\d+ )?([1-9])[/\u2044](10|[2-9])(?![\d/])", _fraction),
    (
        rf"\b((?:{_AMOUNT})(?:\.\d+)?) ?({_one_of(UNITS)})(?!\w)",
        lambda found: _counted(found[1], UNITS[found[2]]),
    ),
    (
        r"\b([01]?\d|2[0-3]):([0-5]\d)(?!\d)( ?[ap]\.?m\b)?",
        lambda found: (
            _in_pairs(int(found[1]), int(found[2]), "" if found[3] else "o'clock")
            + (f" {found[3].strip().upper()}" if found[3] else "")
        ),
    ),
    (r"\b(\d{1,6})(?:st|nd|rd|th)\b", lambda found: _ordinal(int(found[1]))),
    (r"\b((?:1\d|20)\d0|[1-9]0)['\u2019]?s\b", _decade),
    (
        rf"(?<![\d.,])\b({_YEAR}|10[1-9]\d)\b(?![.,]\d| (?:dollar|pound|euro)s)",
        lambda found: _in_pairs(*divmod(int(found[1]), 100), "hundred"),
    ),
    (r"(?<=[a-z]{2})/(?=[a-z]{2})", " or "),
    (r"(?<=\d)/(?=\d)", " "),
)
_COMPILED = tuple((re.compile(pattern), said) for pattern, said in _RULES)


def read_out(text: str) -> str:
    """Plain numbers are left as digits, which every voice reads well."""
    text = re.sub("[²³]", lambda found: POWERS[found[0]], text)
    # "1½" would otherwise become eleven halves.
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text))
    for pattern, said in _COMPILED:
        text = pattern.sub(said, text)
    return text


def in_words(text: str) -> str:
    """With no digit left, as a listener would write it down."""
    text = re.sub(r"(?<=\d)\.(\d+)", lambda found: f" point {' '.join(found[1])}", read_out(text))
    return re.sub(_AMOUNT, _spelt_out, text.translate(SYMBOLS))


def _spelt_out(found: re.Match[str]) -> str:
    digits = found[0].replace(",", "")
    one_by_one = digits.startswith("0") or len(digits) > LONGEST_NUMBER
    return f" {' '.join(cardinal(int(part)) for part in (digits if one_by_one else [digits]))} "
