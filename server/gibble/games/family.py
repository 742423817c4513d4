"""The family filter: obvious swearing and slurs in names, invented words and players' cards."""

import re

from gibble.games.resemblance import fold
from gibble.games.typed import UNSEEN

LOOKALIKES = str.maketrans("013457@$!", "oieastasi")
# Rude wherever they stand, and rude only as a whole word ("Cassie" and "Dickens" are welcome).
ANYWHERE = re.compile(
    r"(f|ph)u+c+k|fck|sh+i+t(?![aeiou])|shite|[ck]unt|bitch|bastard|wank|nigg|fagg|whore|slut|dildo|porn"
    r"|penis|vagina|as+hole|arsehole|dickhead|bollock|twat|jizz|retard"
)
ALONE = re.compile(
    r"(ass|arse|anus|anal|cock|kok|cum|dick|dik|fag|f[ua]k|phuk|piss|pussy|tit|sex|rape|nazi|nigg?a)s?"
)
# Names and everyday words that hold one of those by chance.
INNOCENT = re.compile(
    r"peniston|penishaw|scunthorpe|shitterton|bitchfield|pornic|slutsk|wankel|wankhede|\bswank|shakunt|kuntz|kuntal"
    r"|porn(chai|thip|tip)|\b(supa|siri|som|ama|nata|ratta?na)porn|\btwatt\b|twat(er|ch)|\bs?niggl|\bsnigger"
    r"|niggard|retard(ant|ation)|\bmishit|cushit|(yo|ma|hi)shit(?=[aeious])"
    r"|\b(moby|spotted|uncle|grandpa) dick|\b(blue|great|coal) tit|\bcum laude|\bpussy ?(cat|willow)"
)
# A player may mean these well, but the listener must not be the one to bring them up.
UNMENTIONABLE = re.compile(
    r"\b(rap(ed|ing|ists?)|incest\w*|molest\w*|orgasm\w*|org(y|ies)|masturbat\w*|semen|sperm|boob\w*|titt\w+|horny"
    r"|sex(y|ual\w*|ier|iest)|erotic\w*|erections?|condoms?|hookers?|piss\w+|pussies|cocksuck\w+|blowjobs?|boners?"
    r"|(jack|dumb|bad)ass\w*|asses|(god)?damn\w*|crap(py)?|bugger\w*|pricks?|douche\w*|pa?edo(s|phil\w+)?|negro\w*|coons?"
    r"|chinks?|gooks?|spick?s?|kikes?|japs?|pakis?|sambos?|dykes?|homos?|trann(y|ies)|spaz\w*)\b"
)


def is_unmentionable(text: str) -> bool:
    return is_rude(text) or bool(UNMENTIONABLE.search(text.lower()))


def is_rude(text: str) -> bool:
    # A closing "!" is no letter, and nor is a digit in a number.
    pieces = (piece.rstrip("!") for piece in re.findall(r"[a-z0-9@$!]+", fold(UNSEEN.sub("", text))))
    spelt = (piece.translate(LOOKALIKES) for piece in pieces if re.search("[a-z@]|^.$", piece))
    plain = INNOCENT.sub("-", " ".join(re.findall("[a-z]+", " ".join(spelt))))
    # "F u c k" is one word, but "Josh Itkin" is two.
    words = re.findall("[a-z]+", re.sub(r"(?<=\b[a-z]) (?=[a-z]\b)", "", plain))
    return any(ANYWHERE.search(word) or ALONE.fullmatch(word) for word in words)
