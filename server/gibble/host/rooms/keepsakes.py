"""What a room's game leaves behind when it ends: its record, and the language that it grew."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from gibble.games.moves import TABLE
from gibble.games.party.state import Party
from gibble.games.resources import Resources
from gibble.games.settings import LANGUAGE
from gibble.host.rooms import codes
from gibble.host.storage.records import make_record
from gibble.host.storage.saves import Phrasebook, Record, Sayings
from gibble.host.storage.store import Store, timestamp


@dataclass(frozen=True)
class Keepsakes:
    store: Store
    # Of the room.
    uid: str
    secret: str

    def record_id(self, party: Party) -> str | None:
        """Of a finished game, unless that has been deleted. The second is how format 1 first named them."""
        names = (codes.record_id(self.secret, party.games), f"{self.uid}-{party.games}")
        return next((name for name in names if name in self.store.records), None)

    def phrasebook_id(self, party: Party) -> str | None:
        return party.language if party.language in self.store.phrasebooks else None

    def record(self, party: Party, browsers: Mapping[str, str], resources: Resources) -> Record:
        assert party.match
        record = make_record(codes.record_id(self.secret, party.games), party.match, resources)
        return replace(
            record, players=tuple(party.cast.values()), room=self.uid, viewers=_viewers(party, browsers)
        )

    def phrasebook(
        self, party: Party, browsers: Mapping[str, str], sayings: Sayings, resources: Resources
    ) -> Phrasebook | None:
        assert party.match
        language = resources.game_of(party.match).language(resources.view(party.match, TABLE).board)
        if not language:
            return None
        old = self.store.phrasebooks.get(party.language) or Phrasebook(
            codes.phrasebook_id(self.secret, party.games), language, games=0
        )
        language, said = language.grown_from(old.language), {**old.sayings, **sayings}
        spellings = {phrase.word.spelling for phrase in language.phrases}
        bots = {seat.seat for seat in party.seats if seat.bot}
        people = (name for seat, name in party.cast.items() if seat not in bots)
        return Phrasebook(
            old.id,
            language,
            players=tuple(dict.fromkeys((*old.players, *people))),
            games=old.games + 1,
            played=timestamp(),
            rooms=tuple(dict.fromkeys((*old.rooms, self.uid))),
            viewers=tuple(dict.fromkeys((*old.viewers, *_viewers(party, browsers)))),
            sayings={spelling: ways for spelling, ways in said.items() if spelling in spellings},
        )

    def with_kept_sayings(self, party: Party, sayings: Sayings) -> Sayings:
        """For a game that has just begun."""
        book = self.store.phrasebooks.get(party.language)
        kept = book.sayings.items() if book else ()
        return {
            **sayings,
            **{word: tuple(dict.fromkeys((*ways, *sayings.get(word, ())))) for word, ways in kept},
        }


def carrying_on(party: Party, book: Phrasebook) -> Party:
    """The room's next game starts from the language that this one left."""
    return replace(party, language=book.id, settings={**party.settings, LANGUAGE.name: book.id})


def _viewers(party: Party, browsers: Mapping[str, str]) -> tuple[str, ...]:
    played = (*party.tables, party.passed, *(seat.device for seat in (*party.seats, *party.departed)))
    return tuple({browsers[device]: None for device in played if device in browsers})
