"""Files that only this user may read."""

import os
import tempfile
from pathlib import Path

from gibble_speech.renaming import rename


def write_privately(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent)  # Mode 600 from its first byte.
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
        rename(Path(name), path)
    finally:
        Path(name).unlink(missing_ok=True)
