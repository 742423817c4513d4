"""A look-up whose word was lost among the English. The referee knows the dictionary, and may have it."""

from dataclasses import replace

from gibble.voice.intents import Meant, Readings, Request


def with_its_word(meant: Meant, readings: Readings) -> Meant:
    """Plain English is left as it is, or a clue could pass for a look-up."""
    hearing = readings.refereed or readings.in_language
    if not hearing or meant.intent != Request("look_up_word") or not readings.holds_an_unknown_word:
        return meant
    words = {item.text for item in hearing.heard if item.kind == "word"}
    return replace(meant, intent=Request("look_up_word", words.pop())) if len(words) == 1 else meant
