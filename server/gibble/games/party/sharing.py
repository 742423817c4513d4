"""Players without a phone: the table moves for them, and lends them its privacy for their secrets."""

from collections.abc import Iterable
from dataclasses import replace

from gibble.games.game import AnyBoard, Match
from gibble.games.moves import TABLE, Choice, Move, Offer, Step, View, Voicing, line, verbatim
from gibble.games.party.state import Loan, Party, Seat
from gibble.games.resources import Resources


def seat_view(match: Match, seat: int, resources: Resources) -> View[AnyBoard]:
    shown = resources.view(match, seat)
    return replace(shown, offers=tuple(replace(offer, seat=seat) for offer in shown.offers))


def _needs_privacy(shown: View[AnyBoard]) -> bool:
    return any(offer.secret and not offer.aside for offer in shown.offers)


def shared_view(party: Party, match: Match, device: str, resources: Resources) -> View[AnyBoard]:
    """The table's view, with whatever the phoneless players of its home can do in the open."""
    passed, home = party.role(device) == "passed", party.home_of(device)
    has_a_phone = bool(party.passed) and party.home_of(party.passed) == home
    if party.loan and party.loan.device == device:
        return _borrowed(
            seat_view(match, party.loan.seat, resources), party.seat(party.loan.seat), passed=passed
        )
    shown = seat_view(match, TABLE, resources)
    lent = party.loan.seat if party.loan else None
    phoneless = [
        (seat, seat_view(match, seat.seat, resources))
        for seat in party.in_round
        if not seat.device and seat.seat != lent and seat.home == home
    ]
    # A shared microphone asks one named player at a time. The awaited come first.
    views = dict(sorted(phoneless, key=lambda pair: pair[0].seat not in pair[1].waiting))
    asked = next((seat for seat, own in views.items() if seat.seat in own.waiting), None)
    due = asked is not None and _needs_privacy(views[asked])
    prompt = shown.prompt
    if asked and not due and views[asked].prompt != prompt:
        prompt = line("party.addressed", name=asked.name, prompt=views[asked].prompt)
    elif asked and due and not party.loan:
        prompt = line("party.pass_the_phone" if has_a_phone else "party.needs_privacy", name=asked.name)
    offers = _open_offers(shown, views.values())
    holders = [seat for seat, own in views.items() if own.secrets or _needs_privacy(own)]
    if holders and not party.loan:
        lend = _lending(holders, passed=passed, aside=not due or passed != has_a_phone)
        offers = [*offers, lend] if lend.aside else [lend, *offers]
    elif party.loan and not passed:
        # The device that holds the secrets may be flat, or closed.
        offers.append(
            Offer("hand_back", line("party.take_back", name=party.seat(party.loan.seat).name), aside=True)
        )
    return replace(shown, prompt=prompt, offers=tuple(offers))


def _borrowed(shown: View[AnyBoard], seat: Seat, *, passed: bool) -> View[AnyBoard]:
    prompt = line("party.addressed", name=seat.name, prompt=shown.prompt)
    label = line("party.hand_back" if passed else "party.step_in")
    done = Offer("hand_back", label, aside=_needs_privacy(shown))
    return replace(shown, prompt=prompt, offers=(*shown.offers, done))


def _open_offers(table: View[AnyBoard], phoneless: Iterable[View[AnyBoard]]) -> list[Offer]:
    """One offer of each kind: the table's own if it has one, else the first player's."""
    offers: dict[tuple[str, str], Offer] = {}
    for own in phoneless:
        # Even an open offer would tell something (a swap tells of the rack) while a secret choice is due.
        for offer in () if _needs_privacy(own) else own.offers:
            if not offer.secret:
                offers.setdefault((offer.kind, offer.about), offer)
    offers |= {(offer.kind, offer.about): offer for offer in table.offers}
    return sorted(offers.values(), key=lambda offer: offer.aside)


def _lending(holders: list[Seat], *, passed: bool, aside: bool) -> Offer:
    choices = tuple(Choice(str(seat.seat), verbatim(seat.name), seat.picture) for seat in holders)
    if passed:
        return Offer("take_phone", line("party.take_phone"), "choice", choices, aside=aside)
    return Offer(
        "step_out",
        line("party.step_out"),
        "choice",
        choices,
        confirm=line("party.step_out_sure"),
        aside=aside,
        voice=Voicing(solemn=True, presumed=True),
    )


def lend(party: Party, device: str, move: Move, _: Resources) -> Step[Party]:
    return Step(replace(party, loan=Loan(int(move.value), device)))


def hand_back(party: Party, *_: object) -> Step[Party]:
    stepped_out = party.loan is not None and party.loan.device in party.tables
    return Step(replace(party, loan=None), (line("party.come_back_in"),) if stepped_out else ())


def end_spent_loan(before: Party, after: Party, device: str, resources: Resources) -> Step[Party]:
    """A loan ends with its phase, or when its holder has made their last secret choice."""
    if not after.loan or not before.match or not after.match:
        return Step(after)
    if before.match.phase == after.match.phase:
        offers = resources.view(after.match, after.loan.seat).offers
        if device != after.loan.device or any(offer.secret for offer in offers):
            return Step(after)
    return hand_back(after)
