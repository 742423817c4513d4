from collections.abc import Sequence
from dataclasses import dataclass
from statistics import quantiles


@dataclass(frozen=True)
class Figure:
    """One measurement. `baseline` and `target` are printed as written, such as "at most 150 ms"."""

    name: str
    value: float
    unit: str
    baseline: str = ""
    target: str = ""


def p95(values: Sequence[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]
