"""Times a Python peer the way time-task.ts times Copse. Import it after the peer's own libraries."""

import json
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


def _peak_bytes() -> int:
    # On Linux, getrusage also counts the peak of the process that started this one.
    status = Path("/proc/self/status")
    if sys.platform == "linux":
        return 1024 * int(status.read_text().split("VmHWM:")[1].split()[0])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


_IDLE_BYTES = _peak_bytes()
_ENOUGH_MS = 5000


def load_matrix(path: str, rows: int) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Reads what `writeMatrix` wrote: one column after another, the labels last."""
    columns = np.fromfile(path, dtype=np.float64).reshape(-1, rows)
    return columns[:-1].T, columns[-1].astype(np.int64)


def report(work: Callable[[], str], repeats: int = 3, outcome_after: Callable[[], str] | None = None) -> None:
    """Runs `work`, which returns its outcome, and prints the timings for `measurePython`.

    An outcome that takes time to find comes from `outcome_after`, which is not timed.
    """
    wall_ms, cpu_ms, peak_mb, outcome = [], [], 0.0, ""
    for repeat in range(repeats):
        started, cpu_before = time.perf_counter(), time.process_time()
        outcome = work()
        wall_ms.append(1000 * (time.perf_counter() - started))
        cpu_ms.append(1000 * (time.process_time() - cpu_before))
        if repeat == 0:
            peak_mb = (_peak_bytes() - _IDLE_BYTES) / 1e6
        if sum(wall_ms) > _ENOUGH_MS:
            break
    outcome = outcome_after() if outcome_after else outcome
    print(json.dumps({"wallMs": wall_ms, "cpuMs": cpu_ms, "peakMb": peak_mb, "outcome": outcome}))
