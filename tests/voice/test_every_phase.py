"""What can be said at any time is understood in every phase of both games, on text."""

import pytest

from tests.voice.talking import FLIBBLE, GIBBERERS, OPEN_FLIBBLE, OPEN_GIBBERERS, at, moments  # noqa: F401

# ruff: noqa: B023, F811

pytestmark = pytest.mark.usefixtures("sentence_model")

# None of these moves anything, or leaves a question open. Each reply holds one of the texts.
ASIDES = {
    "please don't end the game": ["All right."],
    "we do not want a robot": ["All right."],
    "pause the game, no, forget it": ["All right."],
    "play some *Abba": ["can't help"],
    "what is the capital of *Tuvalu": ["can't help"],
    "may I use one of the letters twice": ["used once"],
    "what exactly is the Mentor": ["secret idea"],
    "who is in the game": ["Ada, Ben", "Nobody has joined"],
    "how much longer have we got": ["minutes", "hour", "is over", "has been played"],
    "will you remember all this": ["Yes."],
}


@pytest.mark.parametrize(
    "plan", [OPEN_FLIBBLE, FLIBBLE, OPEN_GIBBERERS, GIBBERERS], ids=lambda one: f"{one.game} {one.phones}"
)
def test_refusals_questions_and_the_end_of_the_evening(at, plan):
    faults, table = [], at(plan, "empty_lobby")
    # With phones, the table's part in Gibberers differs only while there are secrets.
    phases = {one.views["table"].phase: one for one in reversed(moments(plan))}
    phases = {name: phases[name] for name in ("prepare", "enlighten")} if plan is GIBBERERS else phases

    def check(said, holds, **how):
        reply = table.say(said, **how)
        if not holds(reply):
            faults.append((phase, said, reply))

    def is_untouched():
        return table.party == before and not table.microphones.conversation.scene("table").question

    for phase, moment in phases.items():  # noqa: B007
        before = table.jump_to(moment).party
        for said, texts in ASIDES.items():
            check(
                f"Gibble, {said}",
                lambda reply, texts=texts: any(one in reply for one in texts) and is_untouched(),
            )
        # The host says about 15 characters a second, and help takes ten at most.
        check("Gibble, help", lambda reply: 0 < len(reply) <= 150)
        if not table.party.playing:
            continue
        check("Gibble, Grandma is joining us", lambda reply: "Grandma is joining" in reply)
        check("no", lambda _: table.party == before)
        check("Gibble, Ben has gone off to bed", lambda reply: "Ben" in reply and reply.endswith("?"))
        check("yes", lambda reply: "Ben" in reply and table.party == before, after=40)
        check("Gibble, never mind", lambda _: is_untouched())
        check(
            "Gibble, pause and read the scores",
            lambda reply: table.party.paused and ("cube" in reply or "score" in reply),
        )
        table.jump_to(moment)
        check(
            "good night, Gibble",
            lambda reply: table.party.paused and "saved" in reply and reply.endswith("Goodbye!"),
        )
    assert not faults, "\n".join(map(str, faults))
