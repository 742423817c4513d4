import pytest
from hypothesis import given
from hypothesis import strategies as st

from gibble_speech.speaking.script import plain
from gibble_speech.written import cardinal, in_words


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("A ______ day", "A blank day"),
        ("To _ it up, **loudly**", "To blank it up, loudly"),
        ("£5, $3.50, €1 or 50p", "5 pounds, 3 dollars 50, 1 euro or 50 pence"),
        ("$0.05 of $2 million", "5 cents of 2 million dollars"),
        ("1½ cakes, or 3/4", "1 and one half cakes, or three quarters"),
        ("x² < 9 > 2 x 3", "x squared is less than 9 is more than 2 times 3"),
        ("1066, 1905 and the 1990s", "ten sixty six, nineteen oh five and the nineteen nineties"),
        ("3-4 people at -5°C", "3 to 4 people at minus 5 degrees Celsius"),
        ("1 km at 30mph", "1 kilometer at 30 miles per hour"),
        ("10:00, 9:05 or 7:00pm", "ten o'clock, nine oh five or seven PM"),
        ("Her 21st, at No. 10", "Her twenty first, at number 10"),
        ("Dr. Who on Baker St. vs. St. Paul", "Doctor Who on Baker Street versus Saint Paul"),
        (
            "(v.) to give sb sth, e.g. tea/coffee",
            "verb, to give somebody something, for example tea or coffee",
        ),
        ("$5m for 100m of -----, in Year 10s", "5 million dollars for 100 meters of blank , in Year tens"),
        ("20~30, 20 \uff5e 30 or ~40", "20 to 30, 20 to 30 or about 40"),
        ("Open 9am-5pm, Mon-Fri", "Open 9 AM to 5 PM, Monday to Friday"),
        ("9 a.m. - 5 p.m. or 9:30-17:00", "9 AM to 5 PM or nine thirty to seventeen o'clock"),
        (
            "1.5-2.5kg, 5km\u201310km, 10%-20%",
            "1.5 to 2.5 kilograms, 5 kilometers to 10 kilometers, 10% to 20%",
        ),
        ("$5-$10 for 1,000-2,000", "5 dollars to 10 dollars for 1,000 to 2,000"),
        ("1st-3rd, 1914\u20131918, A-Z", "first to third, nineteen fourteen to nineteen eighteen, A to Z"),
        ("The 101st of 3 ﬁne days", "The one hundred first of 3 fine days"),
        ("Дмитрий, 李明 and Zoë", "Dmitriy, LiMing and Zoë"),
        ("Nooooooo!!!!!!", "Nooo!!!"),
        ("Henry VIII in WWII", "Henry the eighth in World War 2"),
    ],
)
def test_a_card_is_read_out_as_a_person_would(written, said):
    assert plain(written) == said


@pytest.mark.parametrize(
    "text",
    [
        "Year 10",
        "1: I said no. 2: So did I.",
        "snake_case",
        "A well-worn 1,250",
        "7 - 2",
        "A 5-year-old",
        "1000000",
        "12-34-56",
    ],
)
def test_what_a_voice_reads_well_is_left_alone(text):
    assert plain(text) == text


@pytest.mark.parametrize(
    ("written", "heard"),
    [
        ("Year 10", "Year ten"),
        ("Class 4B", "Class four B"),
        ("1,250 or 3.14", "one thousand two hundred fifty or three point one four"),
        ("R&D + 5%", "R and D plus five percent"),
        ("007", "zero zero seven"),
    ],
)
def test_a_number_is_listened_for_as_it_is_said(written, heard):
    assert in_words(written).split() == heard.split()


@given(st.lists(st.integers(0, 10**12 - 1), unique=True))
def test_no_two_numbers_sound_the_same(numbers):
    assert len(set(map(cardinal, numbers))) == len(numbers)


@given(st.text("0123456789٣²½$£.,:/-_ stndhpmIXV", max_size=24))
def test_any_text_can_be_put_in_words(text):
    assert not any(map(str.isdigit, in_words(text)))
