"""How a file is to be read, in the form that the native module takes."""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict

from ._arguments import whole
from ._rules import Zero


class Reading(TypedDict, total=False):
    """The keywords of every call that reads a file. ``Maze.load`` says what they mean."""

    format: str | None
    invert: bool
    threshold: int | None
    keep_margin: bool
    block_margin: bool
    pad: Literal["wall", "open"] | None
    wall_chars: str | None
    open_chars: str | None
    start_chars: str | None
    exit_chars: str | None
    costs: bool
    zero: Zero | None


def keywords(given: Mapping[str, Any]) -> dict[str, Any]:
    """Checks the keywords, and leaves out those that are None."""
    for name in given:
        if name not in Reading.__annotations__:
            known = ", ".join(Reading.__annotations__)
            raise TypeError(f"unexpected keyword argument {name!r}: a file is read with {known}")
    checked = {name: value for name, value in given.items() if value is not None}
    if checked.get("keep_margin") and checked.get("block_margin"):
        raise ValueError("give keep_margin or block_margin, not both")
    if "zero" in checked and not checked.get("costs"):
        raise ValueError("zero applies only with costs=True")
    if "threshold" in checked:
        checked["threshold"] = whole("threshold", checked["threshold"], 0, 255)
    return {"costs": False, **checked}
