"""A reading as understanding sees it: no fillers or first thoughts, and its numbers and names marked."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import dropwhile

from gibble.games.party.views import CODES
from gibble.lines.catalogue import section
from gibble.voice import examples
from gibble.voice.intents import Opening
from gibble_speech.listening import Heard
from gibble_speech.sounds import Pronounced

NUMBER, ORDINAL, GAME, COLOUR, PLAYER, LETTERS = (
    "{number}",
    "{ordinal}",
    "{game}",
    "{colour}",
    "{player}",
    "{letters}",
)
UNKNOWN, NAME = "{unknown}", "{name}"
# The families within which a second value replaces a first.
FAMILIES = {NUMBER: NUMBER, ORDINAL: NUMBER, GAME: GAME, COLOUR: COLOUR, PLAYER: PLAYER}
PRONOUN_REACH = 4


@dataclass(frozen=True)
class Token:
    text: str
    # What the classifier is shown: the text, or the name of its class.
    form: str
    sounded: tuple[Pronounced, ...] = field(default=(), compare=False)


Tokens = tuple[Token, ...]


@cache
def _classes() -> dict[str, str]:
    phrases = section("phrases")
    members = {
        NUMBER: phrases["numbers"],
        ORDINAL: phrases["ordinals"],
        GAME: phrases["games"],
        COLOUR: CODES,
    }
    return {**{text: form for form, texts in members.items() for text in texts}, **phrases["same"]}


def is_woken(heard: Sequence[Heard]) -> bool:
    return any(item.text == section("phrases")["wake"] for item in heard)


def tokens(heard: Sequence[Heard], players: Collection[str] = ()) -> Tokens:
    phrases, found = section("phrases"), list[Token]()
    for item in heard:
        if item.kind == "unknown":
            found.append(Token(item.sounded[0].spelling if item.sounded else "", UNKNOWN, item.sounded))
        elif item.text.isupper():
            earlier = found.pop().text if found and found[-1].form == LETTERS else ""
            found.append(Token(f"{earlier} {item.text}".strip(), LETTERS))
        elif item.text != phrases["wake"] and item.text not in phrases["fillers"]:
            for text in item.text.split("_") if not item.text.startswith("{") else (item.text,):
                name = text.removesuffix("'s")
                if name != text and name not in players and (name == NAME or name in examples.names()):
                    found += [Token(name, name), Token("is", "is")]
                    continue
                is_player = name == PLAYER or name in players
                token = Token(name, PLAYER) if is_player else Token(text, _classes().get(text, text))
                found.append(replace(token, sounded=item.sounded))
    return tuple(
        replace(token, form=token.text) if _is_pronoun(found, at) else token for at, token in enumerate(found)
    )


def _is_pronoun(found: Sequence[Token], at: int) -> bool:
    phrases = section("phrases")
    if found[at].text != phrases["numbers"][0]:
        return False
    following = found[at + 1].text if at + 1 < len(found) else ""
    if following in phrases["after_a_pronoun"]:
        return True
    for before in reversed(found[max(0, at - PRONOUN_REACH) : at]):
        if before.text in phrases["before_a_number"] or before.form == NUMBER:
            return False
        if _marker(found, found.index(before), "weak") or _marker(found, found.index(before), "strong"):
            # "No one got it."
            return bool(following) and before is found[at - 1] and before.text == "no"
        if before.text in phrases["before_a_pronoun"] or before.form == ORDINAL:
            return True
    return False


def _marker(said: Sequence[Token], at: int, strength: str) -> int:
    """The length of the marker of a second thought that starts here, if one does."""
    for text in section("phrases")["second_thoughts"][strength]:
        words = text.split()
        if said[at].text == words[0] and [token.text for token in said[at : at + len(words)]] == words:
            return len(words)
    return 0


def opening(said: Tokens) -> Opening:
    markers = section("phrases")["second_thoughts"]
    text = "".join(f"{token.text} " for token in dropwhile(lambda one: one.text in markers["sighs"], said))
    kinds: tuple[Opening, ...] = ("agreeing", "denying", "rethinking")
    return next((kind for kind in kinds if text.startswith(tuple(f"{one} " for one in markers[kind]))), "")


def is_assent(said: Tokens) -> bool:
    """Of "definitely, I'm worn out", the first word is the reply and the rest only its reason."""
    phrases, texts = section("phrases"), [token.text for token in said]
    refuses = {"no", *phrases["refusing"]["by"]} & set(texts[1:2])
    return len(said) > 2 and texts[0] in phrases["emphatic"] and not refuses and not second_thought(said)


def is_lead_in(said: Tokens) -> bool:
    phrases = section("phrases")
    words = {word for text in phrases["edges"]["before"] for word in text.split()}
    return all(
        token.text in words or token.text in phrases["second_thoughts"]["rethinking"] for token in said
    )


def is_unfinished(said: Tokens, *, woken: bool) -> bool:
    """ "Okay, Gibble", "four, no wait" and a lone letter have their point still to come."""
    text = "".join(f" {token.text}" for token in said)
    if woken:
        return is_lead_in(said)
    lone_letter = [token.form for token in said] == [LETTERS] and " " not in said[0].text
    return lone_letter or text.endswith(
        tuple(f" {marker}" for marker in section("phrases")["second_thoughts"]["trailing"])
    )


def without_negated(said: Tokens) -> Tokens:
    """ "Three, not four" is three."""
    negations = section("phrases")["negations"]
    for at, token in enumerate(said):
        if token.text in negations:
            end = next((i for i in range(at + 1, min(at + 3, len(said))) if said[i].form in FAMILIES), None)
            rest = said[:at] + said[end + 1 :] if end else ()
            if end and any(FAMILIES.get(other.form) == FAMILIES[said[end].form] for other in rest):
                return rest
    return said


def second_thought(said: Tokens) -> tuple[Tokens, Tokens] | None:
    """The first thought and what stands instead, if the speaker seems to have changed their mind."""
    found, start = None, 1
    while start < len(said):
        end, strong = start, False
        while end < len(said) and (length := _marker(said, end, "strong") or _marker(said, end, "weak")):
            end, strong = end + length, strong or bool(_marker(said, end, "strong"))
        first, second = said[:start], said[end:]
        if end > start:
            swapped = _with_other_value(first, second)
            if swapped:
                found = first, swapped
            elif second and (strong or _same_family(first, second) or len(first) == len(second) == 1):
                found = first, second
            elif strong and said[-1].text == "no":
                found = first, said[-1:]
        start = end + 1
    return found


def _same_family(first: Tokens, second: Tokens) -> bool:
    return bool(
        {FAMILIES.get(token.form) for token in first}
        & {FAMILIES.get(token.form) for token in second} - {None}
    )


def _with_other_value(first: Tokens, second: Tokens) -> Tokens:
    """In "what was number two, no, three" the question stands."""
    if len(second) == 1 and _same_family(first, second):
        at = max(i for i, token in enumerate(first) if _same_family((token,), second))
        return (*first[:at], *second, *first[at + 1 :])
    return ()
