"""What a wording would mean in a scene, if it were like a given section of the examples."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

from gibble.lines.catalogue import plain, render, section
from gibble.voice import boards, examples, menus
from gibble.voice.intents import INVENTED, LOOK_UPS, Intent, Reply, Request, Take, Unclear
from gibble.voice.scene import Scene
from gibble.voice.understanding import values
from gibble.voice.understanding.classifier import IT, NAME, Forms
from gibble.voice.understanding.values import Fit, Values
from gibble.voice.understanding.wording import PLAYER, UNKNOWN, Tokens, is_lead_in

# How much likelier than the examples suggest: a reply to the open question, something else that can be done,
# something that needs the wake word and lacks it, and something that cannot be done.
ASKED, POSSIBLE, UNADDRESSED, IMPOSSIBLE = 4.0, 2.0, 0.2, 0.04
COUSIN, RARE, OUT_OF_PLACE = 0.3, 0.3, 0.1
# For asking to make a move that takes a value, and giving none.
VALUELESS = 0.3
CHATTER_BY_NAME = 0.1
# For a wording that holds a value which the move has no use for.
LEFT_OVER = 0.02
NOT_IN_DICTIONARY_COST, JUST_ITSELF_COST = 2.0, 6.0
# Of `sound_distance`. A word that is any farther from the one asked about is another word.
SAME_WORD = 0.25
PACES = ("slowest", "slow", "normal", "fast", "fastest")
VOLUMES = ("quietest", "quiet", "normal", "loud", "loudest")
# The requests that move a setting on to the next of these values.
STEPS = {
    "faster": ("pace", PACES),
    "slower": ("pace", PACES[::-1]),
    "louder": ("volume", VOLUMES),
    "quieter": ("volume", VOLUMES[::-1]),
}
NO_NAMES = ("coin", "meaning", "answer")

Sense = tuple[Intent | None, float]


@dataclass(frozen=True)
class Phrasing:
    """A wording in which `span`, if there is one, is taken for a value that costs `cost`."""

    said: Tokens
    forms: Forms
    woken: bool
    span: Tokens = ()
    cost: float = 0.0

    @property
    def slot(self) -> str:
        return NAME if NAME in self.forms else IT if self.span else ""


class Senses:
    def __init__(self, scene: Scene, common: frozenset[str]) -> None:
        self._scene, self._common = scene, common
        self._values = {
            take.subject: Values(
                take, overheard=scene.is_overheard(take), read_out=take.is_of(scene.question)
            )
            for take in scene.takes
        }
        self._fits = cache(self._find_fits)
        self.costs = cache(self._find_costs)
        self._subjects = cache(self._find_subjects)

    @cached_property
    def players(self) -> frozenset[str]:
        return frozenset(menus.as_said(seat.name) for seat in self._scene.view.seats)

    @cached_property
    def _listed(self) -> set[str] | None:
        """The only values that can start or end in a plain word, unless a whole remark is awaited."""
        if any(take.offer.voice.remark for take in self._scene.takes):
            return None
        meanings = (
            menus.as_said(meaning) for term in self._scene.view.telling.terms() for meaning in term.meanings
        )
        return {*meanings, *(name for one in self._values.values() for name in one.names)}

    def _find_costs(self, span: Tokens, *, woken: bool) -> dict[str, float]:
        """For each slot that it could fill, the least that it costs there."""
        found: dict[str, float] = {}
        names = values.text_of(span), values.name_in(span)
        if self._is_plain(span) and self._listed is not None and self._listed.isdisjoint(names):
            return found
        options = [
            (slot, cost)
            for take in (self._scene.takes if woken else self._scene.asked)
            for slot in self._slots(take)
            for _, cost in self._fits(take.subject, span)
        ]
        for name in ("definition", *(LOOK_UPS if woken else ()), "match"):
            options += [(IT, cost) for _, cost in self._subjects(name, span)]
        for slot, cost in options:
            found[slot] = min(cost, found.get(slot, cost))
        return found

    def of(self, name: str, phrasing: Phrasing) -> Iterator[Sense]:
        """Each thing that it could mean, with how much the scene speaks for that."""
        kinds, woken = section("phrases")["sections"], phrasing.woken
        spare = LEFT_OVER if phrasing.span else 1
        if name == examples.CHATTER:
            invented = any(token.form == UNKNOWN for token in phrasing.span)
            yield (Unclear(), CHATTER_BY_NAME) if woken else (None, UNADDRESSED if invented else 1)
        elif name == examples.QUESTION:
            yield Request(name), (POSSIBLE if woken else 1) * spare
        elif name in kinds["going_on"] and self._scene.cut_short and not phrasing.span:
            yield Request("go_on"), ASKED
        elif name in kinds["replies"]:
            if reply := self._reply(name, woken=woken):
                yield reply, ASKED * spare
            elif woken and name == "cancel":
                yield Request(examples.REFRAIN), IMPOSSIBLE
            else:
                yield Unclear() if woken else None, UNADDRESSED
        elif name in examples.sections("requests"):
            yield from self._request(name, phrasing)
        elif senses := list(self._move(name, phrasing)):
            yield from senses
        elif senses := self._as_a_cousin(name, phrasing):
            yield from ((intent, odds * COUSIN) for intent, odds in senses)
        elif not woken:
            yield None, IMPOSSIBLE
        else:
            yield (
                Unclear() if name in kinds["giving"] else Request("not_offered", name.partition(".")[0]),
                IMPOSSIBLE,
            )

    def by_label(self, said: Tokens) -> Take | None:
        """Whatever a button says may be said, though no example has it."""
        text = values.text_of(said)
        named = (take for take in self._scene.takes if menus.as_said(plain(render(take.offer.label))) == text)
        return next((replace(take, value=menus.obvious_value(take.offer)) for take in named), None)

    def _reply(self, name: str, *, woken: bool) -> Take | Reply | None:
        reply = self._scene.replies.get(name)
        return reply if woken or self._scene.asked or self._scene.lapsed else None

    def _as_a_cousin(self, name: str, phrasing: Phrasing) -> list[Sense]:
        for cousin in section("phrases")["cousins"].get(name, ()):
            # "Gibble, resume" is no yes to "Pause?".
            changes_the_subject = phrasing.woken and self._scene.question
            if not changes_the_subject and (reply := self._reply(cousin, woken=phrasing.woken)):
                return [(reply, ASKED * (LEFT_OVER if phrasing.span else 1))]
            as_a = self._request if cousin in examples.sections("requests") else self._move
            if senses := list(as_a(cousin, phrasing)):
                return senses
        return []

    def _move(self, name: str, phrasing: Phrasing) -> Iterator[Sense]:
        scene, (kind, *details) = self._scene, name.split(".")
        takes = [take for take in scene.takes if take.offer.kind == kind]
        if details and any(take.offer.about == details[0] for take in takes):
            takes, details = [take for take in takes if take.offer.about == details[0]], details[1:]
        if details:
            takes = [take for take in takes if details[0] in (choice.value for choice in take.offer.choices)]
        giving = name in section("phrases")["sections"]["giving"]
        # "Gibble, Tavrin is joining us" gives no word, even if one has been asked for.
        joining = phrasing.woken and any(take.offer.voice.person for take in takes)
        if giving and not joining and not any(map(scene.invites, takes)):
            # With the wake word, a colour may be for a phone's secret choice.
            theirs = [
                take for take in scene.takes if take.device != scene.device and self._is_named(take, phrasing)
            ]
            # "My word is" gives no name, even if one has been asked for.
            asked = sorted(scene.asked, key=lambda take: take.offer.voice.person and name in NO_NAMES)
            for take in (*theirs, *asked):
                if fits := self._valued(take, phrasing):
                    if take.offer.voice.person and len(asked) > 1 and take.is_of(scene.question):
                        # It would cost less as the game's own value, but a name is what was asked for.
                        phrasing = replace(phrasing, cost=min(cost for _, cost in fits))
                    yield from self._weighed(fits, phrasing)
                    return
        if not takes:
            return
        if not (chosen := self._chosen(takes, phrasing)):
            yield (
                Request("which", kind) if phrasing.woken else None,
                POSSIBLE if phrasing.woken else UNADDRESSED,
            )
            return
        take = chosen
        if details:
            fits = [
                (replace(take, value=details[0]), phrasing.cost - math.log(LEFT_OVER if phrasing.span else 1))
            ]
        elif not (fits := self._valued(take, phrasing)):
            used = not phrasing.span or self._subjects(kind, phrasing.span)
            fits = [
                (
                    replace(take, value=menus.obvious_value(take.offer)),
                    phrasing.cost - math.log(1 if used else LEFT_OVER),
                )
            ]
        yield from self._weighed(fits, phrasing)

    def _weighed(self, fits: list[Fit], phrasing: Phrasing) -> Iterator[Sense]:
        scene = self._scene
        for take, cost in fits:
            odds = math.exp(phrasing.cost - cost)
            odds *= (
                VALUELESS
                if take.value is None and scene.invites(take) and take.offer.takes != "choice"
                else 1
            )
            question = scene.question
            if (
                question
                and take.is_of(question)
                and take.value == question.value
                and question.offer.takes in ("nothing", "choice")
            ):
                # To say it again is to confirm it.
                yield (
                    Reply("yes") if take.value is not None else Unclear(),
                    ASKED * odds * (1 if take.value else LEFT_OVER),
                )
            elif scene.invites(take):
                odds *= values.foreseen(take, cost) if phrasing.span else 1
                if question and not take.is_of(question) and take.offer.takes in INVENTED:
                    # Any sound would fit it, and something else is being asked.
                    odds *= OUT_OF_PLACE
                yield take, (POSSIBLE if take.offer.aside and not question else ASKED) * odds
            else:
                odds *= RARE if take.offer.voice.rare and take.offer.takes != "choice" else 1
                yield (take, POSSIBLE * odds) if phrasing.woken else (None, UNADDRESSED * odds)

    def _slots(self, take: Take) -> tuple[str, ...]:
        """Once the host has asked for a name, it may be given like any other value."""
        if not take.offer.voice.person:
            return (IT,)
        return (NAME, IT) if take.is_of(self._scene.question) else (NAME,)

    def _valued(self, take: Take, phrasing: Phrasing) -> list[Fit]:
        if (
            phrasing.span
            and phrasing.slot in self._slots(take)
            and (fits := self._fits(take.subject, phrasing.span))
        ):
            # A spelling is surer than the same name said beside it.
            marked = self._values[take.subject].marked(phrasing.said)
            return [(marked[0], phrasing.cost + marked[1])] if marked and marked[0].spelt else fits
        if marked := self._values[take.subject].marked(phrasing.said):
            used = not phrasing.span or self._subjects(take.offer.kind, phrasing.span)
            return [(marked[0], phrasing.cost + marked[1] - math.log(1 if used else LEFT_OVER))]
        return []

    def _chosen(self, takes: list[Take], phrasing: Phrasing) -> Take | None:
        """Of several offers of a kind: the one that is named, or else the one that is asked."""
        about = (
            [subject for subject, _ in self._subjects(takes[0].offer.kind, phrasing.span)]
            if phrasing.span
            else []
        )
        # Of sentences in dispute, the latest comes first.
        obvious = len(takes) == 1 or takes[0].offer.voice.disputes
        named = (take for take in takes if take.offer.about in about[:1] or self._is_named(take, phrasing))
        return next(named, None) or next(
            (take for take in takes if self._scene.invites(take) or not take.offer.aside),
            takes[0] if obvious else None,
        )

    def _is_named(self, take: Take, phrasing: Phrasing) -> bool:
        view = self._scene.view_of(take)
        owner = next((seat.name for seat in view.seats if seat.seat == view.seat), "")
        name = take.offer.label.arguments.get("name", "") if take.device == self._scene.device else owner
        return any(token.form == PLAYER and token.text == menus.as_said(str(name)) for token in phrasing.said)

    def _request(self, name: str, phrasing: Phrasing) -> Iterator[Sense]:
        scene, view = self._scene, self._scene.view
        again = name in section("phrases")["sections"]["again"] and bool(scene.asked or scene.fresh)
        known = boards.holds(name, view)
        # Whoever asks the way in has only just arrived, and does not know the wake word yet.
        arriving = name == "address" and view.phase == "lobby"
        if not phrasing.woken and not (again and known) and not arriving:
            yield None, UNADDRESSED if known else IMPOSSIBLE
            return
        # A refusal shares all but its "not" with the request.
        refuses = examples.signs_of_refusal() & set(phrasing.forms)
        odds = POSSIBLE if known and (refuses or name != examples.REFRAIN) else UNADDRESSED
        if phrasing.span and (subjects := self._subjects(name, phrasing.span)):
            yield from (
                (
                    Request(self._look_up(name, about, phrasing.span), about),
                    odds
                    * math.exp(phrasing.cost - cost)
                    * (values.AMONG_CHOICES if cost == values.LISTED_COST else 1),
                )
                for about, cost in subjects
            )
            return
        odds *= LEFT_OVER if phrasing.span and name != examples.OTHER else 1
        if name in STEPS:
            setting, steps = STEPS[name]
            take = next((take for take in scene.takes if take.offer.about == setting), None)
            further = steps[steps.index(take.offer.current) + 1 :] if take else ()
            yield replace(take, value=further[0]) if take and further else Request("not_offered", name), odds
        elif name == "definition":
            yield (
                Request(name, str(values.number_in(phrasing.said, len(view.telling.definitions())) or "")),
                odds,
            )
        else:
            yield (Unclear(), UNADDRESSED) if name in LOOK_UPS else (Request(name), odds)

    def _look_up(self, name: str, about: str, span: Tokens) -> str:
        """ "Translate water" and "translate mizoku" go opposite ways."""
        meanings = (
            meaning
            for term in self._scene.view.telling.terms()
            if term.word.spelling == about
            for meaning in term.meanings
        )
        return (
            "look_up_meaning"
            if name in LOOK_UPS and values.text_of(span) in map(menus.as_said, meanings)
            else name
        )

    def _find_fits(self, subject: tuple[str, str, str, int], span: Tokens) -> list[Fit]:
        fits = self._values[subject].fits(span, plain_word=self._is_plain(span))
        # "Well" can be an answer and "yes" a meaning, but each is more often just itself.
        reply = section("phrases")["sounding_like_replies"].get(values.text_of(span))
        extra = JUST_ITSELF_COST * (is_lead_in(span) or reply in self._scene.replies)
        return [(take, cost + extra) for take, cost in fits]

    def _is_plain(self, span: Tokens) -> bool:
        text = values.text_of(span)
        listed = text in examples.things() or text in examples.names()
        return not listed and (span[0].form in self._common or span[-1].form in self._common)

    def _find_subjects(self, name: str, span: Tokens) -> list[tuple[str, float]]:
        """What a request or a kind of move could be about, the likeliest first."""
        view, text, found = self._scene.view, values.text_of(span), list[tuple[str, float | None]]()
        if name in LOOK_UPS:
            for term in view.telling.terms():
                if text in map(menus.as_said, term.meanings):
                    found.append((term.word.spelling, values.LISTED_COST))
                elif name == "look_up_word" and not self._is_plain(span):
                    found.append((term.word.spelling, values.cost_as(term.word, span, SAME_WORD)))
                elif term.meanings and not self._is_plain(span):
                    found.append((term.word.spelling, values.cost_as_english(term.meanings[0], span)))
            if view.telling.terms() and not self._is_plain(span):
                unlisted = values.english_cost(span) or values.NO_SUCH_CHOICE_COST * len(span)
                found.append(("", unlisted + NOT_IN_DICTIONARY_COST))
        elif name == "definition" and not self._is_plain(span):
            places = values.described(span, view.telling.definitions())
            found = [(str(place + 1), values.DESCRIBED_COST) for place in places if len(places) == 1]
        elif not self._is_plain(span):
            offers = (
                take.offer for take in self._scene.takes if take.offer.kind == name and take.offer.about
            )
            found = [
                (one.about, values.cost_as(word, span))
                for one in offers
                for word in menus.words_in(one.label)
            ]
        return sorted(((about, cost) for about, cost in found if cost is not None), key=lambda pair: pair[1])
