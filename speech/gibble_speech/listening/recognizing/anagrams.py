"""A graph of every word that a handful of letters can spell."""

import re
from collections.abc import Iterator
from itertools import permutations

from gibble_speech.errors import SpeechError
from gibble_speech.listening.recognizing.decoder import Search
from gibble_speech.listening.recognizing.graph import Graph
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.sounds import phones_of, sounds_of

SEARCH = Search(beam=20, lattice_beam=8, max_active=2000, readings=12)
# Seven letters spell 13,692 words, and eight would spell eight times as many.
MOST_LETTERS = 7
# Enough that one word is heard, and not two short ones.
WORD_COST = 12.0
LETTER_COST = 0.7
CLUSTER_COST = 1.5
ODD_CLUSTER_COST = 5.0
OTHER_READING_COST = 3.0
CLUSTER = re.compile("(?=([aeiou]{2}|[^aeiou]{2}))")
# The pairs that English spelling is used to, save those of vowels that one letter can sound like.
USUAL_CLUSTER = re.compile("ai|au|oi|[bcfgps]l|[bcdfgkpt]r|s[ckmnptw]|[cst]h|[lmnr][^hjqwxy]|.s|ck")
# Nobody says these, so they have to be spelt out.
UNSAYABLE = re.compile(
    "^[^aeiouy]+$|[^aeiouy]{4}|[aeiou]{3}|^(?![bcfgps]l|[bcdfgkpt]r|s[ckmnptw]|[cstpw]h|[dkt]w)[^aeiouy]{2}"
    "|[^aeiouy][hjqvwr]$(?<![cst]h)|[bcdfgjkpqtvxz][bcdfgjklmnpqv]$(?<!ck)"
)
# Heard where nobody said them: the r that many accents drop, and rare spellings of common sounds.
DOUBTFUL = re.compile("[aeiou]r(?![aeiouy])|q|x|[aeiou][hw](?![aeiou])")
DOUBTFUL_COST = 3.0
# A last "a" is as often the vowel of "sofa" as that of "spa", after which the model is apt to hear an r.
LAST_A = (("AH",), ("AA", "R"))
OTHER_ENDING_COST = 1.0


def anagram_graph(lexicon: Lexicon, letters: str) -> Graph:
    if not re.fullmatch(f"[a-z]{{2,{MOST_LETTERS}}}", letters):
        raise SpeechError(f"A word can be picked out of 2 to {MOST_LETTERS} small letters.")
    cheapest: dict[tuple[str, ...], tuple[float, str]] = {}
    for spelling, phones, cost in _readings(letters):
        cheapest[phones] = min(cheapest.get(phones, (cost, spelling)), (cost, spelling))
    graph = Graph(lexicon.transitions)
    words = [(spelling, phones, cost) for phones, (cost, spelling) in cheapest.items()]
    endings = [
        (spelling, (*phones[:-1], *ending), cost + OTHER_ENDING_COST)
        for spelling, phones, cost in words
        for ending in LAST_A
        if phones[-1] == "AA" and len(phones) > 3
    ]
    graph.add_tree(words + endings)
    return graph


def _readings(letters: str) -> Iterator[tuple[str, tuple[str, ...], float]]:
    lengths = range(2, len(letters) + 1)
    for spelling in {"".join(chosen) for length in lengths for chosen in permutations(letters, length)}:
        if not UNSAYABLE.search(spelling):
            cost = WORD_COST + LETTER_COST * len(spelling) + DOUBTFUL_COST * len(DOUBTFUL.findall(spelling))
            for pair in CLUSTER.findall(spelling):
                cost += CLUSTER_COST if USUAL_CLUSTER.fullmatch(pair) else ODD_CLUSTER_COST
            yield spelling, phones_of(sounds_of(spelling)), cost
            yield spelling, phones_of(sounds_of(spelling, english=True)), cost + OTHER_READING_COST
