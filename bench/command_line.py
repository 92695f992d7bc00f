"""What the benchmark's programs share: their help, and the exit status of a failure."""
import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from engines import BenchError

PROGRAM = f"bench/{Path(sys.argv[0]).name}"


def new_parser(description: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(prog=PROGRAM, description=description,
                                   formatter_class=argparse.RawDescriptionHelpFormatter)


def exit_status(main: Callable[[], int], *other_errors: type[Exception]) -> int:
    """Runs `main`. If it could not measure, this prints why and returns 2."""
    failures: tuple[type[Exception], ...] = (BenchError, OSError, *other_errors)
    try:
        return main()
    except failures as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
