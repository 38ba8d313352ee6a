"""Settings of the whole process, for one that does nothing but serve."""

import gc
import sys
from contextlib import suppress

from stoppress.api.logs import configure_logs
from stoppress.api.settings import Settings


def prepare_process(settings: Settings) -> None:
    configure_logs(settings.log_format)
    _allow_many_sockets()
    # Moves leave next to no cycles, and each full collection stalls every room.
    gc.set_threshold(50_000, 20, 20)
    # Loading has left one overdue, and what was loaded need never be gone through again.
    gc.collect()
    gc.freeze()
    # A commit takes the interpreter lock back several times, each after waiting this long.
    sys.setswitchinterval(0.0005)


def _allow_many_sockets() -> None:
    """The usual limit of open files, 256 or 1,024, is lower than our own on sockets."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 24_000 if hard == resource.RLIM_INFINITY else min(hard, 24_000)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
