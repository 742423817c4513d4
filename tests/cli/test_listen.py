import json
import subprocess
import sys

import pytest

from gibble_speech.audio import read_audio, to_wav


@pytest.fixture
def listen(model_folder, tmp_path):
    def listen(*arguments):
        command = [sys.executable, "-m", "gibble", "listen", "--model", model_folder, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return listen


def test_a_broken_file_is_named_and_the_others_are_still_judged(listen, clips, tmp_path):
    names = ["languages/toki-pona/kulupu", "languages/toki-pona/musi", "english-words/allison/hotel"]
    kulupu, musi, hotel = (read_audio(clips / f"{name}.flac") + bytes(6400) for name in names)
    (tmp_path / "words.txt").write_text("Kulupu\n\nmusi\n", encoding="utf-8-sig")
    (tmp_path / "legal.wav").write_bytes(to_wav(kulupu + musi))
    (tmp_path / "slip.wav").write_bytes(to_wav(kulupu + hotel))
    (tmp_path / "broken.wav").write_text("not audio")
    run = listen("--dictionary", "words.txt", "--json", "legal.wav", "broken.wav", "slip.wav")
    assert [json.loads(line) for line in run.stdout.splitlines()] == [
        {"file": "legal.wav", "verdict": "legal", "words": ["kulupu", "musi"], "english": []},
        {"file": "slip.wav", "verdict": "english", "words": ["kulupu", "hotel"], "english": ["hotel"]},
    ]
    assert run.returncode == 1
    assert run.stderr == "broken.wav is damaged, or is not WAV, FLAC, Ogg or MP3 audio.\n"


def test_guess_transcribes_an_answer(listen, clips):
    run = listen("--guess", "--json", clips / "english-words/allison/hotel.flac")
    line = json.loads(run.stdout)
    assert (run.returncode, line["text"], type(line["alternatives"])) == (0, "hotel", list)


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["a.wav"], "Give either"), (["--dictionary", "none.txt", "a.wav"], "none.txt")]
)
def test_bad_arguments_get_one_sentence(listen, arguments, cause):
    run = listen(*arguments)
    assert run.returncode != 0
    assert cause in run.stderr
    assert len(run.stderr.splitlines()) == 1
