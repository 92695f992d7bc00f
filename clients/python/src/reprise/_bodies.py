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
from ._values import checked_uint64

_TYPE_NAMES = ENUMS["BodyType"][1]


@dataclass(frozen=True, slots=True)
class Body:
    """The state of one body. Its velocities are zero unless it is awake."""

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
    """The states of n bodies, with one row for each. The arrays are views of the server's reply.

    array: All the fields, as one structured array of shape (n,).
    id, awake: Arrays of shape (n,).
    type: An array of shape (n,), in which 0 is static, 1 is kinematic and 2 is dynamic.
    position, linear_velocity, angular_velocity: Arrays of shape (n, 3).
    rotation: An array of shape (n, 4), whose rows are quaternions in the order x, y, z, w.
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
        """Returns the state of the body with this id, or raises NotFoundError."""
        rows = np.flatnonzero(self.id == checked_uint64(body, "body"))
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
        """Compares bits, as the world hash does, so -0.0 does not equal 0.0."""
        if not isinstance(other, Bodies):
            return NotImplemented
        return all(self.array[name].tobytes() == other.array[name].tobytes()
                   for name in self.array.dtype.names or ())

    def __reduce__(self) -> tuple[Any, ...]:
        return Bodies, (self.array,)

    def __repr__(self) -> str:
        return f"<Bodies: {len(self)}>"
