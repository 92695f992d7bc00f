"""Equality for dataclasses that hold arrays, whose own `==` returns an array and not a bool."""

from dataclasses import fields
from typing import Any

import numpy as np


def _comparable(value: object) -> object:
    return value.tobytes() if isinstance(value, np.ndarray) else value


def same_fields(one: Any, other: object) -> bool:
    """Returns whether two dataclasses are equal. Arrays are compared by their bits."""
    return type(one) is type(other) and all(
        _comparable(getattr(one, item.name)) == _comparable(getattr(other, item.name))
        for item in fields(one))
