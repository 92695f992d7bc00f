"""Equality for dataclasses that hold arrays, whose own `==` gives no single answer."""

from dataclasses import fields
from typing import Any

import numpy as np


def _comparable(value: object) -> object:
    return value.tobytes() if isinstance(value, np.ndarray) else value


def same_fields(one: Any, other: object) -> bool:
    """Arrays are compared by their bits, as Bodies are."""
    return type(one) is type(other) and all(
        _comparable(getattr(one, item.name)) == _comparable(getattr(other, item.name))
        for item in fields(one))
