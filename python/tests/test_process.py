import multiprocessing
import os
import pty
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from jupyter_client.manager import run_kernel
from sklearn.datasets import load_iris

from copse import TreeClassifier

# A search of noise with a vast budget.
ENDLESS = """
import numpy as np, copse
random = np.random.default_rng(0)
X, y = random.normal(size=(3000, 30)), random.integers(2, size=3000)
try:
    copse.TreeClassifier("oct-oblique", max_depth=6, effort=1e6).fit(X, y)
except KeyboardInterrupt:
    print("cancelled, then", len(copse.TreeClassifier("cart").fit(X, y).predict(X)))
"""


def rules(depth=2):
    return TreeClassifier("cart", max_depth=depth).fit(*load_iris(return_X_y=True)).to_rules()


def workers(pid=None):
    return [child for child in psutil.Process(pid).children() if child.name() == "deno"]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def endless_fit():
    """A Python in a terminal, once its fit has begun to show progress."""
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS], stdout=subprocess.PIPE, stderr=terminal, text=True
    ) as python:
        os.close(terminal)
        try:
            shown = b""
            while b"%" not in shown:
                shown += os.read(screen, 1000)
            yield python
        finally:
            python.kill()
            os.close(screen)


def test_starts_on_first_use_and_needs_no_node(tmp_path):
    script = """
import copse, psutil
print(len(psutil.Process().children()))
copse.TreeClassifier().fit([[0], [1]] * 9, [0, 1] * 9)
print(*psutil.Process().children()[0].cmdline(), sep="\\n")
"""
    bare = {"PATH": "", "HOME": str(tmp_path)}
    run = subprocess.run(
        [sys.executable, "-c", script], env=bare, cwd=tmp_path, capture_output=True, text=True, check=True
    )
    before, *arguments = run.stdout.splitlines()
    [permission] = [argument for argument in arguments if argument.startswith(("--allow", "-A"))]
    assert before == "0" and permission.startswith("--allow-read=") and permission.endswith("page")


def test_one_process_serves_until_it_dies():
    expected = rules()
    [first] = workers()
    assert rules() == expected and workers() == [first]
    first.kill()
    assert rules() == expected and workers() != [first]


def test_threads_and_forks_get_their_own_answers():
    depths = [1, 2, 3, 4] * 3
    expected = [rules(depth) for depth in depths]
    [worker] = workers()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(rules, depths)) == expected
    with multiprocessing.get_context("fork").Pool(2) as forks:
        assert forks.map(rules, depths) == expected
    assert rules(1) == expected[0] and workers() == [worker]


def test_ctrl_c_cancels_a_fit_and_the_next_one_works(endless_fit):
    [worker] = workers(endless_fit.pid)
    endless_fit.send_signal(signal.SIGINT)
    assert endless_fit.communicate(timeout=60)[0] == "cancelled, then 3000\n"
    assert has_ended(worker)


def test_a_kernel_shows_progress_and_can_be_interrupted():
    shown = []

    def watch(message):
        content = message["content"]
        shown.append(content.get("text") or content.get("data", {}).get("text/plain"))
        if sum("%" in (text or "") for text in shown) == 1 and "%" in (shown[-1] or ""):
            kernel.parent.interrupt_kernel()

    with run_kernel() as kernel:
        kernel.execute_interactive(ENDLESS, output_hook=watch, timeout=120)
    *_, progress, cleared, printed = [text for text in shown if text is not None]
    assert "%" in progress and cleared == "" and printed == "cancelled, then 3000\n"


def test_ends_even_if_python_is_killed_in_a_fit(endless_fit):
    [worker] = workers(endless_fit.pid)
    endless_fit.kill()
    for _ in range(300):
        if has_ended(worker):
            return
        time.sleep(0.1)
    worker.kill()
    pytest.fail("The process outlived Python.")
