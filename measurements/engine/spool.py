"""A list of small pictures that lives on disk, so that memory does not grow with the video."""

from typing import IO

import numpy as np

from measurements.engine.arrays import Array


class Spool:
    def __init__(self, file: IO[bytes], shape: tuple[int, ...]) -> None:
        self._file, self._shape = file, shape
        self._size = int(np.prod(shape))
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> Array:
        return np.asarray(self.read(index, index + 1)[0])

    def extend(self, pictures: Array) -> None:
        self._file.write(np.ascontiguousarray(pictures).data)
        self._count += pictures.size // self._size

    def read(self, start: int, stop: int) -> Array:
        """Call only once everything has been added."""
        self._file.seek(start * self._size)
        return np.frombuffer(self._file.read((stop - start) * self._size), np.uint8).reshape(-1, *self._shape)
