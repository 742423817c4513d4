from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """One measurement. `baseline` and `target` are printed as written, such as "at most 150 ms"."""

    name: str
    value: float
    unit: str
    baseline: str = ""
    target: str = ""
