"""Starts `reprise view`, which shares its HTTP server with reprise-server."""

import re
import subprocess

from program import BIN_DIR, TIMEOUT_S


def start_viewer(test, shown):
    """Returns the host and the port of a viewer that lasts as long as the test."""
    viewer = subprocess.Popen([BIN_DIR / "reprise", "view", "--no-open", shown], text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    test.addCleanup(viewer.communicate, timeout=TIMEOUT_S)
    test.addCleanup(viewer.terminate)
    greeting = viewer.stdout.readline()
    if "built without the viewer" in greeting:
        test.skipTest("this build has no viewer")
    return "127.0.0.1", int(re.search(r"http://127\.0\.0\.1:(\d+)/", greeting)[1])
