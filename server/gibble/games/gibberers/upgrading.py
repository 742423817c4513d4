"""Old saves and records, brought up to the present format as they are read."""

from gibble.games.game import Json, Upgrade

ROUND = ("mentor", "cards", "open_card")
TAUGHT = (*ROUND, "word", "support", "support_meaning", "talk", "pointed", "slips", "newly_met")
TOLD = (*TAUGHT, "entry", "success", "verdicts_stand")
# What each phase takes from format 1's one type for a round.
TAKEN = {
    "prepare": (*ROUND, "redrawn", "entry"),
    "enlighten": (
        *TAUGHT, "entry", "answer", "proposal", "owed", "appealable", "unconfirmed_slip", "doubts",
        "overtime", "invited",
    ),
    "disclose": (*TAUGHT, "success"),
    "apply": TOLD,
    "tally": TOLD,
    "over": TOLD,
}  # fmt: skip
MOVED = ("phase", "round", "coining", "introduced", "drill", "own_words")


def _state_from_1(old: Json) -> Json:
    played = old.get("round") or {}
    seats = {player["name"]: player["seat"] for player in old["players"]}
    lessons = [_lesson_from_1(lesson, seats) for lesson in old["lessons"]]
    # The first release knew the meaning only of the latest Support Word.
    support, mysteries = played.get("support"), dict(old.get("mysteries", {}))
    secret = any(term["word"] == support and not term["meanings"] for term in old["dictionary"])
    if support and secret and played["support_meaning"]:
        mysteries[support["spelling"]] = played["support_meaning"]
    # Only basic words could be unmet.
    won = (term["word"]["spelling"] for term in old["dictionary"] if term["origin"] != "basic")
    familiar = {spelling: {"strength": 1, "round": old["round_number"]} for spelling in won}
    return {name: value for name, value in old.items() if name not in MOVED} | {
        "now": _phase_from_1(old, played),
        "options": old["options"] | {"app_first": old.get("taught", False)},
        "lessons": lessons,
        "mysteries": mysteries,
        "familiar": familiar | old.get("familiar", {}),
    }


def _phase_from_1(old: Json, played: Json) -> Json:
    phase = old["phase"]
    if phase == "practice" and played:
        calls = [{key: call[key] for key in ("kind", "term", "claim")} for call in old["drill"]["calls"]]
        drill = old["drill"] | {"calls": calls}
        return {"phase": phase, "mentor": played["mentor"]} | {
            name: drill[name] for name in ("terms", "calls", "number")
        }
    # The drill before the first round is no more: its words will be told as they come up.
    if phase in ("practice", "ritual"):
        return {"phase": "ritual", "introduced": old["introduced"]}
    now = {"phase": phase} | {name: played[name] for name in TAKEN.get(phase, ()) if name in played}
    if phase in ("founding", "prepare", "enlighten", "apply"):
        now["coining"] = old["coining"]
    if "word" in now:
        mentor = next(player for player in old["players"] if player["seat"] == played["mentor"])
        now |= {"bought": played["hints"], "teacher": {"seat": mentor["seat"], "name": mentor["name"]}}
    if answer := now.get("answer"):
        now["answer"] = answer | {"paid": answer["confirmed"]}
    # The first release kept the question about a slip, and nothing else of it.
    if now.get("unconfirmed_slip") and not now.get("appealable"):
        now["appealable"] = {"reading": {"kind": "sentence", "seat": 0}}
    return now


def _lesson_from_1(lesson: Json, seats: dict[str, int]) -> Json:
    """The first release kept no solver. Nobody's name went with a wrong answer, nor how wrong it was."""
    hunches = [
        {"seat": None, "name": "", "text": text, "verdict": "wrong"} for text in lesson.get("wrong", ())
    ]
    return lesson | {
        "mentor_seat": seats.get(lesson["mentor"]),
        "solver_seat": seats.get(lesson.get("solver", "")),
        "hunches": [] if lesson["success"] and not lesson.get("solver") else hunches,
    }


def _board_from_1(old: Json) -> Json:
    """A Great Word was said to have helped to teach even an idea that was lost. No strengths were kept."""
    lessons = [_lesson_from_1(lesson, {}) for lesson in old["lessons"]]
    won = {lesson["entry"]["meanings"][0] for lesson in lessons if lesson["success"]}
    great = [
        word | {"taught": [idea for idea in word["taught"] if idea in won]} for word in old["great_words"]
    ]
    kept = {name: value for name, value in old.items() if name not in ("results", "hints")}
    spellings = (term["word"]["spelling"] for term in old["dictionary"])
    known = {spelling: 1 for spelling in spellings if spelling not in old.get("unmet", ())}
    return kept | {"lessons": lessons, "great_words": great, "known": known}


UPGRADES = {1: Upgrade(_state_from_1, _board_from_1)}
