"""After one tap, synthesized voices play through the table's microphone alone, in real time."""

import base64
import json
import re
import time

import pytest

from gibble_speech.audio import RATE, decode_audio
from gibble_speech.sounds import Pronounced

# A microphone that hears whatever the test plays to it, and the page's own loudspeaker at a quarter strength.
MICROPHONE = """
const connect = AudioNode.prototype.connect, loudspeakers = new Map();
AudioNode.prototype.connect = function (target, ...rest) {
  if (target instanceof AudioDestinationNode) connect.call(this, loudspeakerOf(this.context));
  return connect.call(this, target, ...rest);
};
function loudspeakerOf(context) {
  if (!loudspeakers.has(context)) loudspeakers.set(context, context.createMediaStreamDestination());
  return loudspeakers.get(context);
}
navigator.mediaDevices.getUserMedia = async () => {
  const room = new AudioContext(), microphone = room.createMediaStreamDestination();
  const hum = new OscillatorNode(room, {frequency: 50});
  hum.connect(new GainNode(room, {gain: 0.001})).connect(microphone);
  hum.start();
  const meter = new AnalyserNode(room), samples = new Float32Array(meter.fftSize), wired = new Set();
  let lastSound = 0;
  setInterval(() => {
    for (const loudspeaker of loudspeakers.values()) {
      if (wired.has(loudspeaker)) continue;
      wired.add(loudspeaker);
      const sound = room.createMediaStreamSource(loudspeaker.stream);
      sound.connect(new GainNode(room, {gain: 0.25})).connect(microphone);
      sound.connect(meter);
    }
    meter.getFloatTimeDomainData(samples);
    if (samples.some(sample => Math.abs(sample) > 0.01)) lastSound = performance.now();
  }, 20);
  window.silentFor = () => (performance.now() - lastSound) / 1000;
  window.talk = async wav => {
    const buffer = await room.decodeAudioData(Uint8Array.from(atob(wav), c => c.charCodeAt(0)).buffer);
    const voice = new AudioBufferSourceNode(room, {buffer});
    voice.connect(microphone);
    voice.start();
    await new Promise(done => voice.onended = done);
  };
  return microphone.stream;
};
"""
PATIENCE_SECONDS = 90
QUIET_SECONDS = 1.5
REPLY_SECONDS = 8
VOICES = ("guest1", "guest2", "guest3")
READ_BACK = re.compile(r"Yes\?|Is that right\?|Shall I|for everyone\?|this round\?")


class Talkers:
    """People who wait for the host to finish, and say a thing again if nothing came of it."""

    def __init__(self, party, speaker):
        self.page, self.speaker = party.table.page, speaker
        self.view, self.said, self.playing, self.changed = None, [], False, time.monotonic()
        self.begun = []
        self.page.add_init_script(MICROPHONE)
        self.page.on("websocket", self.follow)
        self.page.reload()
        party.table.press("Turn on sound and microphone")
        self.wait(lambda: self.view and self.view["room"]["microphones"])

    def follow(self, socket):
        socket.on("framereceived", self.note)
        socket.on("framesent", self.note)

    def note(self, frame):
        if isinstance(frame, bytes) or not frame.startswith("42"):
            return
        event, payload = json.loads(frame[frame.index("[") :])
        if event == "view":
            self.view = payload
        elif event == "playing":
            self.playing = payload["on"]
            self.begun += [payload["text"]] if self.playing else []
        elif event == "say":
            texts = (line["text"] for line in payload["lines"])
            self.said += ["".join(p if isinstance(p, str) else p["spelling"] for p in text) for text in texts]
        self.changed = time.monotonic()

    def wait(self, happened, seconds=PATIENCE_SECONDS):
        deadline = time.monotonic() + seconds
        while not (outcome := happened()) and time.monotonic() < deadline:
            self.page.wait_for_timeout(100)
        return outcome

    def listen(self):
        assert self.wait(lambda: not self.playing and time.monotonic() - self.changed > QUIET_SECONDS)

    def utter(self, *parts, voice):
        self.page.evaluate("wav => talk(wav)", base64.b64encode(self.speaker.say(parts, voice)).decode())

    def say(self, *parts, until):
        """`until` is something that the host will say, or a condition."""
        for voice in VOICES:
            self.listen()
            start = len(self.said)
            self.utter(*parts, voice=voice)
            heard = until if callable(until) else lambda start=start: until in " ".join(self.said[start:])
            if self.wait(heard, REPLY_SECONDS):
                return
        raise AssertionError(f"Nothing came of {parts}. The host said: {self.said[-8:]}")

    def agree(self, *parts, until):
        """Says it, and says yes if it is read back."""
        start = len(self.said)
        done = until if callable(until) else lambda: until in " ".join(self.said[start:])
        self.say(*parts, until=lambda: done() or any(map(READ_BACK.search, self.said[start:])))
        if not done():
            self.say("Yes, please", until=done)

    @property
    def kinds(self):
        return [offer["kind"] for offer in self.view["offers"]]

    def offered(self, *kinds):
        """Waits for the host to ask one of these, and says which."""

        def asked():
            return next((one for one in self.view["offers"] if one["kind"] in kinds), None)

        assert self.wait(asked), self.said[-8:]
        return asked()

    def word(self, meaning):
        dictionary = self.view["board"]["dictionary"]
        return Pronounced(**next(term["word"] for term in dictionary if meaning in term["meanings"]))

    def join(self, name):
        self.agree(
            f"Hi, my name is {name}", until=lambda: name in [one["name"] for one in self.view["seats"]]
        )

    def hurry(self):
        pace = self.view["settings"]["pace"]
        self.agree(
            "Gibble, set voice speed to very fast", until=lambda: self.view["settings"]["pace"] != pace
        )


