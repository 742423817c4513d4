"""Whose a word, a guess or a card was, in both kinds of Flibble."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from gibble.games.credit import Credit
from gibble.games.flibble.board import Coinage, Mistake
from gibble.games.moves import Argument, Line, Player, Word, line


def byline(name: str, stand_in: bool) -> Argument:
    return line("common.stand_in", name=name) if stand_in else name


def word_of(word: Word, name: str, stand_in: bool) -> Line:
    """The voice takes the label's `name` as a name for the word."""
    return line("flibble.word_of_stand_in" if stand_in else "flibble.word_of", word=word, name=name)


def card_credit(definition: str, writers: Mapping[str, str]) -> list[Line]:
    return [line("flibble.written_by", name=writers[definition])] if definition in writers else []


def coinage(
    round: int, author: Credit, word: Word, definition: str, guesses: Sequence[tuple[Credit, str]]
) -> Coinage:
    """Each guess is a guesser and the definition that they chose."""

    def names(meaning: str) -> tuple[str, ...]:
        return tuple(who.name for who, guessed in guesses if guessed == meaning and not who.stand_in)

    meanings = [guessed for _, guessed in guesses]
    matched = meanings.count(definition)
    mistakes = tuple(
        Mistake(meaning, names(meaning))
        for meaning in dict.fromkeys(meanings)
        if meaning != definition and names(meaning)
    )
    return Coinage(
        round,
        author.name,
        word,
        definition,
        matched,
        readers=names(definition),
        misread=len(guesses) - matched,
        seat=author.seat,
        stand_in=author.stand_in,
        mistakes=mistakes,
    )


def names_now(known: Mapping[int, str], players: Iterable[Player]) -> dict[int, str]:
    return {**known, **{player.seat: player.name for player in players}}


def renamed(
    coinages: Sequence[Coinage], writers: Mapping[str, str], was: Mapping[int, str], now: Mapping[int, str]
) -> tuple[tuple[Coinage, ...], dict[str, str]]:
    """What a player did under an old name stays theirs."""
    changes = {name: now[seat] for seat, name in was.items() if name != now[seat]}

    def new(*names: str) -> tuple[str, ...]:
        return tuple(changes.get(name, name) for name in names)

    entries = tuple(
        replace(
            made,
            author=changes.get(made.author, made.author),
            readers=new(*made.readers),
            mistakes=tuple(replace(mistake, names=new(*mistake.names)) for mistake in made.mistakes),
        )
        for made in coinages
    )
    return entries, {card: changes.get(name, name) for card, name in writers.items()}
