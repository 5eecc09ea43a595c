"""Shows how far long work has come, in a notebook or a terminal, and leaves nothing behind."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

QUIET_SECONDS = 2


@contextmanager
def progress_bar() -> Iterator[Callable[[float], None]]:
    started = time.monotonic()
    draw: Callable[[str], None] | None = None

    def on_progress(done: float) -> None:
        nonlocal draw
        seconds = time.monotonic() - started
        if seconds > QUIET_SECONDS:
            draw = draw or _open_line()
            draw(f"Copse {'█' * round(20 * done):░<20} {done:4.0%}, {seconds:.0f} s")

    try:
        yield on_progress
    finally:
        if draw:
            draw("")


def _open_line() -> Callable[[str], None]:
    ipython: Any = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        handle = ipython.display.display({"text/plain": ""}, raw=True, display_id=True)
        return lambda text: handle.update({"text/plain": text}, raw=True)
    marimo: Any = sys.modules.get("marimo")
    if marimo and marimo.running_in_notebook():
        return lambda text: marimo.output.replace(marimo.plain_text(text)) if text else marimo.output.clear()
    if sys.stderr and sys.stderr.isatty():
        return lambda text: print(f"\r{text:<44}\r", end="", file=sys.stderr, flush=True)
    return lambda text: None
