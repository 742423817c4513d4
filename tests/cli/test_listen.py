import json
import shutil
import subprocess
import sys

import pytest

from gibble.cli.lesson_files import read_lessons
from gibble_speech.audio import read_audio, to_wav
from gibble_speech.errors import SpeechError
from gibble_speech.sounds import sound_distance, word

WORDS = (word("kulupu"), word("musi"))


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


def test_coin_gives_a_spelling_and_sounds_or_nothing(listen, clips, tmp_path):
    (tmp_path / "quiet.wav").write_bytes(to_wav(bytes(16000)))
    run = listen("--coin", "--json", clips / "languages/toki-pona/kulupu.flac", "quiet.wav")
    heard, quiet = map(json.loads, run.stdout.splitlines())
    assert heard["spelling"][0] == "k" and sound_distance(heard["sounds"], "K UW L UW P UW") < 0.25
    assert quiet == {"file": "quiet.wav", "spelling": "", "sounds": ""}


def test_lessons_change_which_word_is_heard(listen, clips, tmp_path):
    (tmp_path / "words.txt").write_text("golubu\nkulumi\n")
    (tmp_path / "lessons").mkdir()
    clip = shutil.copyfile(clips / "languages/toki-pona/kulupu.flac", tmp_path / "lessons" / "one.flac")
    (tmp_path / "lessons" / "list.tsv").write_text("file\tsaid\n" + "one.flac\tgolubu\n" * 3)
    run = listen("--dictionary", "words.txt", "--lessons", "lessons/list.tsv", clip)
    assert run.stdout.endswith("legal: golubu\n")


@pytest.mark.parametrize(
    "saved",
    [
        b"file\tsaid\na.wav\tkulupu musi\n",
        b"\xef\xbb\xbfSaid \tspeaker\tFile\r\n\r\nKulupu, musi!\tAda\ta.wav\t\r\n\t\t\r\n",
        'file\tsaid\r"a.wav"\t"kulupu  musi"'.encode("utf-16"),
    ],
)
def test_a_table_of_lessons_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "list.tsv").write_bytes(saved)
    assert read_lessons(tmp_path / "list.tsv", WORDS, None) == [(tmp_path / "a.wav", ("kulupu", "musi"))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "names the columns"),
        ("file\tsaid\n", "no recordings"),
        ("file,said\na.wav,musi", "between tabs"),
        ("file\tsaid\na.wav", "Line 2"),
        ("file\tsaid\n\na.wav\thotel", 'Line 3 .* "hotel", which is not in the dictionary'),
    ],
)
def test_a_bad_table_of_lessons_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "list.tsv").write_text(text)
    with pytest.raises(SpeechError, match=cause):
        read_lessons(tmp_path / "list.tsv", WORDS, None)
