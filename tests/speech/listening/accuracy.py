"""Measures the accuracy figures in docs/figures.md.

    PYTHONPATH=speech python -m tests.speech.listening.accuracy [SECTION...]

Needs the models, and ../shared/speech for its recordings, rooms and scoring.
"""

import argparse
import json
import random
import runpy
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import mean

import numpy as np

from fitting import recordings
from fitting.folders import RECORDINGS
from gibble.bench.materials import speech_models
from gibble.decks.library import Library
from gibble.folders import cache_folder
from gibble.games.flibble import letters
from gibble.simulation.acoustics import picked_up
from gibble.voice import examples, hearing
from gibble_speech.audio import RATE, decode_audio, read_audio, to_pcm
from gibble_speech.coining import invent
from gibble_speech.listening import Listener, Vocabulary
from gibble_speech.listening.judging import learning
from gibble_speech.sounds import phones_of, word
from gibble_speech.speaking import Speaker

PLACES = ("near", "room", "party")
SAYINGS_A_WORD = 3


@cache
def script(name):
    return runpy.run_path(str(RECORDINGS / name))


def placed(file, place, rng):
    composer = script("compose_fluent.py")
    stage = composer["Stage"](RECORDINGS / "fluent", rng)
    return to_pcm(np.clip(stage.place(composer["load"](file), place) / 20, -1, 1))


class Tally:
    def __init__(self):
        self.hits, self.totals = defaultdict(float), defaultdict(int)

    def count(self, place, name, hit, of=1):
        self.hits[place, name] += hit
        self.totals[place, name] += of

    def count_right(self, place, name, said, heard):
        self.count(place, name, len(said) - script("score.py")["edits"](said, heard), len(said))

    def mark(self, case, heard):
        """As the scorer does."""
        place = case["place"]
        self.count(place, script("score.py")["FLAGGED"][case["kind"]], heard.verdict == "english")
        if case["kind"] == "legal":
            self.count(place, "unsure", heard.verdict == "unsure")
            self.count_right(place, "words_right", case["said"].split(), heard.words)

    def table(self):
        table = defaultdict(dict)
        for place, name in sorted(self.totals):
            table[place][name] = round(100 * self.hits[place, name] / self.totals[place, name], 1)
        return dict(table)


def joined(listener, seeds, each=None):
    """On five adults' single words, joined. The fits have heard three of them, so this is for tests only."""
    tally = Tally()
    for seed in seeds:
        with tempfile.TemporaryDirectory() as out:
            recordings.compose(RECORDINGS / "clips", Path(out), seed, each, "clips")
            for vocabulary, cases in recordings.cases(Path(out)):
                for case in cases:
                    tally.mark(case, listener.hear(read_audio(case["path"]), vocabulary))
    return tally.table()


def indonesian(listener, seeds=range(3)):
    """Each half of the speakers is heard untaught, and then as taught by the other half."""
    tallies = {"untaught": Tally(), "taught": Tally()}
    for half in (0, 1):
        with tempfile.TemporaryDirectory() as folder:
            clips, teachers = _with_half_of_the_speakers(Path(folder, "clips"), half)
            lessons = {}
            for seed in seeds:
                recordings.compose(clips, out := Path(folder, str(seed)), 2 * seed + half, each=5)
                for vocabulary, cases in recordings.cases(out):
                    name = cases[0]["path"].parent.name
                    lessons[name] = lessons.get(name) or _taught(listener, vocabulary, teachers[name])
                    for case in cases:
                        audio = read_audio(case["path"])
                        tallies["untaught"].mark(case, listener.hear(audio, vocabulary))
                        tallies["taught"].mark(case, listener.hear(audio, lessons[name]))
    return {name: tally.table() for name, tally in tallies.items()}


def _with_half_of_the_speakers(folder, half):
    """The clips, and the other half's recordings of each language."""
    clips, others = recordings.fluent_part(folder, "aside"), {}
    for truth in list(clips.glob("talk/*/truth.tsv")):
        rows = recordings.rows(truth)
        truth.unlink()
        if truth.parent.name.startswith("indonesian"):
            own = sorted({row["speaker"] for row in rows})[half::2]
            recordings.write_rows(truth, [row for row in rows if row["speaker"] in own])
            theirs = [
                (truth.parent / row["file"], row["said"].split()) for row in rows if row["speaker"] not in own
            ]
            others[truth.parent.name] = theirs
    return clips, others


