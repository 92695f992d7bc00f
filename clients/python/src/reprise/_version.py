__version__ = "0.2.0"

PROTOCOL_VERSION = 1
# The newest simulation revision whose commands and events this package knows.
NEWEST_REVISION = 2
