"""A file known by its content, so that copies of it on several machines are one file."""

import os
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

_Stamp = tuple[int, ...]

_BLOCK_BYTES = 1 << 20

# The threads of a worker wait for one of them to read their copy.
_reading = threading.Lock()


class FileChangedError(RuntimeError):
    """The maze's file changed while it was being solved, or the workers' copies of it differ."""

    __module__ = "mazerace.dask"


@dataclass(frozen=True)
class Content:
    """What a file held when the run began.

    The stamp only saves reading: a file that still has it is the same file, untouched. A file with
    any other stamp is read whole, once by each process.
    """

    path: str
    stamp: _Stamp
    checksum: tuple[int, int]

    @staticmethod
    def of(path: str) -> "Content":
        stamp = _stamp(path)
        with _unwritten(path, stamp):
            return Content(path, stamp, _checksum(path))

    def check(self) -> _Stamp:
        """Fails unless this machine's file has the content. Gives its stamp."""
        stamp = _stamp(self.path)
        if stamp != self.stamp:
            with _reading:
                is_same = _is_copy(self, stamp)
            if not is_same:
                raise FileChangedError(
                    f"{self.path} changed while it was being solved, or differs between workers"
                )
        return stamp

    @contextmanager
    def unchanged(self) -> Iterator[None]:
        """Fails unless the file has the content all the while."""
        with _unwritten(self.path, self.check()):
            yield


@contextmanager
def _unwritten(path: str, stamp: _Stamp) -> Iterator[None]:
    """A write is also the true cause of any error in reading."""
    try:
        yield
    finally:
        if _stamp(path) != stamp:
            raise FileChangedError(f"{path} changed while it was being read")


@lru_cache(maxsize=16)
def _is_copy(content: Content, stamp: _Stamp) -> bool:
    with _unwritten(content.path, stamp):
        return _checksum(content.path) == content.checksum


def _stamp(path: str) -> _Stamp:
    """It leaves out the device, which each machine that mounts one file numbers for itself."""
    status = os.stat(path)
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _checksum(path: str) -> tuple[int, int]:
    """The length and the CRC-32."""
    crc = 0
    with open(path, "rb") as file:
        while block := file.read(_BLOCK_BYTES):
            crc = zlib.crc32(block, crc)
        return file.tell(), crc
