"""Which steps are legal, what they cost, and how far a search may go."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, SupportsFloat, get_args

if TYPE_CHECKING:
    from ._frame import MapFrame

Corners = Literal["strict", "cut", "squeeze"]
StepCost = Literal["enter", "mean"]
Zero = Literal["wall", "free"]

# The corner rule, or None for four moves, and the way to price a step.
Movement = tuple[Corners | None, StepCost]


def _choose(name: str, given: str, choices: object) -> None:
    if given not in get_args(choices):
        raise ValueError(f"{name} is {' or '.join(map(repr, get_args(choices)))}, not {given!r}")


def checked_radius(radius: object) -> float:
    if isinstance(radius, bool) or not isinstance(radius, SupportsFloat):
        raise TypeError(f"radius must be a number, not {radius!r:.80}")
    if not 0 <= float(radius) < math.inf:
        raise ValueError(f"radius must be 0 or more, and finite, not {radius}")
    return float(radius)


@dataclass(frozen=True)
class Rules:
    """The keywords of a search that say so, in the form that the native module takes."""

    movement: Movement = (None, "enter")
    max_cost: float | None = None
    nearest: bool = False
    radius: float = 0.0
    centred: bool = False

    @classmethod
    def of(
        cls,
        diagonal: bool,
        corners: Corners | None,
        step_cost: StepCost = "enter",
        max_cost: float | None = None,
        nearest: bool = False,
        radius: float | None = None,
        centred: bool = False,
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
        radius = 0.0 if radius is None else checked_radius(radius)
        return cls((corners, step_cost), max_cost, bool(nearest), radius, bool(centred))

    def in_cells(self, frame: "MapFrame") -> "Rules":
        """The same rules, if their lengths were given in metres."""
        max_cost = None if self.max_cost is None else frame.in_cells(self.max_cost)
        return replace(self, radius=frame.in_cells(self.radius), max_cost=max_cost)
