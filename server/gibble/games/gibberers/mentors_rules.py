"""What the Mentor may say to the host. Whatever they say in English could be a clue."""

from gibble.games.gibberers.board import Board
from gibble.games.telling import Telling


class MentorsRules(Telling[Board]):
    def keeps_a_secret(self, seat: int | None) -> bool:
        return seat == self.board.mentor

    def is_a_slip(self, seat: int | None, *, failed_look_up: bool, stray_english: bool) -> bool:
        """Asking for a word that the table lacks names it aloud, and so does a "request" that is none."""
        return self.keeps_a_secret(seat) and (failed_look_up or stray_english)
