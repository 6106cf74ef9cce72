"""Files that appear whole or not at all."""

import shutil
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory


def write_whole(path: str | PathLike[str], content: bytes) -> None:
    """After a failure, an old file of that name is as it was."""
    target = Path(path).resolve()
    with TemporaryDirectory(prefix=".mazerace-", dir=target.parent) as folder:
        temporary = Path(folder, target.name)
        temporary.write_bytes(content)
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
