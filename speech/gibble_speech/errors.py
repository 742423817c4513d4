class SpeechError(Exception):
    """A failure whose message is one plain sentence that names the cause."""
