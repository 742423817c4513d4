"""`gibble doctor`: what would spoil a party, and how to mend it. It downloads nothing."""

import asyncio
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict, dataclass
from importlib.resources import files
from pathlib import Path

import click

from gibble.cli.ears import Search
from gibble.cli.model import ear_option, model_option, piper_by_default, voice_option
from gibble.cli.options import input_option, output_option
from gibble.folders import cache_folder, data_folder
from gibble.games.moves import line
from gibble.host.network.certificate import kept_certificate
from gibble.host.network.servers import HTTP_PORT, HTTPS_PORT, addresses, listen_on
from gibble.lines.catalogue import plain, render, spec_of
from gibble.speaker import loop_back
from gibble.speaker.sound import Sound
from gibble.voice.speech import sentences_at_hand
from gibble_speech import sentences
from gibble_speech.audio import RATE, decode_audio, to_samples
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Listener, Models
from gibble_speech.speaking import Engine, Speaker, piper
from gibble_speech.worker import START_SECONDS, Worker

LEAST_FREE_MEGABYTES = 20


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    detail: str
    mend: str = ""


@click.command()
@model_option
@ear_option
@voice_option
@click.option("--host", default="0.0.0.0", help="The address to check the ports on.")
@click.option("--port", type=int, default=HTTP_PORT, show_default=True)
@click.option("--https-port", type=int, default=HTTPS_PORT, show_default=True)
@click.option("--data", type=click.Path(path_type=Path), help="The folder for saves.")
@input_option
@output_option
@click.option(
    "--sound/--no-sound",
    default=None,
    help="Play a line and listen to it. By default, if gibble speaker could run.",
)
@click.option("--json", "as_json", is_flag=True, help="A line of JSON for each check.")
def command(
    model: Path | None,
    ear: Path | None,
    voice: Engine | None,
    host: str,
    port: int,
    https_port: int,
    data: Path | None,
    microphone: str | None,
    loudspeaker: str | None,
    sound: bool | None,
    as_json: bool,
) -> None:
    """Check the set-up, and say how to mend it."""

    def findings() -> Iterator[Finding]:
        yield check_model("model", "vosk", model)
        yield check_model("ear", "ear", ear)
        yield check_sentences()
        yield check_voice(voice)
        yield check_port("port", host, port)
        yield check_port("https-port", host, https_port)
        yield check_network()
        yield check_data(data_folder(data))
        yield check_certificate(data_folder(data))
        yield check_pages()
        if sound is not False:
            yield check_sound(microphone, loudspeaker, needed=bool(sound or microphone or loudspeaker))

    failed = []
    for finding in findings():
        if not finding.ok:
            failed.append(finding.check)
        if as_json:
            click.echo(json.dumps(asdict(finding)))
            continue
        mark = click.style("ok  ", fg="green") if finding.ok else click.style("MEND", fg="red", bold=True)
        click.echo(f"{mark}  {finding.check:<12} {finding.detail}")
        if finding.mend:
            click.echo(f"{'':<19}{finding.mend}")
    if failed:
        raise click.ClickException(f"To mend: {', '.join(failed)}.")


def check_model(check: str, name: str, chosen: Path | None) -> Finding:
    """Of one ear, by itself."""

    def start(models: Models) -> None:
        # In a child, as a damaged model or library can crash.
        with closing(Worker(Listener, models, cache_folder(), timeout=START_SECONDS)) as listener:
            listener.start()

    at_hand = Search().with_what_is_at_hand(name, chosen)
    search = at_hand.used_by(start)
    if folder := search.found.get(name):
        return Finding(check, True, plain(render(line(f"listening.{name}_listens", folder=str(folder)))))
    cause = search.failed.get(name) or plain(render(line("listening.not_fetched")))
    detail, mend = (
        plain(render(line(f"listening.{key}_{name}", cause=cause))) for key in ("without", "mend")
    )
    damaged = at_hand.found.get(name) if not chosen else None
    return Finding(check, False, detail, f"Delete {damaged}. {mend}" if damaged else mend)


def check_sentences() -> Finding:
    folder = None
    try:
        if not (folder := sentences_at_hand()):
            raise SpeechError(plain(render(line("listening.not_fetched"))))
        # In a child, as a damaged model or library can crash.
        with closing(Worker(Path, folder, timeout=START_SECONDS)) as child:
            child.call(sentences.vectors, ["hello"])
    except (SpeechError, OSError) as error:
        detail, mend = (
            plain(render(line(f"listening.{key}_sentences", cause=str(error)))) for key in ("without", "mend")
        )
        damaged = folder and folder.is_relative_to(cache_folder())
        return Finding("sentences", False, detail, f"Delete {folder}. {mend}" if damaged else mend)
    return Finding("sentences", True, plain(render(line("listening.sentences_work", folder=str(folder)))))


