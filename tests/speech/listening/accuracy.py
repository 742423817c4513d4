"""Measures the accuracy figures in docs/listening.md.

    python -m tests.speech.listening.accuracy [--piper] [SECTION...]

Needs GIBBLE_MODEL, and ../shared/speech for its recordings, room simulation and scoring.
"""

import argparse
import json
import os
import random
import runpy
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from itertools import product
from pathlib import Path
from statistics import mean

import numpy as np

from gibble.decks.library import Library
from gibble.folders import cache_folder
from gibble.text_files import read_dictionary
from gibble_speech.audio import RATE, decode_audio, read_audio, to_pcm, to_samples
from gibble_speech.coining import invent
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Listener, Vocabulary
from gibble_speech.listening.judging.habits import with_sayings
from gibble_speech.listening.recognizing.accents import tokens_of
from gibble_speech.model import find_model
from gibble_speech.sounds import sound_distance, word
from gibble_speech.speaking import Speaker
from tests.speech.listening import recordings
from tests.speech.listening.recordings import SHARED

VOICES = {"piper": ("host", "mentor"), "system": ("host", "mentor", "guest1", "guest2", "guest3")}
ALL_WORDS = 1_000_000
ENGLISH_STYLE = (
    "floob snargle kwee blorp zibble grunch wuggy splonk drizzet yooble thrump plimby gloop snerk vorple "
    "chumble skreeb frabble noodge quib"
)
SENTENCES = (
    "it is a kind of animal", "you can eat it", "no that is not what I meant", "think about the weather",
    "it lives in the water", "what does that mean", "try something bigger", "we use it every day",
)  # fmt: skip


def meanings():
    with tempfile.TemporaryDirectory() as empty:
        return Library(Path(empty)).meanings()


def in_places(audio, seed):
    """The audio as the composer would place it: near, and across a room."""
    composer, rng = runpy.run_path(str(SHARED / "compose.py")), np.random.default_rng(seed)
    dry = np.pad(to_samples(audio), int(0.3 * RATE))
    near = composer["add_noise"](dry, 35, rng)
    room = composer["add_noise"](composer["add_echo"](dry, rng), 15, rng)
    return {
        place: to_pcm(sound * 0.5 / np.abs(sound).max()) for place, sound in [("near", near), ("room", room)]
    }


class Tally:
    def __init__(self):
        self.hits, self.totals = defaultdict(float), defaultdict(int)

    def count(self, place, name, hit, of=1):
        self.hits[place, name] += hit
        self.totals[place, name] += of

    def table(self):
        table = defaultdict(dict)
        for place, name in sorted(self.totals):
            table[place][name] = round(100 * self.hits[place, name] / self.totals[place, name], 1)
        return dict(table)


def marked(judged):
    """The scorer's figures, for pairs of a case and its hearing."""
    scorer, tally = runpy.run_path(str(SHARED / "score.py")), Tally()
    for case, hearing in judged:
        place, said = case["place"], case["said"].split()
        tally.count(place, scorer["FLAGGED"][case["kind"]], hearing.verdict == "english")
        if case["kind"] == "legal":
            tally.count(place, "unsure", hearing.verdict == "unsure")
            tally.count(place, "words_right", len(said) - scorer["edits"](said, hearing.words), len(said))
    return tally.table()


def composed(listener, name, seeds, each=None, part=None):
    """The scorer's figures on composed recordings of people, over all of the seeds."""
    judged = []
    for seed in seeds:
        with tempfile.TemporaryDirectory() as out:
            recordings.compose(name, out, seed, each, part)
            for vocabulary, cases in recordings.cases(out):
                judged += [(case, listener.hear(read_audio(case["path"]), vocabulary)) for case in cases]
    return marked(judged)


