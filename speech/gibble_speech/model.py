"""Finding the Vosk model: the folder or zip that the user named, the cached one, or a download."""

import hashlib
import sys
import threading
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path
from typing import Any

from gibble_speech.downloads import Progress, download, put_in_place, staging_for
from gibble_speech.errors import SpeechError
from gibble_speech.worker import START_SECONDS, Worker

NAME = "vosk-model-small-en-us-0.15"
SOURCES = (
    f"https://huggingface.co/rhasspy/vosk-models/resolve/main/en/{NAME}.zip",
    f"https://alphacephei.com/vosk/models/{NAME}.zip",
)
SHA256 = "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"
MAX_UNPACKED_BYTES = 1 << 30
VOSK_MISREADS_ACCENTS = sys.platform == "win32"
_LANDMARK = "am/final.mdl"
_working_folder = threading.Lock()


def find_model(chosen: Path | None, cache: Path) -> Path | None:
    """The model's folder, without downloading. None if none was chosen and none is cached."""
    if chosen is None:
        return _model_in(cache / "models" / NAME)
    chosen = chosen.expanduser().absolute()
    if chosen.is_file():
        return _unpacked(chosen, cache)
    if not chosen.is_dir():
        raise SpeechError(f"There is no speech model at {chosen}.")
    if folder := _model_in(chosen):
        return folder
    raise SpeechError(f"The folder {chosen} holds no Vosk model: {_LANDMARK} is missing.")


def download_model(
    cache: Path, progress: Progress | None = None, sources: Sequence[str] = SOURCES, sha256: str = SHA256
) -> Path:
    """Caches the model from the first source whose copy has the right checksum and loads."""
    destination = cache / "models" / NAME
    causes = []
    for url in sources:
        with staging_for(destination) as staging:
            if _model_in(destination):  # Another process fetched it while we waited.
                return destination
            archive = staging / f"{NAME}.zip"
            try:
                download(url, archive, progress, sha256)
                _install(archive, staging, destination)
                return destination
            except SpeechError as error:
                causes.append(str(error).rstrip("."))
    raise SpeechError(f"The speech model could not be downloaded ({'; '.join(dict.fromkeys(causes))}).")


def load_model(folder: Path) -> Any:
    """A `vosk.Model`. On Windows Vosk misreads accents in a path, such as the temporary folder of José."""
    import vosk

    if str(folder).isascii() or not VOSK_MISREADS_ACCENTS:
        return vosk.Model(str(folder))
    # A short (8.3) path would also do, but many disks keep none.
    with _working_folder, chdir(folder):
        return vosk.Model(".")


def _check_loads(folder: Path) -> None:
    """Raises unless Vosk can listen with this model. In a child, as a damaged one can crash Vosk."""
    worker = Worker(_load, folder, timeout=START_SECONDS)
    try:
        worker.start()
    except SpeechError as error:
        raise SpeechError(f"Vosk cannot load the model {folder.name}.") from error
    finally:
        worker.close()


def _load(folder: Path) -> None:
    import vosk

    # A truncated graph shows only once a recognizer is built.
    vosk.KaldiRecognizer(load_model(folder), 16000)


def _model_in(folder: Path) -> Path | None:
    """Unzipping often wraps the model in one more folder. Among several, ours comes first."""
    places = [folder, folder / NAME, *sorted(folder.glob("*/"))]
    return next((place for place in places if (place / _LANDMARK).is_file()), None)


def _unpacked(archive: Path, cache: Path) -> Path:
    status = archive.stat()
    identity = hashlib.sha256(ascii((str(archive), status.st_size, status.st_mtime_ns)).encode())
    destination = cache / "models" / f"unzipped-{identity.hexdigest()[:12]}"
    with staging_for(destination) as staging:
        if not _model_in(destination):
            _install(archive, staging, destination)
    return destination


def _install(archive: Path, staging: Path, destination: Path) -> None:
    unpacked = staging / archive.stem
    try:
        with zipfile.ZipFile(archive) as zipped:
            if sum(member.file_size for member in zipped.infolist()) > MAX_UNPACKED_BYTES:
                raise SpeechError(f"{archive.name} unpacks to over 1 GB, far more than {NAME}.")
            zipped.extractall(unpacked)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise SpeechError(f"{archive.name} is damaged or not a zip file.") from error
    folder = _model_in(unpacked)
    if folder is None:
        raise SpeechError(f"{archive.name} holds no Vosk model.")
    _check_loads(folder)
    put_in_place(folder, destination, staging)
