"""A Piper model cut in three, so that the start of a sentence can sound before the rest is made.

The first stage turns a sentence's phonemes into frames, and settles its tune and timing. The other two do
most of the work, and look only a little way to either side, so they can take a few frames at a time.
All of this runs in a worker.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gibble_speech.audio import Samples

Frames = NDArray[np.float32]

_PLANNED, _MASK, _FLOWED = "/Add_output_0", "/Cast_2_output_0", "/Mul_7_output_0"
# Each stage's inputs and outputs, by their names in the model.
_STAGES = {
    "plan": (["input", "input_lengths", "scales"], [_PLANNED]),
    "flow": ([_PLANNED, _MASK], [_FLOWED]),
    "sound": ([_FLOWED], ["output"]),
}
FRAME_SAMPLES = 256
# How many frames to either side each stage needs.
_FLOW_REACH, _SOUND_REACH = 12, 6
REACH = _FLOW_REACH + _SOUND_REACH


def cut(model: Path, folder: Path) -> None:
    import onnx
    from onnx.utils import Extractor

    whole = onnx.load(str(model))
    whole.graph.value_info.extend(
        onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, None, None])
        for name in (_PLANNED, _MASK, _FLOWED)
    )
    extractor = Extractor(whole)
    for name, ends in _STAGES.items():
        onnx.save(extractor.extract_model(*ends), str(folder / f"{name}.onnx"))
    Stages(folder, threads=1)


class Stages:
    def __init__(self, folder: Path, threads: int) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.enable_cpu_mem_arena = False  # The arena keeps the longest line's memory for ever.
        options.intra_op_num_threads = threads
        # The listener needs the cores.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._sessions: dict[str, Any] = {
            name: onnxruntime.InferenceSession(
                str(folder / f"{name}.onnx"), options, providers=["CPUExecutionProvider"]
            )
            for name in _STAGES
        }

    def plan(self, phonemes: list[int], noise: float, stretch: float, timing_noise: float) -> Frames:
        scales = np.array([noise, stretch, timing_noise], np.float32)
        return self._run("plan", np.array([phonemes], np.int64), np.array([len(phonemes)], np.int64), scales)

    def sound(self, frames: Frames, start: int, end: int) -> Samples:
        """Of the frames from `start` to `end`. Those around them, up to `REACH`, make the joins seamless."""
        flowed = self._run("flow", frames, np.ones_like(frames[:, :1]))
        first = max(0, start - _SOUND_REACH)
        samples = self._run("sound", flowed[..., first : end + _SOUND_REACH]).ravel()
        return samples[(start - first) * FRAME_SAMPLES : (end - first) * FRAME_SAMPLES]

    def _run(self, stage: str, *inputs: NDArray[Any]) -> Frames:
        result: Frames = self._sessions[stage].run(None, dict(zip(_STAGES[stage][0], inputs, strict=True)))[0]
        return result
