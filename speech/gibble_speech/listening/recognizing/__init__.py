"""From an utterance to the words or sounds that it may hold."""
