"""The program that runs umap-learn. Requests come in on stdin, and pictures go out on stdout."""

import os
import pickle
import queue
import threading
import warnings
from typing import Any, BinaryIO


def _listen(incoming: BinaryIO, requests: queue.SimpleQueue) -> None:
    try:
        while True:
            requests.put(pickle.load(incoming))
    finally:
        # The pipe closes when the parent ends, however it ends. Stop even in the middle of a fit.
        os._exit(0)


def _answer(points: Any, options: dict[str, Any]) -> Any:
    """The picture, or a sentence that says why there is none."""
    try:
        from umap import UMAP

        return UMAP(**options).fit_transform(points)
    except Exception as error:
        return f"UMAP failed: {error}"


def main() -> None:
    # Keep the pipes to ourselves, so that a library which prints cannot garble an answer.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    warnings.simplefilter("ignore")
    if hasattr(os, "nice"):
        os.nice(5)  # everybody's sliders go first
    requests: queue.SimpleQueue = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    while True:
        pickle.dump(_answer(*requests.get()), outgoing)
        outgoing.flush()


if __name__ == "__main__":
    main()
