"""Finding the second ear's model, Moonshine base: a folder that the user named, the cache, or a download."""

from pathlib import Path

from gibble_speech.downloads import Progress, download, staging_for
from gibble_speech.errors import SpeechError
from gibble_speech.renaming import rename

NAME = "onnx-community/moonshine-base-ONNX"
SOURCE = f"https://huggingface.co/{NAME}/resolve/main"
ENCODER = "onnx/encoder_model_quantized.onnx"
DECODER = "onnx/decoder_model_merged_quantized.onnx"
TOKENIZER = "tokenizer.json"
# The head is fitted to exactly these weights.
SHA256 = {
    ENCODER: "1dd9ab0a7f987113d30affcba5a068d11c8f90fa0223caa3e491ade431ad9751",
    DECODER: "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3",
    TOKENIZER: "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
}
_KEPT_AS = "models/moonshine-base"


def find_ear(chosen: Path | None, cache: Path) -> Path | None:
    """The model's folder, without downloading. None if none was chosen and none is cached."""
    folder = chosen.expanduser().absolute() if chosen else cache / _KEPT_AS
    if not (absent := [name for name in SHA256 if not (folder / name).is_file()]):
        return folder
    if not chosen:
        return None
    if not folder.is_dir():
        raise SpeechError(f"There is no folder at {folder}.")
    raise SpeechError(f"The folder {folder} holds no Moonshine model: {absent[0]} is missing.")


def download_ear(cache: Path, progress: Progress | None = None, source: str = SOURCE) -> Path:
    destination = cache / _KEPT_AS
    with staging_for(destination) as staging:
        if not find_ear(None, cache):  # Or another process fetched it while we waited.
            (staging / "fetched" / "onnx").mkdir(parents=True)
            try:
                for name, sha256 in SHA256.items():
                    download(f"{source}/{name}", staging / "fetched" / name, progress, sha256)
            except SpeechError as error:
                raise SpeechError(f"Moonshine could not be downloaded ({str(error).rstrip('.')}).") from error
            if destination.exists():
                rename(destination, staging / "replaced")
            rename(staging / "fetched", destination)
    return destination
