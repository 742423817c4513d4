"""A round's scores and who takes a cube."""

from collections.abc import Collection, Mapping


def scores(
    truth: Mapping[int, int], guesses: Mapping[int, Mapping[int, int]], disqualified: Collection[int] = ()
) -> dict[int, int]:
    """`truth` is each author's definition number; `guesses` is each player's number for each author."""

    def score(seat: int) -> int:
        if seat in disqualified:
            return 2 - len(truth)
        matched = sum(guesses[seat][author] == number for author, number in truth.items())
        misled = sum(guessed[seat] != truth[seat] for guessed in guesses.values())
        return matched - misled

    return {seat: score(seat) for seat in truth}


def top_scorers(points: Mapping[int, int], disqualified: Collection[int] = ()) -> tuple[int, ...]:
    standing = {seat: score for seat, score in points.items() if seat not in disqualified}
    return tuple(seat for seat, score in standing.items() if score == max(standing.values()))
