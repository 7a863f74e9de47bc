"""The one array type that the engine's signatures use."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
