"""How a file is to be read, in the form that the native module takes."""

from typing import Any, Literal

from ._arguments import whole


def keywords(
    *,
    format: str | None = None,
    invert: bool = False,
    threshold: int | None = None,
    keep_margin: bool = False,
    block_margin: bool = False,
    pad: Literal["wall", "open"] | None = None,
    wall_chars: str | None = None,
    open_chars: str | None = None,
    start_chars: str | None = None,
    exit_chars: str | None = None,
) -> dict[str, Any]:
    """Checks the keywords of ``Maze.load``."""
    if keep_margin and block_margin:
        raise ValueError("give keep_margin or block_margin, not both")
    return {
        "format": format,
        "invert": invert,
        "threshold": None if threshold is None else whole("threshold", threshold, 0, 255),
        "keep_margin": keep_margin,
        "block_margin": block_margin,
        "pad": pad,
        "wall_chars": wall_chars or "",
        "open_chars": open_chars or "",
        "start_chars": start_chars or "",
        "exit_chars": exit_chars or "",
    }
