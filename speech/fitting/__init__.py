"""Refits the weights that gibble ships. Not part of the wheel; `python3 run.py fit` runs it."""
