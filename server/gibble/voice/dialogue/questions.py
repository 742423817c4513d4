"""How the host words its own questions: for a value, and to confirm one."""

from dataclasses import replace

from gibble.games.moves import Line, Word, line, verbatim
from gibble.lines.catalogue import section
from gibble.voice import menus
from gibble.voice.intents import Take
from gibble.voice.scene import Scene
from gibble_speech.sounds import typed_readings


def read_back(take: Take, scene: Scene, *, misheard: bool) -> Line:
    """A word or name that has been `misheard` is spelt too."""
    offer = take.offer
    value = spoken_value(replace(take, spelt=True) if misheard else take, scene)
    for own in (f"sure_{offer.kind}_{take.value}".rstrip("_"), f"sure_{offer.kind}" * offer.aside):
        if own in section("voice"):
            return line(f"voice.{own}", value=value)
    value = credited(take, value, scene)
    # Nobody asked for an aside, so its value alone would mean nothing.
    if take.value and (offer.aside or offer.voice.solemn) and not offer.voice.echoed:
        value = line("voice.doing", label=offer.label, value=value)
    if offer.confirm:
        return (
            line("voice.read_back_with", value=value, question=offer.confirm) if take.value else offer.confirm
        )
    return line("voice.read_back", value=value)


def is_spelt_out(take: Take) -> bool:
    return take.offer.takes in ("word", "name") and (take.value or "").isalpha()


def credited(take: Take, value: Line, scene: Scene) -> Line:
    """A shared microphone cannot tell who spoke, so it says whose value it took this for."""
    offer = take.offer
    seat = int(offer.about) if offer.voice.echoed and offer.about else offer.seat
    name = next((one.name for one in scene.view.seats if one.seat == seat), "")
    shared = offer.voice.echoed and name and seat != scene.view.seat
    return line("voice.credited", name=name, value=value) if shared else value


def ask(take: Take, scene: Scene, failures: int = 0, *, with_choices: bool = False) -> list[Line]:
    """After each failure it goes another way: again, then among guesses, then spelt."""
    offer = take.offer
    if failures and offer.takes not in ("choice", "sounds") and not offer.voice.remark:
        return [line("voice.ask_again" if failures == 1 else "voice.ask_spelling")]
    listed = offer.choices and (with_choices or offer.takes == "choice")
    listing = menus.reminder_lines if failures else menus.choice_lines
    choices = listing(offer, scene.view_of(take)) if listed else []
    # The game's own question may have been about something else.
    unasked = offer.about or not (
        offer.aside or take.is_of(next(iter(replace(scene, question=None).asked), take))
    )
    subject = [line("voice.echo", value=offer.label)] if unasked and offer.takes != "choice" else []
    return [*subject, line(f"voice.ask_{offer.takes}", label=offer.label), *choices]


def ask_among(take: Take) -> list[Line]:
    guesses = (
        line("voice.numbered_choice", number=number, label=choice.label)
        for number, choice in enumerate(take.offer.choices, 1)
    )
    return [line("voice.one_of_these"), *guesses, line("voice.number_or_spell")]


def is_numbered(take: Take) -> bool:
    return any(one.value == take.value and "number" in one.label.arguments for one in take.offer.choices)


def spoken_value(take: Take, scene: Scene) -> Line:
    offer, value = take.offer, take.value or ""
    if offer.takes == "letters" or take.spelt:
        sounds = take.sounds or (typed_readings(value)[0] if offer.takes == "letters" else "")
        word = Word(value, sounds) if sounds else value
        return line("voice.spelt", word=word, letters=tuple(value.upper()))
    choice = next((choice for choice in offer.choices if choice.value == value), None)
    if choice is None:
        return verbatim(Word(value, take.sounds) if take.sounds else value) if value else offer.label
    if scene.is_overheard(take):
        return verbatim(choice.code)
    return verbatim(choice.label.arguments["number"]) if "number" in choice.label.arguments else choice.label
