"""Starting the worker when it is needed, taking turns at it, and ending it when it is idle."""

import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

# A script of its own: multiprocessing would run the caller's main script a second time.
_COMMAND = (sys.executable, "-P", str(Path(__file__).with_name("worker.py")))
_ONE_THREAD = dict.fromkeys(("NUMBA_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
IDLE = 600.0  # seconds; the worker holds about 380 MB, but a new one is slow to start


class Worker:
    """One process, which answers one request at a time."""

    def __init__(self) -> None:
        self.process: subprocess.Popen | None = None
        self.is_warm = False  # whether this process has its imports and compilation behind it
        self._turn = threading.Lock()
        self._serving: Future | None = None
        self._idle_timer: threading.Timer | None = None

    def submit(self, points: np.ndarray, options: dict[str, Any]) -> Future[np.ndarray]:
        """Ask for `UMAP(**options).fit_transform(points)`. A failure is a ValueError."""
        answer: Future[np.ndarray] = Future()
        # A thread does the talking, so that a caller who is paused never holds up the queue.
        threading.Thread(target=self._serve, args=(answer, points, options), daemon=True).start()
        return answer

    def interrupt(self, answer: Future) -> None:
        """End the process, if it is still busy with this request."""
        if self._serving is answer and not answer.done() and self.process:
            self.process.kill()

    def _serve(self, answer: Future, *request: Any) -> None:
        with self._turn:
            if not answer.set_running_or_notify_cancel():
                return
            self._serving = answer
            try:
                answer.set_result(self._exchange(request))
            except Exception as error:
                answer.set_exception(error)
            self._serving = None
            self._restart_idle_timer()

    def _restart_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        self._idle_timer = threading.Timer(IDLE, self._stop_if_idle)
        self._idle_timer.daemon = True
        self._idle_timer.start()

    def _stop_if_idle(self) -> None:
        with self._turn:
            # A request that was served while this timer waited its turn has set another.
            if threading.current_thread() is self._idle_timer:
                self.stop()

    def _exchange(self, request: Any) -> np.ndarray:
        try:
            process = self._running_process()
            assert process.stdin and process.stdout
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.stop()
            raise ValueError(
                "The process that runs UMAP stopped, perhaps for lack of memory. "
                "Try again: the next request starts a new one."
            ) from None
        if isinstance(reply, str):
            raise ValueError(reply)
        self.is_warm = True
        return reply

    def _running_process(self) -> subprocess.Popen:
        if self.process is None or self.process.poll() is not None:
            self.stop()
            self.process = subprocess.Popen(
                _COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | _ONE_THREAD,
                start_new_session=True,  # Ctrl-C in a notebook is meant for the cell
            )
        return self.process

    def stop(self) -> None:
        process, self.process, self.is_warm = self.process, None, False
        if process:
            with suppress(OSError), process:  # closes the pipes and collects the exit status
                process.kill()


WORKER = Worker()
