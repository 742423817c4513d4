"""Turns lines into what the host says: in full the first time, briefly once they are learnt."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from gibble.games.moves import Line, Word
from gibble.lines.catalogue import Text, render, spec_of

RATES = {"slowest": 0.7, "slow": 0.85, "normal": 1.0, "fast": 1.2, "fastest": 1.4}
SLOW_REPEAT = 0.75
BRISK = 1.15
SLOWEST_RATE = 0.5

Until = Literal["prompt", "stage", "said"]


@dataclass(frozen=True)
class Spoken:
    text: Text
    voice: str = "host"
    rate: float = 1.0
    cue: str = ""
    pause: float = 0
    # Sent to one device only.
    private: bool = False
    firm: bool = False
    # Though private, it may be overheard.
    harmless: bool = False
    # What must stay as it is for the line to be worth saying: the view's prompt, its stage, or nothing.
    until: Until = "stage"
    talk: bool = False


def slowly(spoken: Spoken) -> Spoken:
    return replace(spoken, cue="", rate=max(SLOWEST_RATE, spoken.rate * SLOW_REPEAT))


def again(spoken: Spoken) -> Spoken:
    """Without its cue, and slower if it holds an invented word."""
    return slowly(spoken) if any(isinstance(part, Word) for part in spoken.text) else replace(spoken, cue="")


def question_of(prompt: Line) -> Line:
    """The prompt itself, without the name that it is addressed to."""
    inner = prompt.arguments.get("prompt")
    return inner if isinstance(inner, Line) else prompt


class Announcer:
    def __init__(self, learnt: Mapping[str, int] | None = None) -> None:
        # How often each line has been said in this room.
        self.learnt = Counter(learnt)
        self.gives_tips = False

    def say(self, lines: Iterable[Line], pace: str, *, private: bool = False) -> list[Spoken]:
        said = []
        for line in lines:
            found = spec_of(question_of(line).key)
            rate = RATES[pace] * (BRISK if found.brisk and self.learnt[question_of(line).key] else 1)
            text, tip = self._wording(line), self._tip(question_of(line))
            text += (" ", *tip) if tip else ()
            if text or found.cue:
                until: Until = "said" if found.lasting else "prompt" if found.fleeting else "stage"
                spoken = Spoken(text, found.voice, rate, found.cue, found.pause, private, found.firm)
                said.append(replace(spoken, until=until, talk=found.talk))
            if found.echo:
                word = next(part for part in text if isinstance(part, Word))
                said.append(slowly(replace(said[-1], text=(word,))))
        return said

    def next_tip(self, labels: Iterable[Line], pace: str) -> list[Spoken]:
        """Teaches one more thing that can be said, if there is one."""
        tip = next(filter(None, map(self._tip, labels)), None)
        return [Spoken(tip, rate=RATES[pace])] if tip else []

    def _tip(self, line: Line) -> Text:
        tip, key = spec_of(line.key).tip, f"{line.key}.tip"
        if not tip or not self.gives_tips or self.learnt[key]:
            return ()
        self.learnt[key] = 1
        return render(line, tip)

    def _wording(self, line: Line) -> Text:
        question = question_of(line)
        template = self._template(question.key)
        # A question that names its player needs no name before it.
        if question is line or "{name}" in (template or ""):
            return render(question, template)
        return render(Line(line.key, {**line.arguments, "prompt": ""})) + render(question, template)

    def _template(self, key: str) -> str | None:
        found, times = spec_of(key), self.learnt[key]
        if found.first or found.again:
            self.learnt[key] += 1
        if times == 0:
            return found.first
        return found.again[(times - 1) % len(found.again)] if found.again else None
