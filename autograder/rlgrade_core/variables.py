"""The environment variables of every worker: one thread, and the same result each time."""

WORKER_VARIABLES = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "Agg",
}

# Set in the self-check's worker alone.
SELF_CHECK = "RLGRADE_SELF_CHECK"
