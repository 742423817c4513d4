"""A game of Flibble. Field names are part of the save format."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from gibble.games.credit import Credit
from gibble.games.flibble import credit, scoring
from gibble.games.flibble.board import Coinage, Guess
from gibble.games.flibble.stars import Stars
from gibble.games.moves import TABLE, Player, Word, name_of
from gibble.games.readiness import Readiness

FEWEST_PLAYERS = 3
HAND_SIZE = 2
CUBES_TO_WIN = 4


@dataclass(frozen=True)
class Hand:
    seat: int
    cards: tuple[str, ...] = ()
    rack: str = ""
    cubes: int = 0
    picked: str | None = None
    # Committed, unless `giveaway` still holds the warning.
    word: Word | None = None
    giveaway: str = ""
    number: int = 0
    guesses: tuple[Guess, ...] = ()
    locked: bool = False
    forecast: str = ""
    # Whether the app made the word, or any of the guesses, in a person's place.
    stand_in_coined: bool = False
    stand_in_matched: bool = False

    @property
    def coined(self) -> bool:
        return self.word is not None and not self.giveaway

    @property
    def numbers(self) -> dict[int, int]:
        """The number given to each author's word, this hand's own included."""
        return {self.seat: self.number} | {guess.seat: guess.number for guess in self.guesses}


@dataclass(frozen=True)
class Vote:
    author: int
    allow: tuple[int, ...] = ()
    forbid: tuple[int, ...] = ()
    challenger: int = TABLE


@dataclass(frozen=True)
class Flibble:
    seed: int
    players: tuple[Player, ...]
    roster: tuple[Player, ...]
    deck: tuple[str, ...]
    bag: str
    hands: tuple[Hand, ...] = ()
    discards: tuple[str, ...] = ()
    round: int = 0
    phase: Literal["coin", "match", "reveal", "scores", "vote", "over"] = "coin"
    revealed: int = 0
    # The last is the open one while the phase is "vote".
    votes: tuple[Vote, ...] = ()
    disqualified: tuple[int, ...] = ()
    coinages: tuple[Coinage, ...] = ()
    # The names to credit, for the definitions that players wrote.
    writers: Mapping[str, str] = field(default_factory=dict)
    # To move on from this word's reveal, or from the scores.
    readiness: Readiness = field(default_factory=Readiness)
    # Whether the table has been told whom the open vote waits for.
    reminded: bool = False
    # Who took a cube in the last round.
    cubed: tuple[int, ...] = ()
    # A seat for each cube won by someone who has left, and may return.
    set_aside: tuple[int, ...] = ()
    stars: Stars = ()
    # By seat, the names that `coinages` and `writers` use.
    names: Mapping[int, str] = field(default_factory=dict)
    # Seconds for inventing and for matching, or 0 for no limit.
    clock: int = 0
    # Whether the room has played before.
    brief: bool = False
    game: Literal["flibble"] = "flibble"

    def hand(self, seat: int) -> Hand:
        return next(hand for hand in self.hands if hand.seat == seat)

    def with_hand(self, changed: Hand) -> "Flibble":
        return replace(
            self, hands=tuple(changed if hand.seat == changed.seat else hand for hand in self.hands)
        )

    def word(self, author: int) -> Word:
        word = self.hand(author).word
        assert word, "every hand has a word from the matching on"
        return word

    def author(self, hand: Hand) -> Credit:
        return Credit(hand.seat, name_of(self.players, hand.seat), hand.stand_in_coined)

    def guesser(self, hand: Hand) -> Credit:
        return Credit(hand.seat, name_of(self.players, hand.seat), hand.stand_in_matched)

    def camps(self, author: int) -> dict[int, list[int]]:
        """Each number that was guessed for a word, lowest first, with the seats that guessed it."""
        guesses = {hand.seat: hand.numbers[author] for hand in self.hands if hand.seat != author}
        return {
            number: [seat for seat, guess in guesses.items() if guess == number]
            for number in sorted(set(guesses.values()))
        }

    @property
    def entries(self) -> tuple[Coinage, ...]:
        """This round's words, once all have matched."""
        return tuple(map(self._entry, self.hands))

    def _entry(self, hand: Hand) -> Coinage:
        meanings, others = self.definitions, (other for other in self.hands if other is not hand)
        guesses = [(self.guesser(other), meanings[other.numbers[hand.seat] - 1]) for other in others]
        made = credit.coinage(self.round, self.author(hand), self.word(hand.seat), hand.picked or "", guesses)
        return replace(made, disqualified=hand.seat in self.disqualified)

    @property
    def open_to_stars(self) -> tuple[Coinage, ...]:
        """This round's words or, until there are any, the last round's."""
        if self.phase == "coin":
            return tuple(made for made in self.coinages if made.round == self.round - 1)
        return tuple(
            replace(
                credit.coinage(self.round, self.author(hand), self.word(hand.seat), "", ()),
                disqualified=hand.seat in self.disqualified,
            )
            for hand in self.hands
        )

    @property
    def definitions(self) -> tuple[str, ...]:
        return tuple(hand.picked or "" for hand in sorted(self.hands, key=lambda hand: hand.number))

    def guessers(self, author: int, *, right: bool) -> tuple[int, ...]:
        truth = self.hand(author).number
        others = (hand for hand in self.hands if hand.seat != author)
        return tuple(hand.seat for hand in others if (hand.numbers[author] == truth) == right)

    def voters(self, author: int) -> tuple[int, ...]:
        return tuple(player.seat for player in self.players if not player.bot and player.seat != author)

    @property
    def yet_to_vote(self) -> tuple[int, ...]:
        vote = self.votes[-1]
        return tuple(seat for seat in self.voters(vote.author) if seat not in vote.allow + vote.forbid)

    @property
    def open_to_challenge(self) -> tuple[int, ...]:
        challenged = {vote.author for vote in self.votes}
        return tuple(one.seat for one in self.players if one.seat not in challenged and self.voters(one.seat))

    @property
    def scores(self) -> dict[int, int]:
        truth = {hand.seat: hand.number for hand in self.hands}
        return scoring.scores(truth, {hand.seat: hand.numbers for hand in self.hands}, self.disqualified)

    @property
    def top_scorers(self) -> tuple[int, ...]:
        return scoring.top_scorers(self.scores, self.disqualified)

    @property
    def is_last_round(self) -> bool:
        """As the scores stand."""
        return any(self.hand(seat).cubes + 1 >= CUBES_TO_WIN for seat in self.top_scorers)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(hand.seat for hand in self.hands if hand.cubes >= CUBES_TO_WIN)
