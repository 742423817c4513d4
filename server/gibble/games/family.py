"""The family filter: obvious swearing and slurs in names and invented words."""

import re

from gibble.games.resemblance import fold

LOOKALIKES = str.maketrans("013457@$!", "oieastasi")
# Rude wherever they stand, and rude only as a whole word ("Cassie" and "Dickens" are welcome).
ANYWHERE = re.compile(
    r"(f|ph)u+c+k|fck|sh+i+t(?![aeiou])|shite|[ck]unt(?!horpe)|bitch|bastard|wank|nigg|fagg|whore|slut|dildo|porn"
    r"|penis|vagina|as+hole|arsehole|dickhead|bollock|twat|jizz|retard"
)
ALONE = re.compile(
    r"(ass|arse|anus|anal|cock|kok|cum|dick|dik|fag|f[ua]k|phuk|piss|pussy|tit|sex|rape|nazi|nigg?a)s?"
)


def is_rude(text: str) -> bool:
    words = re.findall("[a-z]+", fold(text).translate(LOOKALIKES))
    # "F u c k" is one word, but "Josh Itkin" is two.
    if all(len(word) == 1 for word in words):
        words = ["".join(words)]
    return any(ANYWHERE.search(word) or ALONE.fullmatch(word) for word in words)
