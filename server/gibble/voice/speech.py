"""The host's voice and listener, each in a process of its own and each optional."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from gibble.folders import cache_folder
from gibble.voice import examples
from gibble.voice.meanings import Meanings
from gibble.voice.phonics import RealPhonics
from gibble.voice.understanding import Classifier, English, Gist
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Listener, Models
from gibble_speech.sentences import Vectors, find_sentences
from gibble_speech.speaking import Speaker
from gibble_speech.worker import Worker

LISTENER_SECONDS = 20
# The first start builds the graph for talk, which may take minutes on a small computer.
FIRST_START_SECONDS = 600

ListenerProcess = Worker[Listener]


def sentences_at_hand() -> Path | None:
    """The sentence model that was named, or else the cached one."""
    named = os.environ.get("GIBBLE_SENTENCES")
    return find_sentences(Path(named) if named else None, cache_folder())


@dataclass
class Speech:
    speaker: Speaker | None = None
    listener: ListenerProcess | None = None
    meanings: Meanings = field(default_factory=Meanings)
    phonics: RealPhonics = field(init=False)
    english: English | None = None
    # What the listener lacks or is fetching, if anything.
    listening_help: str = ""
    closed: bool = False
    _fitting: Lock = field(default_factory=Lock, repr=False)

    def __post_init__(self) -> None:
        self.phonics = RealPhonics(meanings=self.meanings)

    def start_listening(self, models: Models) -> None:
        """Takes over from any listener that is running, once it is ready."""
        recipe = (models, cache_folder(), examples.usage())
        listener = Worker(Listener, *recipe, timeout=LISTENER_SECONDS, start_timeout=FIRST_START_SECONDS)
        try:
            # Each takes seconds the first time.
            with ThreadPoolExecutor(1) as beside:
                fitting = beside.submit(self.understanding)
                listener.start()
                fitting.result()
            english = listener.call(Listener.english)
        except SpeechError:
            listener.close()
            raise
        earlier, self.listener, self.phonics = self.listener, listener, RealPhonics(english, self.meanings)
        if earlier:
            earlier.close(after_its_job=True)
        if self.closed:
            listener.close()

    def understanding(self) -> English:
        """Typed questions need it even on a host that cannot listen."""
        with self._fitting:
            if not self.english:
                with ThreadPoolExecutor(1) as beside:
                    gist = beside.submit(Gist, cache_folder())
                    self.english = English(Classifier(cache_folder()), gist.result())
            return self.english

    def use_sentences(self, folder: Path) -> None:
        """From now on, meaning comes from the sentence model in that folder, which the listener runs."""
        self._vectors(folder, ["hello"])
        self.english = English(self.understanding().classifier, Gist(cache_folder(), folder, self._vectors))
        self.meanings.use(folder)

    def _vectors(self, folder: Path, texts: Sequence[str]) -> Vectors:
        assert self.listener
        return self.listener.call(Listener.meanings, folder, texts)

    def close(self) -> None:
        self.closed = True
        for engine in (self.speaker, self.listener, self.meanings):
            if engine:
                engine.close()
