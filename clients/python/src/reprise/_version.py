__version__ = "0.2.0"

PROTOCOL_VERSION = 1
