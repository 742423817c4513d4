"""From microphones' audio to utterances."""
