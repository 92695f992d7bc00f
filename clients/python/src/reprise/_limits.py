"""Every limit of size and time that the client sets. The server's are in its own manual."""

# To connect, to send, and to wait for an answer.
DEFAULT_TIMEOUT_S = 60.0
# Of the first reply. The Welcome states the limit for the rest.
MAX_HANDSHAKE_BYTES = 1 << 16
# Of the pushed messages that have been read and that the program has not taken.
MAX_HELD_PUSH_BYTES = 512 << 20
# Of a scene, a trace or a list of recordings.
MAX_TEXT_FILE_BYTES = 256 << 20
# For a launched server to finish its recordings, before it is killed.
MAX_STOP_S = 30.0

# The farm.

# Of the tasks that Dask holds for one run, so that a large folder does not swamp its scheduler.
MAX_OPEN_TASKS = 20_000
# Of a task whose program ended without a verdict, as when the system killed it.
MAX_TASK_RETRIES = 2
# For one run of the program, unless --timeout says otherwise.
DEFAULT_TASK_TIMEOUT_S = 3600
# For a scheduler to answer, and for a cluster without workers, unless --wait says otherwise.
DEFAULT_CLUSTER_WAIT_S = 300
MAX_LOCAL_WORKERS = 1024
