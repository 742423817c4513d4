"""The host's voice and listener, each in a process of its own and each optional."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from gibble.folders import cache_folder
from gibble.voice import examples
from gibble.voice.phonics import RealPhonics
from gibble.voice.understanding import Classifier
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Listener, Models
from gibble_speech.speaking import Speaker
from gibble_speech.worker import Worker

LISTENER_SECONDS = 20
# The first start builds the graph for talk, which may take minutes on a small computer.
FIRST_START_SECONDS = 600

ListenerProcess = Worker[Listener]


@dataclass
class Speech:
    speaker: Speaker | None = None
    listener: ListenerProcess | None = None
    phonics: RealPhonics = field(default_factory=RealPhonics)
    classifier: Classifier | None = None
    # What the listener lacks or is fetching, if anything.
    listening_help: str = ""
    closed: bool = False

    def start_listening(self, models: Models) -> None:
        """Takes over from any listener that is running, once it is ready."""
        recipe = (models, cache_folder(), examples.usage())
        listener = Worker(Listener, *recipe, timeout=LISTENER_SECONDS, start_timeout=FIRST_START_SECONDS)
        try:
            # Each takes seconds the first time.
            with ThreadPoolExecutor(1) as beside:
                fitting = beside.submit(lambda: self.classifier or Classifier(cache_folder()))
                listener.start()
                self.classifier = fitting.result()
            english = listener.call(Listener.english)
        except SpeechError:
            listener.close()
            raise
        earlier, self.listener, self.phonics = self.listener, listener, RealPhonics(english)
        if earlier:
            earlier.close(after_its_job=True)
        if self.closed:
            listener.close()

    def close(self) -> None:
        self.closed = True
        for engine in (self.speaker, self.listener):
            if engine:
                engine.close()
