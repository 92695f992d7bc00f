"""The protocol's structs as NumPy dtypes with the same memory layout."""

from functools import cache
from typing import Any

import numpy as np

from ._layouts import ENUMS, SCALARS, STRUCTS


@cache
def dtype_of(name: str) -> "np.dtype[Any]":
    """Returns a subarray dtype if a struct's fields all have one type, else a structured dtype."""
    if name not in STRUCTS:
        return np.dtype("<" + SCALARS[ENUMS[name][0] if name in ENUMS else name])
    fields = [(field, dtype_of(kind)) for field, kind in STRUCTS[name].items()]
    if len({dtype for _, dtype in fields}) == 1:
        return np.dtype((fields[0][1], (len(fields),)))
    return np.dtype(fields, align=True)
