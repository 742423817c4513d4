"""Reading, checking and keeping decks of cards."""
