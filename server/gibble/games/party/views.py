"""What each device sees of a room: the only way out for its state."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from gibble.games.chance import shuffled
from gibble.games.evening import Played
from gibble.games.game import AnyBoard, AnyGame, listed
from gibble.games.moves import (
    MOST_SEATS,
    ON_YES,
    RARE,
    REFEREE,
    TABLE,
    Choice,
    Line,
    Offer,
    Timer,
    View,
    Voicing,
    line,
    verbatim,
)
from gibble.games.party import homes, hurrying, setting_up, settings, table_cards
from gibble.games.party.seating import BOT_PICTURE, free_animals, request_line
from gibble.games.party.sharing import seat_view, shared_view
from gibble.games.party.state import REFEREE_DEVICE, Party, Role, Seat, bot_device
from gibble.games.resources import Resources
from gibble.games.telling import LobbyTelling, Telling

CODES = ("red", "blue", "green", "yellow", "purple", "orange", "pink", "silver", "black", "white")
DRASTIC = Voicing(costly=True, rare=True)


@dataclass(frozen=True)
class ShownSeat:
    seat: int
    name: str
    picture: str
    bot: bool
    away: bool
    phone: bool
    playing: bool


@dataclass(frozen=True)
class PartyView:
    role: Role
    seat: int | None
    owner: int | None
    seats: tuple[ShownSeat, ...]
    # Those who have left, whom the board may still name.
    departed: tuple[ShownSeat, ...]
    settings: Mapping[str, str]
    paused: bool
    game: str | None
    phase: str
    stage: str
    prompt: Line
    # For a screen that only watches, since a watcher's own prompt is about joining.
    table_prompt: Line | None
    secrets: tuple[Line, ...]
    waiting: tuple[int, ...]
    ready: tuple[int, ...]
    good_to_stop: bool
    offers: tuple[Offer, ...]
    board: AnyBoard | None
    timers: tuple[Timer, ...]
    table_cards: int
    # Which of the settings belong to each game that can be started.
    game_settings: Mapping[str, tuple[str, ...]]
    # Between games: about how long each would take, and the evening's so far, with any that has just ended.
    minutes: Mapping[str, int]
    evening: tuple[Played, ...]
    # For the voice. Like the timers, these are not sent to a page.
    rules: tuple[Line, ...]
    # The game's name in the lobby, and whether a game that began now would have open cards.
    listed_as: str
    open_cards: bool
    told_by: type[Telling[Any]]

    @cached_property
    def telling(self) -> Telling[Any]:
        names = {seat.seat: seat.name for seat in (*self.departed, *self.seats)}
        return self.told_by(self.board, self.phase, self.prompt, names)


UNSENT = ("timers", "rules", "listed_as", "open_cards", "told_by", "telling")


def view(party: Party, device: str, resources: Resources) -> PartyView:
    role, own = party.role(device), party.seat_of(device)
    game = game_view(party, device, resources)
    stage = f"{party.games}.{game.stage}"
    offers = [_coded(party, _named(party, offer, stage)) for offer in game.offers]
    room_offers = _room_offers(party, device, game, resources)
    offers += [_coded(party, _named(party, offer, "room")) for offer in room_offers]
    borrowed = party.loan.seat if party.loan and party.loan.device == device else None
    watched = party.playing if role == "watcher" and not party.paused else None
    return PartyView(
        role=role,
        seat=own.seat if own else borrowed,
        owner=party.owner,
        seats=_seats(party),
        departed=_departed(party),
        settings=settings.chosen(party, resources),
        paused=party.paused,
        game=party.match.game if party.match else None,
        phase=game.phase,
        stage=stage,
        prompt=game.prompt,
        table_prompt=seat_view(watched, TABLE, resources).prompt if watched else None,
        secrets=game.secrets,
        waiting=game.waiting,
        ready=game.ready,
        good_to_stop=game.good_to_stop,
        offers=tuple(offers),
        board=game.board,
        timers=game.timers,
        table_cards=len(party.table_cards),
        game_settings=settings.by_game(resources.games),
        minutes={} if party.playing else setting_up.minutes(party, resources),
        evening=() if party.playing else party.evening,
        rules=_rules(party, resources),
        listed_as=resources.game_of(party.match).listed_as if party.match else "",
        open_cards=setting_up.open_cards(party),
        told_by=resources.game_of(party.match).telling if party.match else LobbyTelling,
    )


def _rules(party: Party, resources: Resources) -> tuple[Line, ...]:
    if party.match:
        return (line(f"{party.match.game}.rules"),)
    return tuple(line(f"{game.name}.about") for game in listed(resources.games))


def game_view(party: Party, device: str, resources: Resources) -> View[AnyBoard | None]:
    role, own, match = party.role(device), party.seat_of(device), party.match
    if not match:
        return View("lobby", "lobby", _lobby_prompt(party, device, listed(resources.games)), None)
    bots = {bot_device(player.seat): player.seat for player in match.players if player.bot}
    if device == REFEREE_DEVICE:
        shown = hurrying.for_the_referee(party, seat_view(match, REFEREE, resources))
    elif device in bots:
        shown = seat_view(match, bots[device], resources)
    elif role in ("table", "passed"):
        shown = shared_view(party, match, device, resources)
    elif own and (own in party.in_round or not party.playing):
        shown = seat_view(match, own.seat, resources)
    else:
        shown = replace(seat_view(match, TABLE, resources), offers=())
        if own:
            shown = replace(shown, prompt=line("party.you_are_away" if own.away else "party.you_are_next"))
        elif party.playing:
            shown = replace(shown, prompt=_watcher_prompt(party, device))
    if not party.paused:
        return shown
    # Secrets can be put away at any time.
    hiding = tuple(offer for offer in shown.offers if offer.kind == "hand_back")
    return replace(
        shown, prompt=line("party.stopped" if shown.good_to_stop else "party.paused"), offers=hiding
    )


def counter(offer: Offer) -> str:
    """Offers that share a counter lapse together: one seat's if personal, else everyone's."""
    return f"{offer.kind}/{offer.about}/{offer.seat if offer.personal else ''}"


def _named(party: Party, offer: Offer, stage: str) -> Offer:
    # The count is left out where a second tap is harmless, so that people who join at once all get in.
    count = (
        0
        if offer.kind in ("join", "claim", "be_table", "be_passed", "unask")
        else party.taken.get(counter(offer), 0)
    )
    return replace(offer, id=f"{counter(offer)}/{stage}/{count}")


def _coded(party: Party, offer: Offer) -> Offer:
    if not offer.secret or offer.takes == "letters" or len(offer.choices) > len(CODES):
        return offer
    codes = _codes(f"{party.seed}/{offer.id}", max(len(offer.choices), 2))
    coded = zip(offer.choices, codes, strict=False)
    return replace(
        offer, choices=tuple(Choice(one.value, one.label, one.picture, code) for one, code in coded)
    )


@lru_cache(maxsize=4096)
def _codes(seed: str, count: int) -> tuple[str, ...]:
    return shuffled(CODES[:count], random.Random(seed))


def _seats(party: Party) -> tuple[ShownSeat, ...]:
    players = {player.seat: player for player in party.match.players} if party.match else {}
    seats = {
        seat.seat: ShownSeat(
            seat.seat,
            seat.name,
            seat.picture,
            seat.bot,
            bool(seat.away),
            bool(seat.device),
            seat.seat in players,
        )
        for seat in party.seats
    }
    stand_ins = {
        seat: ShownSeat(seat, player.name, BOT_PICTURE, bot=True, away=False, phone=False, playing=True)
        for seat, player in players.items()
        if party.playing
    }
    return tuple(shown for _, shown in sorted((stand_ins | seats).items()))


def _departed(party: Party) -> tuple[ShownSeat, ...]:
    if not party.match:
        return ()
    played = {one.seat: Seat(one.seat, one.name, "", "", one.bot) for one in party.match.players}
    known = played | {seat.seat: seat for seat in party.departed}
    return tuple(
        ShownSeat(seat.seat, seat.name, seat.picture, seat.bot, away=True, phone=False, playing=False)
        for seat in known.values()
        if all(seat.seat != other.seat for other in party.seats)
    )


def _in_charge(party: Party, device: str) -> bool:
    own = party.seat_of(device)
    return party.role(device) == "table" or (own is not None and own.seat == party.owner)


def _watcher_prompt(party: Party, device: str) -> Line:
    if any(request.device == device for request in party.requests):
        return line("party.await_admission")
    if len(party.seats) >= MOST_SEATS:
        return line("party.watching")
    if party.left_by(device):
        return line("party.you_left")
    return line("party.may_join" if party.playing else "party.ask_name")


def _lobby_prompt(party: Party, device: str, games: Sequence[AnyGame]) -> Line:
    if party.role(device) == "watcher":
        return _watcher_prompt(party, device)
    if not _in_charge(party, device):
        return line("party.await_start")
    if not party.seats:
        return line("party.empty_lobby")
    if len(party.seats) == 1 and (solo := next((game for game in games if game.solo), None)):
        return line("party.lone_lobby", solo=line(f"{solo.name}.alone"), game=solo.title)
    if any(len(party.seats) < game.players[0] for game in games):
        needs = tuple(line("party.needs", game=game.title, count=game.players[0]) for game in games)
        return line("party.small_lobby", needs=needs)
    return line("party.ready_lobby", ways=tuple(line("party.play", game=game.title) for game in games))


def _choose_seat(
    kind: str, seats: Sequence[Seat], voice: Voicing = DRASTIC, confirm: Line | None = None
) -> list[Offer]:
    choices = tuple(Choice(str(seat.seat), verbatim(seat.name), seat.picture) for seat in seats)
    return (
        [Offer(kind, line(f"party.{kind}"), "choice", choices, confirm=confirm, aside=True, voice=voice)]
        if choices
        else []
    )


def _room_offers(party: Party, device: str, game: View[object], resources: Resources) -> list[Offer]:
    role, own = party.role(device), party.seat_of(device)
    phones = [seat for seat in party.seats if seat.device and seat.seat != party.owner]
    if device == REFEREE_DEVICE:
        return _choose_seat("make_owner", phones)
    if device.startswith("bot:"):
        return []
    offers = []
    if role in ("watcher", "table") and len(party.seats) < MOST_SEATS:
        animals = tuple(
            Choice(name, verbatim(name), picture) for name, picture in free_animals(party).items()
        )
        aside = role == "table" and party.match is not None
        offers.append(
            Offer(
                "join",
                line("party.join" if role == "watcher" else "party.join_table"),
                "name",
                animals,
                aside=aside,
                voice=Voicing(person=True, amended_by="rename", rare=party.playing is not None),
            )
        )
    if role == "watcher":
        return _watcher_offers(party, device, offers)
    if party.kept and party.kept[-1].device == device and not party.paused:
        offers.append(Offer("undo", line("party.undo"), aside=True))
    # Whoever's seat is asked for may answer too.
    keeps_the_door = party.keeps_the_door(device)
    if party.requests and (keeps_the_door or (own and party.requests[0].wants == str(own.seat))):
        offers.append(_admitting(party))
    if _in_charge(party, device):
        offers += _running_offers(party, game, listed(resources.games), _writers(party, device, resources))
        if keeps_the_door:
            offers += _choose_seat("remove", party.seats, confirm=line("party.remove_sure"))
            offers += _choose_seat("make_owner", phones)
        offers += settings.offers(party, resources)
    if role == "table":
        here = [seat for seat in party.people if seat.home == party.home_of(device)]
        if resources.public and not here and len(party.seats) < MOST_SEATS:
            voice = Voicing(person=True, costly=True, rare=True)
            offers.append(Offer("join_alone", line("party.join_alone"), "name", aside=True, voice=voice))
        offers += _choose_seat("welcome_back", [seat for seat in party.seats if seat.away], Voicing())
        offers += [
            _renaming(seat, line("party.rename_other", name=seat.name)) for seat in here if not seat.device
        ]
    if own:
        offers += table_cards.offers(party, own) + homes.offers(party, own, resources)
        offers.append(_renaming(own, line("party.rename")))
        if own.away:
            offers.append(Offer("back", line("party.back"), personal=True, seat=own.seat))
        sure = line("party.leave_sure")
        offers.append(
            Offer(
                "leave",
                line("party.leave"),
                confirm=sure,
                personal=True,
                aside=True,
                seat=own.seat,
                voice=RARE,
            )
        )
    return offers


def _renaming(seat: Seat, label: Line) -> Offer:
    voice = Voicing(person=True, costly=True, rare=True)
    return Offer("rename", label, "name", about=str(seat.seat), current=seat.name, aside=True, voice=voice)


def _watcher_offers(party: Party, device: str, joining: list[Offer]) -> list[Offer]:
    if any(request.device == device for request in party.requests):
        return [Offer("unask", line("party.unask"))]
    shared = [
        Offer(kind, line(f"party.{kind}"), aside=True, voice=RARE) for kind in ("be_table", "be_passed")
    ]
    if joining and (left := party.left_by(device)):
        joining = [
            Offer("back", line("party.carry_on", name=left.name), personal=True, seat=left.seat),
            *joining,
        ]
    return joining + _choose_seat("claim", party.claimable) + shared


def _admitting(party: Party) -> Offer:
    request = party.requests[0]
    choices = (Choice("yes", line("party.allow"), "👍"), Choice("no", line("party.deny"), "👎"))
    # Named for who asks for what, so that a late tap cannot let in the next in the queue.
    about = f"{request.device[:8]}-{request.wants}"
    return Offer(
        "admit",
        request_line(party, request),
        "choice",
        choices,
        about=about,
        voice=Voicing(yes="yes", no="no", costly=True),
    )


def _writers(party: Party, device: str, resources: Resources) -> tuple[str, ...]:
    return tuple(seat.name for seat in party.seats if seat.device in resources.writing - {device})


def _running_offers(
    party: Party, shown: View[object], games: Sequence[AnyGame], writers: tuple[str, ...]
) -> list[Offer]:
    offers = []
    if not party.playing:
        games = sorted(games, key=lambda game: len(party.seats) == 1 and not game.solo)
        offers.append(
            Offer(
                "start",
                line("party.again" if party.match else "party.start"),
                "choice",
                tuple(Choice(game.name, game.title, game.picture) for game in games),
                confirm=line("party.still_writing", names=writers, count=len(writers)) if writers else None,
                voice=Voicing(undone_by="abandon"),
            )
        )
    else:
        offers.append(
            Offer("resume", line("party.resume"), voice=ON_YES)
            if party.paused
            else Offer("pause", line("party.stop_here" if shown.good_to_stop else "party.pause"), aside=True)
        )
        awaited_first = sorted(party.in_round, key=lambda seat: seat.seat not in shown.waiting)
        offers += _choose_seat("skip", awaited_first, Voicing(costly=True, presumed=True))
        offers += _choose_seat("replace", awaited_first)
    if party.match:
        sure = line("party.abandon_sure") if party.playing else None
        offers.append(
            Offer(
                "abandon",
                line("party.abandon" if party.playing else "party.to_lobby"),
                confirm=sure,
                aside=True,
            )
        )
    if len(party.seats) < MOST_SEATS:
        offers.append(
            Offer(
                "add_bot",
                line("party.add_bot"),
                aside=party.match is not None or len(party.seats) > 3,
                voice=Voicing(rare=party.playing is not None),
            )
        )
    return offers
