"""Sounds that are nobody's word. Without entries of their own they come out as the nearest English."""

from gibble_speech.listening.recognizing.graph import Graph
from gibble_speech.listening.recognizing.readings import NOISE

GRUNTS = frozenset(
    {"ah", "aah", "ahh", "aw", "eh", "er", "ha", "hah", "haha", "heh", "hm", "hmm", "huh", "mm", "mmm", "oh"}
    | {"ooh", "ow", "shh", "ugh", "uh", "um"}
)

_ANY_NOISE_COST = 10.0
# A word of each string is a place, with its choice of phones; "_" leaves the place out.
_OUTBURSTS = {
    "HH AA/AH/AE/EH/IH/IY/UW/OW": 7.0,  # One beat of a laugh
    "AA/AH/_ CH/SH/K Y/IH/_ UW": 5.5,  # A sneeze
    "K/AH/_ HH AH/ER/EH M/F/_": 8.0,  # A cough, or a cleared throat
    "M IY/Y AW": 8.5,
    "AH/AA/ER M/_": 9.0,  # Hesitation
}


def add_noises(graph: Graph) -> None:
    graph.add_noise(NOISE, _ANY_NOISE_COST)
    for places, cost in _OUTBURSTS.items():
        pattern = [{phone.strip("_"): 0.0 for phone in place.split("/")} for place in places.split()]
        graph.add(NOISE, [[pattern]], cost)
