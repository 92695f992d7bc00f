"""The client's limits on size and time. The server's limits are in its own manual."""

# The time allowed to connect, to send, and to wait for a reply.
DEFAULT_TIMEOUT_S = 60.0
# The size of the first reply. The Welcome states the limit for later ones.
MAX_HANDSHAKE_BYTES = 1 << 16
# The total size of the pushed messages that have been read and that the program has not taken.
MAX_QUEUED_PUSH_BYTES = 512 << 20
# The size of a scene, a trace or a list of recordings.
MAX_TEXT_FILE_BYTES = 256 << 20
# The time that a launched server has to finish its recordings before it is killed.
MAX_STOP_S = 30.0

# The farm.

# The number of tasks that Dask holds for one run, so that a large folder cannot swamp it.
MAX_OPEN_TASKS = 20_000
# How often a task is retried if its program ends without a verdict, as when the system kills it.
MAX_TASK_RETRIES = 2
# The time allowed for one run of the program, unless --timeout says otherwise.
DEFAULT_TASK_TIMEOUT_S = 3600
# How long to wait for a scheduler, or for a cluster to get a worker, unless --wait says otherwise.
DEFAULT_CLUSTER_WAIT_S = 300
MAX_LOCAL_WORKERS = 1024
