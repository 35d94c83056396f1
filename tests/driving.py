"""Starting the real server and driving a real browser, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[1]
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
PATIENCE = int(os.environ.get("PATIENCE_MS", 120_000))  # the first start ever compiles the kernels
DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}
expect.set_options(timeout=PATIENCE / 2)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until_healthy(url, process):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + PATIENCE / 1000
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return direct.open(f"{url}/_stcore/health", timeout=5).close()
        except OSError:
            time.sleep(0.05)
    raise RuntimeError(f"The server at {url} did not start.")


@contextmanager
def serving(*flags, command=(sys.executable, "-m", "tsne_core.cli"), base="", cwd=ROOT, env=None):
    """The app on a free loopback port. Yields its `url`, `port` and `pid`."""
    port = free_port()
    flags += ("--no-browser", "--port", str(port), *(("--base-path", base) if base else ()))
    environment = os.environ | (env or {})
    with subprocess.Popen(
        [*command, *flags], cwd=cwd, env=environment, stdout=subprocess.DEVNULL
    ) as process:
        try:
            url = f"http://127.0.0.1:{port}/{base}".rstrip("/")
            wait_until_healthy(url, process)
            yield SimpleNamespace(url=url, port=port, pid=process.pid)
        finally:
            process.kill()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


def plot(page, method="tsne"):
    """The first plot of this method, once it is painted."""
    found = page.locator(f'[data-plot="{method}"][data-run]').first
    found.wait_for(timeout=PATIENCE)
    return found


def settle(page):
    """Wait until the script has finished and every plot is painted. Fails on an exception."""
    page.locator("[data-plot][data-run]").first.wait_for(timeout=PATIENCE)
    page.wait_for_function(
        """() => document.querySelector('[data-test-script-state=notRunning]')
            && !document.querySelector('[data-plot]:not([data-run]), .tp-mount:empty')""",
        timeout=PATIENCE,
    )
    assert page.get_by_test_id("stException").count() == 0


def slider(page, label):
    return page.locator(f'input[type=range][aria-label="{label}"]').first


def slide(page, label, key="ArrowRight"):
    slider(page, label).press(key)


def downloaded(page, button):
    """The bytes of the file that this button saves."""
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    return download.value.path().read_bytes()


@contextmanager
def repainting(page, method="tsne"):
    """Waits, after the block, for the first plot of this method to show another run."""
    before = plot(page, method).get_attribute("data-run")
    yield
    selector = f'[data-plot="{method}"]'
    page.wait_for_function(
        "([plot, old]) => (document.querySelector(plot)?.dataset.run ?? old) !== old",
        arg=[selector, before],
        timeout=PATIENCE,
    )
