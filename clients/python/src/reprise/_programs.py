"""Finds `reprise` and `reprise-server`."""

import os
import shutil

from ._errors import NotFoundError
from ._files import StrPath


def find_program(name: str, bin_dir: StrPath | None = None) -> str:
    """Looks in `bin_dir` if it is given, else in $REPRISE_BIN_DIR if that is set, else on PATH."""
    folder = bin_dir or os.environ.get("REPRISE_BIN_DIR")
    found = shutil.which(os.path.join(folder, name) if folder else name)
    if found:
        return os.path.abspath(found)
    if folder:
        raise NotFoundError(f"there is no program {name} in {os.fspath(folder)}")
    raise NotFoundError(f"there is no program {name} on PATH; install it, or set REPRISE_BIN_DIR "
                        "to its folder")
