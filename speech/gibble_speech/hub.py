"""A model of a few files on the Hugging Face hub: in a folder that was named, the cache, or a download."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from gibble_speech.downloads import Progress, download, put_in_place, staging_for
from gibble_speech.errors import SpeechError


@dataclass(frozen=True)
class HubModel:
    title: str
    repository: str
    kept_as: str
    # The SHA-256 of each file.
    files: Mapping[str, str]

    def find(self, chosen: Path | None, cache: Path) -> Path | None:
        """The model's folder, without downloading. None if none was chosen and none is cached."""
        folder = chosen.expanduser().absolute() if chosen else cache / "models" / self.kept_as
        if not (absent := [name for name in self.files if not (folder / name).is_file()]):
            return folder
        if not chosen:
            return None
        if not folder.is_dir():
            raise SpeechError(f"There is no folder at {folder}.")
        raise SpeechError(f"The folder {folder} holds no {self.title} model: {absent[0]} is missing.")

    def download(self, cache: Path, progress: Progress | None = None, source: str = "") -> Path:
        destination = cache / "models" / self.kept_as
        source = source or f"https://huggingface.co/{self.repository}/resolve/main"
        with staging_for(destination) as staging:
            if not self.find(None, cache):  # Or another process fetched it while we waited.
                for name, sha256 in self.files.items():
                    try:
                        download(f"{source}/{name}", staging / "fetched" / name, progress, sha256)
                    except SpeechError as error:
                        cause = str(error).rstrip(".")
                        raise SpeechError(f"{self.title} could not be downloaded ({cause}).") from error
                put_in_place(staging / "fetched", destination, staging)
        return destination
