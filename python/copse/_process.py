"""The Deno process that does the work. It keeps nothing between calls, so it can be replaced at any time."""

import atexit
import json
import os
import socket
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from deno import find_deno_bin

from ._progress import progress_bar

BUILT = Path(__file__).resolve().parent / "_built"
# In a message, {"\0": 2} stands for its third buffer. src/python/wire.ts describes the rest.
BUFFER = "\0"


class InputError(ValueError):
    """Bad input. The message names the cause and the fix."""


class CopseWarning(UserWarning):
    """A guess about the data, an option that had no effect, or a learner's remark."""


_process: subprocess.Popen[bytes] | None = None
_lock = threading.Lock()


def call(name: str, **request: Any) -> Any:
    """Runs one of the calls in src/python/calls.ts. Arguments that are None are left out."""
    message = _encode({"call": name, "request": without_none(request)})
    with _lock, progress_bar() as on_progress:
        try:
            answer = _exchange(message, on_progress)
        except (EOFError, OSError):
            try:
                answer = _exchange(message, on_progress)
            except (EOFError, ConnectionError) as error:
                raise RuntimeError(
                    "Copse's process stopped twice. It may lack memory, or have printed why."
                ) from error
    for warning in answer["warnings"]:
        warn(warning)
    if "error" in answer:
        raise (InputError if answer["isInput"] else RuntimeError)(answer["error"])
    return answer["result"]


def warn(text: str) -> None:
    """Warns at the line of the user's that called Copse."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, CopseWarning, stacklevel=level)


def without_none(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _exchange(message: list[memoryview], on_progress: Callable[[float], None]) -> Any:
    global _process
    try:
        _process = _process or _start()
        assert _process.stdin and _process.stdout
        for part in message:
            while part:
                part = part[_process.stdin.write(part) :]
        while "progress" in (answer := _receive(_process.stdout)):
            on_progress(answer["progress"])
        return answer
    except BaseException:
        # After Ctrl+C too: ending the process is the one sure way to end its work.
        _stop()
        raise


def _start() -> subprocess.Popen[bytes]:
    # It may read the model's folder, and has no other permission. Deno takes ",," for a comma in a path.
    readable = str(BUILT / "page").replace(",", ",,")
    flags = ["--quiet", "--no-prompt", "--no-config", "--no-remote", "--no-npm", f"--allow-read={readable}"]
    # A socket is several times as fast as a pipe, but Windows cannot make one a process's input.
    ours, theirs = socket.socketpair() if os.name == "posix" else (None, None)
    process = subprocess.Popen(
        [find_deno_bin(), "run", *flags, str(BUILT / "process" / "main.js")],
        stdin=theirs.fileno() if theirs else subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
        cwd=BUILT,
        env={**os.environ, "DENO_NO_UPDATE_CHECK": "1", "DENO_NO_PACKAGE_JSON": "1"},
        # A Ctrl+C that is meant for other work must not reach it.
        start_new_session=True,
    )
    if ours and theirs:
        theirs.close()
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**21)
        process.stdin = os.fdopen(ours.detach(), "wb", buffering=0)
    return process


@atexit.register
def _stop() -> None:
    global _process
    process, _process = _process, None
    if process:
        with suppress(OSError), process:
            process.kill()


def _forget() -> None:
    """A forked child starts a process of its own, and must not keep its parent's alive."""
    global _process, _lock
    if _process and _process.stdin and _process.stdout:
        _process.stdin.close()
        _process.stdout.close()
        _process.returncode = 0  # It is not this one's to wait for.
    _process, _lock = None, threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget)


def _encode(message: object) -> list[memoryview]:
    buffers: list[memoryview] = []

    def plain(value: Any) -> Any:
        if isinstance(value, memoryview):
            buffers.append(value.cast("B") if value.nbytes else memoryview(b""))
            return {BUFFER: len(buffers) - 1}
        if hasattr(value, "tolist"):
            return value.tolist()
        if isinstance(value, Mapping):
            return dict(value)
        if isinstance(value, Sequence | set):
            return list(value)
        raise InputError(f"{value!r} is not a value that Copse takes. Give a number, text, a list or a dict.")

    body = json.dumps(message, default=plain, allow_nan=False)
    heading = json.dumps([body, [buffer.nbytes for buffer in buffers]]).encode()
    return [memoryview(len(heading).to_bytes(4, "little") + heading), *buffers]


def _receive(stream: IO[bytes]) -> Any:
    def read(size: int) -> bytearray:
        whole = bytearray(size)
        rest = memoryview(whole)
        while rest:
            count = stream.readinto(rest)  # type: ignore[attr-defined]
            if not count:
                raise EOFError
            rest = rest[count:]
        return whole

    body, sizes = json.loads(read(int.from_bytes(read(4), "little")))
    buffers = [read(size) for size in sizes]
    return json.loads(body, object_hook=lambda each: buffers[each[BUFFER]] if BUFFER in each else each)
