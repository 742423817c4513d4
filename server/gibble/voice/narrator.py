"""What each device says after a change: the news for all, and for a shared device its next question."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from gibble.games.moves import Line, line
from gibble.games.party.views import PartyView
from gibble.lines.catalogue import spec_of
from gibble.voice.announcer import Announcer, Spoken, question_of
from gibble.voice.menus import choice_lines, is_question, main_offer

PAUSED = "paused"


class Narrator:
    def __init__(self, learnt: Mapping[str, int]) -> None:
        self.announcer = Announcer(learnt)
        self._asked: dict[str, object] = {}
        # The last that was said aloud.
        self.news: tuple[Line, ...] = ()
        # What each device was last given to say.
        self.latest: dict[str, list[Spoken]] = {}

    def ask_again(self, device: str) -> None:
        self._asked.pop(device, None)

    def narrate(
        self,
        news: Sequence[Line],
        views: Mapping[str, PartyView],
        *,
        listening: bool,
        alone: Collection[str] = (),
    ) -> dict[str, list[Spoken]]:
        """A phone that is `alone` in its home says its questions, as a table does."""
        if not views:
            return {}
        self.announcer.gives_tips = listening
        # One new thing at a time is as much as a listener keeps.
        may_tip = not any(spec_of(one.key).first and not self.announcer.learnt[one.key] for one in news)
        told = self.announcer.say(news, next(iter(views.values())).settings["pace"])
        if told:
            self.news = tuple(news)
        self._asked = {device: asked for device, asked in self._asked.items() if device in views}
        said, before = {}, self.announcer.learnt
        learnt = before.copy()
        for device, view in views.items():
            if view.role == "table" or (view.role != "player" and view.seat is not None) or device in alone:
                # What one home is being taught for the first time, the next has not heard either.
                self.announcer.learnt = before.copy()
                said[device] = told + self._prompt(device, view, may_tip)
                learnt |= self.announcer.learnt
            else:
                self.ask_again(device)
                said[device] = told
        self.announcer.learnt = learnt
        self.latest = {device: lines or self.latest.get(device, []) for device, lines in said.items()}
        return said

    def _prompt(self, device: str, view: PartyView, may_tip: bool) -> list[Spoken]:
        borrowed = view.role != "player" and view.seat is not None
        found = spec_of(question_of(view.prompt).key)
        asking = (main_offer(view), len(view.seats))
        identity = (
            view.stage,
            view.seat,
            view.prompt.key if found.once else view.prompt,
            found.asks and asking,
        )
        asked, self._asked[device] = self._asked.get(device), PAUSED if view.paused else identity
        if asked == self._asked[device]:
            return []
        # Even a prompt that goes without saying is said after a pause, since English may be forbidden again.
        if found.silent and not borrowed and asked != PAUSED:
            labels = (offer.label for offer in view.offers if may_tip)
            return self.announcer.next_tip(labels, view.settings["pace"])
        lessons = len(+self.announcer.learnt)
        said = self.announcer.say(question_lines(view), view.settings["pace"], private=borrowed)
        # What will not be said again must outlive a change of prompt: one that is said once, or that teaches.
        teaches = bool(found.first or found.tip) and len(+self.announcer.learnt) > lessons
        return said if found.once or teaches else [replace(one, until="prompt") for one in said]


def question_lines(view: PartyView) -> list[Line]:
    """A phone shows its own secrets. A borrowed device has to say them."""
    if view.role == "player" or view.seat is None or view.paused:
        return [view.prompt]
    offer = main_offer(view)
    if not offer or not is_question(view):
        return [*view.secrets, line("voice.say_when_done")]
    listed = offer.secret and offer.takes != "letters"
    return [*view.secrets, view.prompt, *(choice_lines(offer, view) if listed else ())]
