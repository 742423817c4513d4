"""Where gibble keeps things on the host's disk."""

import os
from pathlib import Path

import platformdirs


def data_folder(chosen: Path | None = None) -> Path:
    """Saves, records, players' decks and the certificate."""
    return chosen or Path(os.environ.get("GIBBLE_DATA") or platformdirs.user_data_path("gibble", False))


def cache_folder() -> Path:
    """Models and whatever is derived from them: safe to delete."""
    return Path(os.environ.get("GIBBLE_CACHE") or platformdirs.user_cache_path("gibble", False))
