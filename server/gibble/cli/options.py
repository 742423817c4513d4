"""Options that several commands share."""

import click

encoding_option = click.option("--encoding", help="The text file's encoding, such as cp1250.")
