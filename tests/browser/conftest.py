import os

import pytest

from tests import driving


@pytest.fixture(scope="session")
def browser():
    if not driving.CHROMIUM:
        reason = "no Chromium on PATH; install it or set CHROMIUM to a browser's path"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with driving.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    # Every machine has this threading layer, and two parallel kernels at once would crash it.
    with driving.serving(env={"NUMBA_THREADING_LAYER": "workqueue"}) as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens a path, or a whole address, as a new visitor. A script error fails the test."""
    contexts, errors = [], []

    def visit(path, **options):
        contexts.append(browser.new_context(**{"viewport": driving.DESKTOP, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(driving.PATIENCE / 2)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(path if "://" in path else server.url + path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not errors
