"""Answers about the rules and the state of play, from nothing but the asker's own view."""

from gibble.games.moves import Argument, Line, line
from gibble.games.party.views import PartyView
from gibble.games.telling import duration
from gibble.lines import questions
from gibble.lines.catalogue import plain, render
from gibble.voice.intents import Request


def answer(request: Request, view: PartyView) -> list[Line]:
    """By the game that is named or played, or else by the room, or else by whichever games can."""
    topic, games = request.about, list(view.game_settings)

    def by(owner: str) -> Line | None:
        return questions.answer_of(owner, topic, _facts(view, owner, request.player))

    game = request.game or ("" if questions.is_for_every_game(topic) else view.listed_as)
    if own := by(game):
        return [own if game == view.listed_as else _titled(game, own)]
    if own := by(questions.ROOM):
        return [own]
    answers = [_titled(other, own) for other in games if (own := by(other))]
    # What several games answer, each in its own way, none can answer for another.
    return answers if answers and not (game and len(answers) > 1) else [line("voice.other")]


def _titled(game: str, said: Line) -> Line:
    title = line(f"{game}.title")
    named = plain(render(title)) in plain(render(said))
    return said if named else line("voice.in_game", game=title, answer=said)


def _facts(view: PartyView, owner: str, player: int | None) -> dict[str, Argument]:
    facts: dict[str, Argument] = {f"{name}_{value}": "" for name, value in view.settings.items()}
    facts |= {"names": tuple(seat.name for seat in view.seats)} if view.seats else {"nobody": ""}
    for seat in view.seats:
        facts |= {"bot" if seat.bot else "person": seat.name} if seat.seat == player else {}
    facts |= {"length": duration(view.minutes[owner])} if owner in view.minutes else {}
    facts |= {"paused": ""} if view.paused else {"playing": ""} if view.game and view.phase != "over" else {}
    if view.game and owner in (view.listed_as, questions.ROOM):
        return facts | view.telling.facts(view.settings, player or view.seat)
    return facts | ({"open_cards": ""} if view.open_cards else {})
