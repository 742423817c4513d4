"""Reads phones, pronunciations and word frequencies out of a Vosk model's Kaldi and OpenFst files.

An OpenFst binding would do this, but it cannot share a process with Vosk's own copy of OpenFst.
"""

import re
import struct
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gibble_speech.sounds import PHONES

FST_MAGIC = struct.pack("<i", 2125659606)
STATE = np.dtype([("final", "<f4"), ("first", "<u4"), ("arcs", "<u4"), ("silent", "<u4"), ("mute", "<u4")])
ARC = np.dtype([("input", "<i4"), ("output", "<i4"), ("cost", "<f4"), ("to", "<i4")])
PAIR = np.dtype([("first", "<i4"), ("second", "<i4"), ("cost", "<f4")])

SILENCE, NOISE, FIRST_PHONE = 1, 10, 11
BEGIN, END, INSIDE, ALONE = range(4)
PHONE_IDS = FIRST_PHONE + 4 * len(PHONES)
LONGEST = 24


def read_tables(model: Path) -> dict[str, NDArray[Any]]:
    """Raises ValueError, with the cause, for a model of another design."""
    _check_phones((model / "graph/phones/word_boundary.int").read_text())
    phone_of = _phones_of_transitions((model / "am/final.mdl").read_bytes())
    start, arcs = _read_const_fst((model / "graph/HCLr.fst").read_bytes())
    names, costs, _ = _read_ngrams((model / "graph/Gr.fst").read_bytes())
    entries = [
        (names[label].encode(), phones, costs[label])
        for label, phones in _pronunciations(start, arcs, phone_of)
        if label in costs and is_plain_word(names[label])
    ]
    if len(entries) < 10_000:
        raise ValueError("its lexicon is not English")
    return as_tables(entries, _transitions(start, arcs, phone_of))


def is_plain_word(text: str) -> bool:
    return bool(re.fullmatch(r"[a-z][a-z']*", text)) and len(text) <= LONGEST


def as_tables(
    entries: Iterable[tuple[bytes, bytes, float]], transitions: NDArray[Any]
) -> dict[str, NDArray[Any]]:
    """Each entry is a spelling, its phones numbered from 1, and -ln(its frequency)."""
    spellings, phones, word_costs = zip(*sorted(entries), strict=True)
    return {
        "transitions": transitions,
        "spellings": np.array(spellings),
        "phones": np.array(phones),
        "costs": np.array(word_costs, np.float32),
    }


def read_pairs(model: Path, words: Collection[str], rarest: float) -> Iterator[tuple[str, str, float]]:
    """The pairs of these words that cost at most `rarest` in all, with the second's cost after the first."""
    names, costs, pairs = _read_ngrams((model / "graph/Gr.fst").read_bytes())
    alone = np.full(max(names) + 1, np.inf)
    for label, cost in costs.items():
        if names[label] in words:
            alone[label] = cost
    kept = (alone[pairs["first"]] + pairs["cost"] <= rarest) & np.isfinite(alone[pairs["second"]])
    return ((names[first], names[second], cost) for first, second, cost in pairs[kept].tolist())


class _Arcs:
    """The arcs that leave each state, without self-loops, as (input, output, next state)."""

    def __init__(self, states: NDArray[Any], arcs: NDArray[Any]) -> None:
        source = np.repeat(np.arange(len(states)), states["arcs"])
        moves = arcs["to"] != source
        self._rows = np.stack([arcs[field][moves] for field in ("input", "output", "to")], axis=1)
        self._bounds = np.searchsorted(source[moves], np.arange(len(states) + 1)).tolist()

    def __getitem__(self, state: int) -> list[list[int]]:
        rows: list[list[int]] = self._rows[self._bounds[state] : self._bounds[state + 1]].tolist()
        return rows


def _check_phones(boundaries: str) -> None:
    kinds = boundaries.split()[1::2]
    if kinds[FIRST_PHONE - 1 :] != ["begin", "end", "internal", "singleton"] * len(PHONES):
        raise ValueError("its phones are not the 39 of American English")


def _phones_of_transitions(data: bytes) -> dict[int, int]:
    """The phone that each entering transition id enters."""
    at = data.find(b"<Tuples> ")
    if at < 0:
        raise ValueError("am/final.mdl is not a chain model")
    (count,) = struct.unpack_from("<i", data, at + 10)
    tuples = np.frombuffer(data, [("size", "u1"), ("value", "<i4")], 4 * count, at + 14)["value"]
    if tuples[1::4].any():
        raise ValueError("its phones have more than one state")
    return {2 * k + 2: phone for k, phone in enumerate(tuples[::4].tolist())}


def _header(data: bytes, kind: bytes, name: str) -> tuple[int, int, int, int, int]:
    """The offset after the header, then its flags, start state, and numbers of states and arcs."""
    opening = FST_MAGIC + struct.pack("<i", len(kind)) + kind + struct.pack("<i", 8) + b"standard"
    at = data.find(opening, 0, 200)
    if at < 0:
        raise ValueError(f"graph/{name} is of another kind")
    _, flags, _, start, states, arcs = struct.unpack_from("<iiQqqq", data, at + len(opening))
    return at + len(opening) + 40, flags, start, states, arcs


