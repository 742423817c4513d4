import io
from contextlib import suppress

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from gibble_speech.audio import RATE, decode_audio, read_audio, to_samples, to_wav
from gibble_speech.errors import SpeechError


@pytest.mark.parametrize(
    ("kind", "rate", "channels"),
    [("WAV", 8000, 1), ("WAV", 48000, 2), ("FLAC", 44100, 2), ("OGG", 22050, 1), ("MP3", 44100, 2)],
)
def test_a_tone_keeps_its_pitch_and_length_in_any_format(kind, rate, channels):
    tone, file = 0.5 * np.sin(2 * np.pi * 440 * np.arange(2 * rate) / rate), io.BytesIO()
    soundfile.write(file, np.tile(tone[:, None], channels), rate, format=kind)
    samples = to_samples(decode_audio(file.getvalue()))
    assert len(samples) == pytest.approx(2 * RATE, rel=0.03)
    assert np.abs(np.fft.rfft(samples, RATE)).argmax() == 440


@given(st.binary(max_size=200).map(lambda data: data * 2))
def test_audio_survives_being_a_wav_file(pcm):
    assert decode_audio(to_wav(pcm)) == pcm


@given(st.integers(0, 43), st.integers(0, 255))
def test_a_damaged_header_gives_audio_or_a_plain_refusal(place, value):
    data = bytearray(to_wav(bytes(400)))
    data[place] = value
    with suppress(SpeechError):
        assert len(decode_audio(bytes(data))) % 2 == 0


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "empty"), (b"not audio", "damaged"), (None, "cannot be read")]
)
def test_a_broken_file_is_named_with_its_cause(tmp_path, data, cause):
    if data is not None:
        (tmp_path / "take.wav").write_bytes(data)
    with pytest.raises(SpeechError, match=rf"take\.wav .*{cause}"):
        read_audio(tmp_path / "take.wav")
