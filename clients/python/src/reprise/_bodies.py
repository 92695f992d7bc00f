"""Body states as NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._equality import same_fields
from ._errors import NotFoundError
from ._layouts import ENUMS
from ._values import checked_whole

_TYPE_NAMES = ENUMS["BodyType"][1]


@dataclass(frozen=True, slots=True)
class Body:
    """One body's state. The velocities are zero unless it is awake."""

    id: int
    position: NDArray[np.float64]
    rotation: NDArray[np.float64]
    linear_velocity: NDArray[np.float64]
    angular_velocity: NDArray[np.float64]
    type: str
    awake: bool

    def __eq__(self, other: object) -> bool:
        return same_fields(self, other)


class Bodies:
    """The states of n bodies, a row for each. The arrays are views of the server's reply.

    array: all of them, as one structured array of shape (n,).
    id, awake: of shape (n,).
    type: of shape (n,); 0 is static, 1 kinematic and 2 dynamic.
    position, linear_velocity, angular_velocity: of shape (n, 3).
    rotation: of shape (n, 4), as x, y, z, w.
    """

    def __init__(self, array: NDArray[np.void]) -> None:
        self.array = array
        columns: Any = array
        self.id: NDArray[np.uint64] = columns["id"]
        self.position: NDArray[np.float64] = columns["position"]
        self.rotation: NDArray[np.float64] = columns["rotation"]
        self.linear_velocity: NDArray[np.float64] = columns["linear_velocity"]
        self.angular_velocity: NDArray[np.float64] = columns["angular_velocity"]
        self.type: NDArray[np.uint8] = columns["type"]
        self.awake: NDArray[np.bool_] = columns["awake"]

    def by_id(self, body: int) -> Body:
        rows = np.flatnonzero(self.id == checked_whole(body, "body"))
        if len(rows) == 0:
            raise NotFoundError(f"body {body} is not among these {len(self)}")
        return self._row(int(rows[0]))

    def _row(self, row: int) -> Body:
        return Body(int(self.id[row]), self.position[row], self.rotation[row],
                    self.linear_velocity[row], self.angular_velocity[row],
                    _TYPE_NAMES.get(self.type[row], str(self.type[row])), bool(self.awake[row]))

    def __len__(self) -> int:
        return len(self.array)

    def __iter__(self) -> Iterator[Body]:
        return map(self._row, range(len(self)))

    def __eq__(self, other: object) -> bool:
        """Compares bits, as the world hash does, so -0.0 is not 0.0."""
        if not isinstance(other, Bodies):
            return NotImplemented
        return all(self.array[name].tobytes() == other.array[name].tobytes()
                   for name in self.array.dtype.names or ())

    def __reduce__(self) -> tuple[Any, ...]:
        return Bodies, (self.array,)

    def __repr__(self) -> str:
        return f"<Bodies: {len(self)}>"
