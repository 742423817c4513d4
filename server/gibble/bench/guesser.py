"""A guesser that shares no data with the bots: a sentence-embedding model, for measurement only."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

REPOSITORY = "Xenova/all-MiniLM-L6-v2"


class Guesser:
    """Raises OSError, with a sentence for the user, when the extra or the model is missing."""

    def __init__(self) -> None:
        try:
            import onnxruntime
            from huggingface_hub import hf_hub_download
            from tokenizers import Tokenizer
        except ImportError:
            raise OSError('its independent guesser needs the bench extra: pip install ".[bench]".') from None
        try:
            vocabulary = hf_hub_download(REPOSITORY, "tokenizer.json")
            model = hf_hub_download(REPOSITORY, "onnx/model.onnx")
        except Exception as error:  # The hub's errors have no common class, and differ between its versions.
            raise OSError(f"{REPOSITORY} could not be downloaded from Hugging Face.") from error
        self._tokenizer = Tokenizer.from_file(vocabulary).compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._embedded: dict[str, NDArray[np.float32]] = {}

    def rank(self, explanation: str, names: Sequence[str]) -> list[str]:
        """The names, nearest in meaning first."""
        heard = self._embed(explanation)
        return sorted(names, key=lambda name: -float(heard @ self._embed(name)))

    def _embed(self, text: str) -> NDArray[np.float32]:
        if text not in self._embedded:
            encoded = self._tokenizer.encode(text)
            # The tokenizer pads to a fixed length, which would only cost time.
            ids = np.array([encoded.ids[: sum(encoded.attention_mask)]], dtype=np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            mean = self._session.run(None, inputs)[0][0].mean(axis=0)
            self._embedded[text] = mean / np.linalg.norm(mean)
        return self._embedded[text]