def _taught(listener, vocabulary, said):
    """From recordings in any of the places, until each word has been said three times, if it can be."""
    rng, counts, sayings = np.random.default_rng(0), Counter(), []
    for file, words in random.Random(0).sample(said, len(said)):
        if wanted := {text for text in words if counts[text] < SAYINGS_A_WORD}:
            counts.update(words)
            heard = listener.hear(placed(file, rng.choice(PLACES), rng), vocabulary)
            sayings += [
                one for one in learning.sayings_in(heard, words, vocabulary) if one.spelling in wanted
            ]
    return replace(vocabulary, sayings=learning.latest(sayings))


def new_words(listener):
    """Phones right in Levenik's pseudowords, against how gibble reads their spelling."""
    tally, rng = Tally(), np.random.default_rng(0)
    truth = RECORDINGS / "fluent/talk/pseudowords-levenik/truth.tsv"
    for row in recordings.rows(truth):
        for place in PLACES:
            heard = [
                phones_of(one.sounds) for one in listener.coin(placed(truth.parent / row["file"], place, rng))
            ]
            tally.count_right(place, "phones_right", phones_of(word(row["said"]).sounds), (*heard, ())[0])
    return tally.table()


def answers(listener, model):
    """Lone English words by the speakers who are held aside. A homophone counts as right."""
    import vosk

    tally, rng, known, stock = (
        Tally(),
        np.random.default_rng(0),
        listener.english().pronunciations,
        vosk.Model(str(model)),
    )
    with tempfile.TemporaryDirectory() as folder:
        favoured = Library(Path(folder)).meanings()
        truths = sorted(recordings.fluent_part(Path(folder, "clips"), "aside").glob("english/*/truth.tsv"))
        lone = [
            (truth.parent / row["file"], row["said"]) for truth in truths for row in recordings.rows(truth)
        ]
        for file, said in (one for one in lone if " " not in one[1]):
            for place in PLACES:
                audio, recognizer = placed(file, place, rng), vosk.KaldiRecognizer(stock, RATE)
                recognizer.AcceptWaveform(audio)
                texts = {
                    "ours": listener.transcribe(audio, favoured).text,
                    "stock": json.loads(recognizer.FinalResult())["text"],
                }
                for name, text in texts.items():
                    tally.count(
                        place, name, not {*known.get(said, [said])}.isdisjoint(known.get(text, [text]))
                    )
    return tally.table() | {"words": tally.totals["near", "ours"]}


def racks(listener, count=30):
    """The percentage of words from a rack, in Piper's voices, that the first guess spells exactly."""
    chance, noise, exact = random.Random(0), np.random.default_rng(0), []
    with closing(Speaker("piper", cache_folder())) as speaker:
        speaker.start()
        assert not speaker.notice, speaker.notice
        for _ in range(count):
            rack, _ = letters.refill("", letters.BAG, chance)
            for voice, text in zip(("host", "mentor") * 2, letters.sayable(rack, chance, 4), strict=False):
                audio = picked_up(decode_audio(speaker.say([word(text)], voice)), noise, room=False)
                heard = (
                    item
                    for one in listener.talk(audio, hearing.WORD_FROM_LETTERS, rack).readings
                    for item in one.heard
                )
                guesses = (
                    item.sounded[0].spelling for item in heard if item.kind == "unknown" and item.sounded
                )
                exact.append(next(guesses, "") == text)
    return {"exact": round(100 * mean(exact), 1), "words": len(exact)}


def said_back(listener, speaker, voice, count):
    """The percentage of generated words, in dictionaries of 60, recognised from the app's own voice."""
    right, english = [], listener.english()
    for seed in range(count // 60):
        chance, words = random.Random(seed), []
        for _ in range(60):
            words.append(invent(chance, words, english))
        for new in words:
            heard = listener.hear(decode_audio(speaker.say([new], voice)), Vocabulary(tuple(words)))
            right.append((heard.verdict, heard.words) == ("legal", (new.spelling,)))
    return round(100 * mean(right), 1)


def main():
    models = speech_models()
    listener = Listener(models, cache_folder(), examples.usage())
    sections = {
        "indonesian": lambda: indonesian(listener),
        "ear-alone": lambda: indonesian(Listener(replace(models, vosk=None), cache_folder()), seeds=[0]),
        "new-words": lambda: new_words(listener),
        "answers": lambda: answers(listener, models.vosk),
        "racks": lambda: racks(listener),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=", ".join(sections))
    for name in parser.parse_args().sections or sections:
        print(name, json.dumps(sections[name]()), flush=True)


if __name__ == "__main__":
    main()