def check_voice(engine: Engine | None) -> Finding:
    mend = "Reinstall gibble; on macOS or Windows, add an English voice in the system's settings."
    try:
        if engine == "piper":
            mend = "While online, run: gibble say --voice piper hello"
            piper.require_piper()
            if not piper.has_voices(cache_folder()):
                raise SpeechError("Piper's voices have not been downloaded.")
            mend = f"Delete {cache_folder() / 'voices'}. {mend}"
        with closing(Speaker(engine or "system", cache_folder())) as speaker:
            advice = _try_piper(speaker) if engine is None and piper_by_default() else ""
            samples = to_samples(decode_audio(speaker.say(["Welcome to the party."])))
        if engine and speaker.notice:
            raise SpeechError(speaker.notice)
        if len(samples) < RATE // 2 or abs(samples).max() < 0.01:
            raise SpeechError("The voice makes no sound.")
    except SpeechError as error:
        return Finding("voice", False, str(error), mend)
    detail = "Piper speaks." if speaker.engine == "piper" else "The system's voice speaks."
    return Finding("voice", True, detail, advice)


def _try_piper(speaker: Speaker) -> str:
    """As a host would. Gives the reason if it is not to speak."""
    if not piper.has_voices(cache_folder()):
        return "Piper's voice is clearer. gibble fetches it the next time that it starts online."
    speaker.take_up_piper()
    return speaker.notice


def check_port(option: str, host: str, port: int) -> Finding:
    try:
        listen_on(host, port).close()
    except OSError as error:
        return Finding(option, False, str(error), f"Set --{option}, or --host, when you start gibble.")
    return Finding(option, True, f"Port {port} is free.")


def check_network() -> Finding:
    if found := addresses():
        advice = "If phones cannot connect, put them on the same Wi-Fi and let Python through the firewall."
        return Finding("network", True, f"This computer is at {', '.join(found)}.", advice)
    detail = "No network, which is enough for playing round this computer."
    return Finding(
        "network", True, detail, "For phones, join a Wi-Fi network or hotspot; it needs no internet."
    )


def check_data(data: Path) -> Finding:
    mend = "Free some space or allow writing there, or choose another folder with --data."
    try:
        nearest = next(folder for folder in (data, *data.absolute().parents) if folder.exists())
        with tempfile.TemporaryFile(dir=nearest) as trial:
            trial.write(b"gibble")
        free = shutil.disk_usage(nearest).free >> 20
    except OSError as error:
        return Finding("data", False, f"Games cannot be saved in {data}: {error.strerror}.", mend)
    if free < LEAST_FREE_MEGABYTES:
        return Finding("data", False, f"The disk that holds {data} has only {free} MB free.", mend)
    return Finding("data", True, f"Games are saved in {data}.")


def check_certificate(data: Path) -> Finding:
    certificate = kept_certificate(data)
    if not certificate.cert.exists():
        return Finding("certificate", True, "None yet: gibble makes one when it starts.")
    if problem := certificate.problem():
        mend = "Start gibble, which makes a new one; phones will then show their warning once more."
        return Finding("certificate", False, f"{certificate.cert} cannot be used: {problem}.", mend)
    return Finding("certificate", True, f"{certificate.cert} is in date.")


def check_pages() -> Finding:
    static = files("gibble_web") / "static"
    if static.is_dir() and any(page.name.endswith(".html") for page in static.iterdir()):
        return Finding("pages", True, "The pages are built.")
    return Finding(
        "pages", False, "The pages have not been built.", "Reinstall gibble, or use python3 run.py."
    )


def check_sound(microphone: str | None, loudspeaker: str | None, *, needed: bool) -> Finding:
    with closing(Sound(microphone, loudspeaker)) as sound:
        try:
            hearing, playing = sound.open()
        except SpeechError as error:
            if needed:
                return Finding("sound", False, str(error))
            return Finding("sound", True, "Not checked. Only gibble speaker needs it.", str(error))
        try:
            with closing(Speaker()) as voice:
                spoken = decode_audio(voice.say([spec_of("speaker.check").text]))
            verdict = loop_back.judge(asyncio.run(loop_back.record(sound, spoken)))
        except SpeechError as error:
            return Finding("sound", False, str(error))
    return Finding(
        "sound", verdict.ok, f'From "{playing.name}" to "{hearing.name}": {verdict.detail}', verdict.mend
    )
