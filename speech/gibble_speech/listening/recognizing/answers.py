"""Transcribes a short English answer, with an open vocabulary that leans towards some texts."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gibble_speech.listening.recognizing.accents import phrase_patterns, tokens_of
from gibble_speech.listening.recognizing.ears import Ears
from gibble_speech.listening.recognizing.graph import Compiled, Graph, Transitions
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.noises import GRUNTS
from gibble_speech.listening.recognizing.readings import NOISE, UNLISTED, Reading, Search, pooled
from gibble_speech.listening.recognizing.sound import Sound
from gibble_speech.listening.results import Transcript

SEARCH = Search(beam=13, lattice_beam=6, max_active=3000, readings=30)
EAR_SEARCH = Search(beam=16, lattice_beam=8, max_active=1000, readings=20)
ENGLISH_WORDS, EAR_ENGLISH_WORDS = 50_000, 20_000
ENGLISH_COST = 1.5
FREQUENCY_WEIGHT = 0.8
# As an answer, "the" and "to" are no likelier than any other common word, and one word is likelier than two.
LEAST_RARITY = 6.0
EXTRA_WORD_COST = 3.5
# More favour than this turns answers from outside the decks into ones from inside.
FAVOURED_COST = 0.3
# It is known that somebody spoke.
NOTHING_SAID_COST = 3.0
NOISE_COST = 12.0
# For being what the free transcript says.
WRITTEN_GAIN = 2.5
# Vosk knows English better than the head does.
WEIGHTS = (2.0, 1.0)
ALTERNATIVES = 4


class Answers:
    def __init__(self, ears: Ears, favoured: Sequence[str]) -> None:
        self._favoured, graph = favoured, partial(_graph, ears.lexicon, favoured)
        self._decoders = [ears.by_first(partial(graph, ENGLISH_WORDS), SEARCH)] if ears.first else []
        if ears.second:
            self._decoders.append(ears.by_second(partial(graph, EAR_ENGLISH_WORDS), EAR_SEARCH))

    def transcribe(self, sound: Sound) -> Transcript:
        opinions = [_ranked(decode(sound)) for decode in self._decoders]
        scores = {
            self._text(reading): reading.score
            for reading in reversed(pooled(opinions, WEIGHTS[: len(opinions)]))
        }
        if written := tokens_of(sound.written.text):
            text = next((text for text in scores if tokens_of(text) == written), " ".join(written))
            scores[text] = scores.get(text, min([-UNLISTED, *scores.values()])) + WRITTEN_GAIN
        best, *others = sorted(scores, key=lambda text: -scores[text]) or [""]
        return Transcript(best, tuple(filter(None, others))[:ALTERNATIVES])

    def _text(self, reading: Reading) -> str:
        places = (label.partition(":") for label in reading.labels)
        return " ".join(self._favoured[int(index)] if index else word for word, _, index in places)


def _graph(lexicon: Lexicon, favoured: Sequence[str], count: int, transitions: Transitions) -> Compiled:
    graph = Graph(transitions)
    graph.add_noise(NOISE, NOISE_COST)
    graph.add_tree(
        (
            NOISE if text in GRUNTS else text,
            phones,
            ENGLISH_COST + FREQUENCY_WEIGHT * max(rarity, LEAST_RARITY),
        )
        for text, phones, rarity in lexicon.commonest(count)
    )
    cost = math.log(max(len(favoured), 100)) + FAVOURED_COST
    for i, text in enumerate(favoured):
        graph.add(f"favoured:{i}", phrase_patterns(text, lexicon), cost)
    return graph.compile()


def _ranked(readings: Sequence[Reading]) -> list[Reading]:
    def charge(words: int) -> float:
        return EXTRA_WORD_COST * (words - 1) if words else NOTHING_SAID_COST

    charged = (replace(one, score=one.score - charge(len(one.labels))) for one in readings)
    return sorted(charged, key=lambda reading: -reading.score)