def learning(listener, most=12):
    """Words wrong in each speaker's other sentences, before and after five of theirs in the same place."""
    composer = runpy.run_path(str(SHARED / "compose_fluent.py"))
    stage, tally = composer["Stage"](SHARED / "fluent", np.random.default_rng(0)), Tally()
    edits, rooms = runpy.run_path(str(SHARED / "score.py"))["edits"], stage.rooms
    for truth in sorted(SHARED.glob("fluent/talk/*/truth.tsv")):
        words, rows = read_dictionary(truth.parent / "dictionary.txt"), recordings.rows(truth)
        for speaker, place in product(sorted({row["speaker"] for row in rows}), ("near", "room", "party")):
            own = [row for row in rows if row["speaker"] == speaker][:most]
            if len(own) < most:
                continue
            stage.rooms = [stage.pick(rooms)]
            sounds = [
                to_pcm(stage.place(composer["load"](truth.parent / r["file"]), place) / 20) for r in own
            ]
            sayings = ()
            for sound in sounds[:5]:
                sayings = with_sayings(sayings, listener.hear(sound, Vocabulary(words, (), ())).sayings)
            for name, known, voice in [("before", None, ""), ("after", sayings, speaker + place)]:
                # The host adapts to a voice afresh once it has learnt, so its first sentence has only that.
                for row, sound in list(zip(own, sounds, strict=True))[5:]:
                    said, heard = (
                        row["said"].split(),
                        listener.hear(sound, Vocabulary(words, (), known), voice),
                    )
                    tally.count(place, name, edits(said, heard.words), len(said))
    return tally.table()


def interrupted(listener, count=100):
    """False alarms on people's dictionary words with a noise among them."""
    join, rng = runpy.run_path(str(SHARED / "compose.py"))["join"], np.random.default_rng(0)
    noises, tally = sorted((SHARED / "clips/noises").rglob("*.flac")), Tally()
    for language in sorted((SHARED / "clips/languages").iterdir()):
        known = sorted(language.glob("*.flac"))[:40]
        vocabulary = Vocabulary(tuple(word(clip.stem) for clip in known))
        for i in range(count):
            said = list(rng.choice(known, rng.integers(1, 4)))
            said.insert(rng.integers(len(said) + 1), noises[i % len(noises)])
            for place, sound in in_places(to_pcm(join(said, rng)), i).items():
                tally.count(place, "false_alarm", listener.hear(sound, vocabulary).verdict == "english")
    return tally.table()


def generated(listener, count, seed=0):
    rng, english, words = random.Random(seed), listener.english(), []
    for _ in range(count):
        words.append(invent(rng, words, english))
    return tuple(words)


def synthetic_cases(speaker, voices, words, rounds, seed=1):
    """Whole sentences from synthetic voices, as the composer would give them."""
    rng, nouns = random.Random(seed), [text for text in meanings() if " " not in text]
    for i in range(rounds):
        slip = rng.sample(words, rng.randint(1, 3))
        slip.insert(rng.randint(0, len(slip)), rng.choice(nouns))
        cases = [("legal", rng.sample(words, rng.randint(1, 5))) for _ in range(2)]
        cases += [("slip", slip), ("word", [rng.choice(nouns)])]
        cases += [("sentence", [sentence]) for sentence in SENTENCES[i : i + 1]]
        for kind, parts in cases:
            said = " ".join(getattr(part, "spelling", part) for part in parts)
            audio = decode_audio(speaker.say(parts, voices[i % len(voices)]))
            for place, sound in in_places(audio, i).items():
                yield {"kind": kind, "place": place, "said": said, "audio": sound}


def synthetic(listener, speaker, voices, words, rounds=20):
    cases = synthetic_cases(speaker, voices, words, rounds)
    return marked((case, listener.hear(case["audio"], Vocabulary(words))) for case in cases)


