"""Refits the small weights that come with the listener: `python3 run.py fit [PART]...`."""

from pathlib import Path

import click

from fitting import decision, detector, features, head, verdict
from gibble.cli.model import ear_option, model_option, with_models
from gibble.folders import cache_folder
from gibble.voice.speech import sentences_at_hand
from gibble.voice.understanding.decision import WEIGHTS_FILE as DECISION_FILE
from gibble_speech.listening.capturing.detector import WEIGHTS_FILE
from gibble_speech.listening.judging.verdicts import FITTED_FILE
from gibble_speech.listening.recognizing.ears import Ears
from gibble_speech.listening.recognizing.second_ear import HEAD_FILE

PARTS = ("head", "detector", "verdict", "decision")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@model_option
@ear_option
def main(parts: tuple[str, ...], model: Path | None, ear: Path | None) -> None:
    """Fit these parts, or all. The verdict must follow any change to the head or the referee's graphs."""
    parts, models = parts or PARTS, with_models(model, ear, lambda found: found)
    if not (models.vosk and models.ear):
        raise click.ClickException("Fitting needs both models.")
    if "head" in parts:
        *_, fitted = head.fit(
            [one for name in features.MINUTES for one in features.examples(name, models.ear)]
        )
        head.export(fitted, HEAD_FILE)
    if "detector" in parts:
        detector.fit(WEIGHTS_FILE)
    if "verdict" in parts:
        ears = Ears(models, cache_folder())
        verdict.fit([*verdict.recorded(ears)], ears.lexicon, FITTED_FILE)
    if "decision" in parts:
        if not (sentences := sentences_at_hand()):
            raise click.ClickException("Fitting the decision needs the sentence model.")
        decision.fit(models, sentences, DECISION_FILE)


if __name__ == "__main__":
    main()