def _read_const_fst(data: bytes) -> tuple[int, _Arcs]:
    at, _, start, state_count, arc_count = _header(data, b"const", "HCLr.fst")
    if len(data) < at + state_count * STATE.itemsize + arc_count * ARC.itemsize:
        raise ValueError("graph/HCLr.fst is cut short")
    states = np.frombuffer(data, STATE, state_count, at)
    return start, _Arcs(states, np.frombuffer(data, ARC, arc_count, at + states.nbytes))


def _read_symbols(data: bytes, at: int) -> tuple[dict[int, str], int]:
    at += 8 + struct.unpack_from("<i", data, at + 4)[0]
    _, count = struct.unpack_from("<qq", data, at)
    at += 16
    names = {}
    for _ in range(count):
        end = at + 4 + struct.unpack_from("<i", data, at)[0]
        names[struct.unpack_from("<q", data, end)[0]] = data[at + 4 : end].decode()
        at = end + 8
    return names, at


def _read_ngrams(data: bytes) -> tuple[dict[int, str], dict[int, float], NDArray[Any]]:
    """From an n-gram FST: each label's word, its cost alone as -ln(chance), and the pairs of labels."""
    at, flags, *_ = _header(data, b"ngram", "Gr.fst")
    if flags & 3 != 3:
        raise ValueError("graph/Gr.fst has no word list")
    names, at = _read_symbols(data, at)
    _, at = _read_symbols(data, at)
    states, futures, finals = struct.unpack_from("<QQQ", data, at)
    at += 24
    bitmaps = []
    for bits in (2 * states + 1, futures + states + 1, states):
        bitmaps.append(
            np.unpackbits(np.frombuffer(data, np.uint8, (bits + 63) // 64 * 8, at), bitorder="little")
        )
        at += len(bitmaps[-1]) // 8
    # State 0 has no history, and its children have one word each. A zero ends each state's futures.
    children = int(np.argmin(bitmaps[0][2:]))
    counts = np.diff(np.flatnonzero(bitmaps[1] == 0)[: children + 2]) - 1
    histories = np.frombuffer(data, "<i4", children + 1, at)
    at += 4 * (states + 1)
    rows = np.empty(counts.sum(), PAIR)
    rows["first"] = np.repeat(histories, counts)
    rows["second"] = np.frombuffer(data, "<i4", len(rows), at)
    rows["cost"] = np.frombuffer(data, "<f4", len(rows), at + 4 * (futures + states + 1 + finals))
    alone, pairs = np.split(rows, counts[:1])
    return names, dict(zip(alone["second"].tolist(), alone["cost"].tolist(), strict=True)), pairs


def _transitions(start: int, arcs: _Arcs, phone_of: dict[int, int]) -> NDArray[np.int32]:
    """The transition id that enters a phone, indexed by the phone before and the phone."""
    table: dict[tuple[int, int], int] = {}
    seen, waiting = {(start, 0)}, [(start, 0)]
    while waiting:
        state, before = waiting.pop()
        for transition, _, to in arcs[state]:
            phone = phone_of.get(transition)
            if phone and table.setdefault((before, phone), transition) != transition:
                raise ValueError("its phones depend on more than the phone before")
            if (step := (to, phone or before)) not in seen:
                seen.add(step)
                waiting.append(step)
    ids = np.zeros((PHONE_IDS, PHONE_IDS), np.int32)
    for pair, transition in table.items():
        ids[pair] = transition
    # An invented word may hold a pair that no English word does: borrow the nearest one.
    # No gap may stay, since id 0 consumes no audio and a loop of those aborts Vosk.
    any_way_in = {phone: transition for transition, phone in phone_of.items()}
    for phone in range(1, PHONE_IDS):
        column = ids[:, phone]
        if not column.any():
            column[:] = any_way_in[phone]
        known = np.flatnonzero(column)
        for before in np.flatnonzero(column == 0).tolist():
            kin = known[(known - FIRST_PHONE) // 4 == (before - FIRST_PHONE) // 4]
            column[before] = column[kin[0]] if len(kin) else np.bincount(column[known]).argmax()
    return ids


def _pronunciations(start: int, arcs: _Arcs, phone_of: dict[int, int]) -> set[tuple[int, bytes]]:
    """Each word's label with its phones, a byte each: the index in PHONES plus one."""
    found = set()
    waiting = [(start, b"", 0, False)]
    while waiting:
        state, phones, label, ended = waiting.pop()
        if ended and label:
            found.add((label, phones))
            continue
        for transition, output, to in arcs[state]:
            phone = phone_of.get(transition)
            if phone is None:
                waiting.append((to, phones, label or output, ended))
            elif phone >= FIRST_PHONE and not ended and len(phones) < LONGEST:
                index, place = divmod(phone - FIRST_PHONE, 4)
                waiting.append((to, phones + bytes([index + 1]), label or output, place in (END, ALONE)))
    return found