def said_back(listener, speaker, voice, count):
    """The percentage of generated words, in dictionaries of 60, recognised from the app's own voice."""
    right = []
    for seed in range(count // 60):
        words = generated(listener, 60, seed)
        for new in words:
            hearing = listener.hear(decode_audio(speaker.say([new], voice)), Vocabulary(words))
            right.append((hearing.verdict, hearing.words) == ("legal", (new.spelling,)))
    return round(100 * mean(right), 1)


def answers(listener, spoken, stock=None):
    """Percentages right, counting a homophone as right, for pairs of text and audio."""

    known = listener.pronunciations(ALL_WORDS)

    def ways(text):
        return set(product(*(known.get(token, [token]) for token in tokens_of(text))))

    def same(said, heard):
        return bool(ways(said) & ways(heard))

    tally, favoured = Tally(), meanings()
    for i, (text, audio) in enumerate(spoken):
        for place, sound in in_places(audio, i).items():
            transcript = listener.transcribe(sound, favoured)
            tally.count(place, "right", same(text, transcript.text))
            tally.count(
                place, "offered", any(same(text, t) for t in (transcript.text, *transcript.alternatives))
            )
            if stock:
                tally.count(place, "stock", same(text, stock(sound)))
    return tally.table()


def spoken_meanings(speaker, voices, count, seed=2):
    chosen = random.Random(seed).sample(meanings(), count)
    return [
        (text, decode_audio(speaker.say([text], voices[i % len(voices)]))) for i, text in enumerate(chosen)
    ]


def lone_words(listener, model):
    import vosk

    whole = vosk.Model(str(model))

    def stock(sound):
        recognizer = vosk.KaldiRecognizer(whole, RATE)
        recognizer.AcceptWaveform(sound)
        return json.loads(recognizer.FinalResult())["text"]

    clips = sorted((SHARED / "clips/english-words").rglob("*.flac"))
    return answers(listener, [(clip.stem, read_audio(clip)) for clip in clips], stock)


def coined(listener, speaker, count=40):
    """Learn words from a person, then hear that recording across a room, and the app's voice saying them."""
    clips = random.Random(3).sample(sorted((SHARED / "clips/languages").rglob("*.flac")), count)
    learnt, tally = [], Tally()
    for i, clip in enumerate(clips):
        places = in_places(read_audio(clip), i)
        try:
            learnt.append((listener.learn(places["near"]), clip.stem, places["room"]))
        except SpeechError:
            tally.count("coined", "refused", 1, count)
    vocabulary = Vocabulary(tuple(new for new, _, _ in learnt))
    for new, spelling, room in learnt:
        tally.count("coined", "distance", sound_distance(new.sounds, word(spelling).sounds))
        voices = {"room": room, "app": speaker.say([new]), "typed": speaker.say([word(spelling)], "mentor")}
        for name, audio in voices.items():
            hearing = listener.hear(audio if name == "room" else decode_audio(audio), vocabulary)
            tally.count("coined", name, hearing.words == (new.spelling,))
    return tally.table()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*")
    parser.add_argument("--piper", action="store_true", help="speak with Piper's voices, not espeak's")
    args = parser.parse_args()
    model = find_model(Path(os.environ["GIBBLE_MODEL"]), cache_folder())
    listener = Listener(model, cache_folder())
    engine = "piper" if args.piper else "system"
    voices = VOICES[engine]
    with closing(Speaker(engine, cache_folder())) as speaker:
        speaker.start()
        if speaker.notice:
            sys.exit(speaker.notice)
        english_style = tuple(map(word, ENGLISH_STYLE.split()))
        sections = {
            "fluent": lambda: composed(listener, "fluent", range(3)),
            "joined": lambda: composed(listener, "clips", range(3)),
            "learning": lambda: learning(listener),
            "interrupted": lambda: interrupted(listener),
            "english-style": lambda: synthetic(listener, speaker, voices, english_style),
            "18": lambda: synthetic(listener, speaker, voices, generated(listener, 18)),
            "60": lambda: synthetic(listener, speaker, voices, generated(listener, 60)),
            "600": lambda: synthetic(listener, speaker, voices, generated(listener, 600)),
            "said-back": lambda: said_back(listener, speaker, "mentor", 300),
            "answers": lambda: answers(listener, spoken_meanings(speaker, voices, 100)),
            "lone-words": lambda: lone_words(listener, model),
            "coined": lambda: coined(listener, speaker),
        }
        for name in args.sections or sections:
            print(name, json.dumps(sections[name]()), flush=True)


if __name__ == "__main__":
    main()
