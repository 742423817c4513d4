"""Whether an utterance keeps to the table's language, and what it teaches about that language."""
