"""Writes the Python client's _errors.py, which has an exception for each error code."""

from .python_syntax import docstring
from .schema import NOTICE, Schema

HEAD = f'''# {NOTICE}
"""One exception for each of the protocol's error codes, and three that only the client raises."""

from ._base_error import Error as Error
'''

TAIL = '''

ERRORS_BY_CODE = {kind.code: kind for kind in Error.__subclasses__()}


class DisconnectedError(IoError, ConnectionError):
    """The connection could not be made or has ended. Connect again to get a new client."""


class TimedOutError(IoError, TimeoutError):
    """No reply came in time. The server may still be working on the request."""


class DivergedError(Error):
    """A run differs from the one that a recording or a trace holds."""

    code = "diverged"
'''


def write(schema: Schema) -> str:
    text = HEAD
    for code in schema["ErrorCode"].members:
        bases = "Error, ValueError" if code.name == "InvalidValue" else "Error"
        text += (f"\n\nclass {code.name}Error({bases}):\n{docstring(code.comment, [], '    ')}\n"
                 f'    code = "{code.key}"\n')
    return text + TAIL
