"""Verify recordings on a Dask cluster, and write one report."""

import argparse
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from importlib.util import find_spec
from types import FrameType

from .. import _limits
from .._errors import Error, InvalidValueError, NotFoundError
from .._files import replace_file
from .._programs import find_program
from .._verdict import status_of_all
from ._inputs import find_inputs, read_list
from ._journal import Journal
from ._parts import TaskResult
from ._progress import Progress
from ._report import JSON_START, JUNIT_START, check_output, json_report, junit_report, printable
from ._tasks import Options, describe_program

# This is five default keyframe intervals. Starting a match's part then takes about 1 % of its time.
_DEFAULT_PART_TICKS = 6000
_MAX_SECONDS = 1_000_000
_EPILOG = """examples:
  python -m reprise.farm recordings/
  python -m reprise.farm --list today.txt --scheduler tcp://dask:8786 --report today.json

exit status, which is the lowest above 0 of any file:
  0  every recording matched
  1  a divergence was found
  2  bad usage or input, or the cluster failed
  3  a recording is cut short or damaged; what could be read of it matched"""


class _Interrupted(KeyboardInterrupt):
    """Raised by the signal handler. Its argument is the number of the signal."""


def _count(low: int, high: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return int(text)
    return whole_number


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m reprise.farm", description=__doc__,
                                     epilog=_EPILOG, allow_abbrev=False,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a recording, or a folder of them")
    add("--list", action="append", default=[], metavar="FILE",
        help="a file with a path on each line, or - for standard input; may be repeated")
    add("--scheduler", metavar="ADDRESS",
        help="of an existing cluster (default: start a local one)")
    add("--workers", type=_count(1, _limits.MAX_LOCAL_WORKERS), metavar="N",
        help="of the local cluster (default: the cores)")
    add("--report", default="farm-report.json", metavar="FILE",
        help="the JSON report (default: %(default)s)")
    add("--junit", metavar="FILE", help="the JUnit report (default: the same, ending in .xml)")
    add("--restart", action="store_true", help="forget what an interrupted run has finished")
    add("--rules", action="append", default=[], metavar="FILE",
        help="also check a library's rules, as `reprise verify` does; may be repeated")
    add("--part-ticks", type=_count(0, 2**53 - 1), default=_DEFAULT_PART_TICKS, metavar="N",
        help="split at the first keyframe after each N ticks; 0 never does (default: %(default)s)")
    add("--timeout", type=_count(1, _MAX_SECONDS), default=_limits.DEFAULT_TASK_TIMEOUT_S,
        metavar="SECONDS", help="for one file or part (default: %(default)s)")
    add("--wait", type=_count(1, _MAX_SECONDS), default=_limits.DEFAULT_CLUSTER_WAIT_S,
        metavar="SECONDS", help="for a scheduler, and for any worker (default: %(default)s)")
    add("--bin-dir", metavar="DIR",
        help="the folder of `reprise` on the workers (default: their $REPRISE_BIN_DIR, or PATH)")
    arguments = parser.parse_intermixed_args()
    if not arguments.paths and not arguments.list:
        parser.error("give a recording, a folder or --list")
    if "" in (*arguments.paths, arguments.scheduler, arguments.report, arguments.junit):
        parser.error("an argument is empty")
    if arguments.scheduler and arguments.workers:
        parser.error("--workers is for a local cluster, not for --scheduler")
    arguments.junit = arguments.junit or os.path.splitext(arguments.report)[0] + ".xml"
    return arguments


def _farm(arguments: argparse.Namespace, journal: Journal) -> int:
    # These are imported late, since Dask is slow to import and may be missing.
    from ._cluster import open_cluster
    from ._run import Run, find_runs

    began = time.monotonic()
    inputs = find_inputs([*arguments.paths,
                          *(path for name in arguments.list for path in read_list(name))])
    options = Options(arguments.bin_dir and os.path.abspath(arguments.bin_dir),
                      tuple(map(os.path.abspath, filter(None, arguments.rules))),
                      arguments.part_ticks, arguments.timeout)
    progress = Progress(len(inputs))
    with open_cluster(arguments.scheduler, arguments.workers, arguments.wait) as cluster:
        program: TaskResult = {}
        cluster.submit(program.update, 0, describe_program, options)
        while cluster.open_tasks:
            cluster.poll()
            progress.update()
        if "version" not in program:
            raise Error(f"a worker cannot verify: {program['message']}")
        inputs = find_runs(inputs, options, cluster)
        progress.files = len(inputs)
        if journal.begin(program, resume=not arguments.restart):
            progress.note(f"resuming from {journal.path}")
        try:
            verdicts = Run(inputs, options, cluster, journal, progress).verdicts()
        finally:
            progress.erase()
    replace_file(arguments.junit, junit_report(verdicts))
    replace_file(arguments.report, json_report(verdicts, program["version"],
                                               time.monotonic() - began, progress.resumed_tasks))
    results = [verdict["result"] for verdict in verdicts]
    print(f"{results.count('matched')} of {len(results)} files are ok")
    return status_of_all(results)


def _checked_farm(arguments: argparse.Namespace) -> int:
    if find_spec("distributed") is None:
        raise NotFoundError("the farm needs Dask: install this package as reprise[farm]")
    if arguments.scheduler is None:
        find_program("reprise", arguments.bin_dir)
    journal_path = arguments.report + ".journal"
    if len(set(map(os.path.realpath, (arguments.report, arguments.junit, journal_path)))) < 3:
        raise InvalidValueError("must be another file than --report and its journal", "--junit")
    check_output(arguments.report, JSON_START)
    check_output(arguments.junit, JUNIT_START)
    journal, status = Journal(journal_path), None
    try:
        status = _farm(arguments, journal)
        return status
    finally:
        if journal.close(keep=status is None):
            but = " without --restart" if arguments.restart else ""
            print(f"reprise.farm: the run is not finished; the same command{but} resumes it",
                  file=sys.stderr)


def _interrupt(number: int, frame: FrameType | None) -> None:
    # A second signal ends the process at once.
    for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(each, signal.SIG_DFL)
    raise _Interrupted(number)


def _main() -> int:
    arguments = _parse()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        # A signal that is ignored, as under nohup, stays ignored.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    try:
        return _checked_farm(arguments)
    except (Error, OSError) as error:
        print(f"reprise.farm: {printable(str(error))}", file=sys.stderr)
    except _Interrupted as interruption:
        sys.stdout.flush()
        signal.raise_signal(interruption.args[0])
    except Exception:
        # Python's own status for this is 1, which would say that a recording diverged.
        traceback.print_exc()
    return 2


if __name__ == "__main__":
    sys.exit(_main())
