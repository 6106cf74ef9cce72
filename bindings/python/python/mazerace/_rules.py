"""Which steps are legal, what they cost, and how far a search may go."""

from dataclasses import dataclass
from typing import Literal, get_args

Corners = Literal["strict", "cut", "squeeze"]
StepCost = Literal["enter", "mean"]
Zero = Literal["wall", "free"]

# The corner rule, or None for four moves, and the way to price a step.
Movement = tuple[Corners | None, StepCost]


def _choose(name: str, given: str, choices: object) -> None:
    if given not in get_args(choices):
        raise ValueError(f"{name} is {' or '.join(map(repr, get_args(choices)))}, not {given!r}")


@dataclass(frozen=True)
class Rules:
    """The keywords of a search that say so, in the form that the native module takes."""

    movement: Movement = (None, "enter")
    max_cost: float | None = None

    @classmethod
    def of(
        cls,
        diagonal: bool,
        corners: Corners | None,
        step_cost: StepCost = "enter",
        max_cost: float | None = None,
    ) -> "Rules":
        if isinstance(diagonal, str):
            raise TypeError(f"diagonal is True or False, not {diagonal!r}: corners names the rule")
        _choose("step_cost", step_cost, StepCost)
        if diagonal:
            corners = "strict" if corners is None else corners
            _choose("corners", corners, Corners)
        elif corners is not None:
            raise ValueError("corners applies only with diagonal=True")
        if max_cost is not None and not max_cost >= 0:
            raise ValueError(f"max_cost must be 0 or more, not {max_cost}")
        return cls((corners, step_cost), max_cost)