def test_a_player_joins_by_saying_their_name(party, speaker):
    Talkers(party, speaker).join("Margaret")

    party.table.sees("Margaret")


def test_the_host_stops_talking_when_it_is_told_to(party, speaker):
    # Silence is how the test knows.
    for name in ("Menu", "Music", "Close"):
        party.table.press(name)
    table = Talkers(party, speaker)
    table.say("Gibble, how do we play?", until=lambda: table.playing)
    rules, sent = table.begun[-1], len(table.said)
    length = len(decode_audio(speaker.say([rules], "host"))) / 2 / RATE
    began = time.monotonic()
    assert table.wait(lambda: table.page.evaluate("silentFor()") < 0.1)

    table.utter("Gibble, stop!", voice=VOICES[0])

    assert table.wait(lambda: table.page.evaluate("silentFor()") > QUIET_SECONDS)
    sounded = time.monotonic() - began - table.page.evaluate("silentFor()")
    assert sounded < 0.75 * length, "the line was cut short"
    assert table.begun[-1] == rules, "and no other was begun"
    assert not any(table.said[sent:])
    assert not table.view["seats"], "its own voice made no move"


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_a_round_of_each_game_is_played_through_the_microphone_alone(party, speaker):
    table = Talkers(party, speaker)
    table.hurry()
    table.join("Margaret")
    table.say("Gibble, add a bot", until="Gizmo")
    table.say("Gibble, add a bot", until="Widget")

    table.say("Hey Gibble, can we play Flibble please?", until="open cards")
    table.offered("spell")
    table.say("What are the choices?", until="You can say")
    table.agree("the first one", until="One, two, three!")
    table.offered("tell")
    table.agree("It was number two", until="means")
    for _bot in range(2):
        table.offered("call")
        table.agree("Four, no wait, three", until=lambda: "call" not in table.kinds)
    assert table.wait(lambda: table.view["board"]["round"] == 2)
    assert sum(standing["cubes"] for standing in table.view["board"]["standings"]) >= 1

    table.agree("Gibble, end the game", until=lambda: table.view["phase"] == "lobby")
    table.agree("Let's play Gibberers", until="civilization")
    table.agree("Let's call it Zambonia", until="Long live")
    table.agree("Gibble, quick start", until="Ritual")
    i, know = table.word("I"), table.word("know")
    table.say(i, " ", know, ", Margaret", until=lambda: "introduce" not in table.kinds)
    table.offered("know")
    assert table.wait(lambda: table.view["board"]["talk"]), "the app explains its word"
    table.say("Gibble, what does ", know, " mean", until="means know")
    table.say(i, " ", know, until="your answer")
    table.say("Is it a telephone?", until='"telephone"')
    table.say("yes", until=lambda: any(talk["kind"] == "wrong" for talk in table.view["board"]["talk"]))
    table.agree("Gibble, we give up", until="You gave up.")
    table.say("next round", until=lambda: table.view["phase"] != "apply")
    assert table.view["board"]["slips"] == 0
