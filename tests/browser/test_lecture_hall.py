import io
import os
import shutil
import subprocess
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.driving import (
    DESKTOP,
    PHONE,
    ROOT,
    free_port,
    plot,
    serving,
    settle,
    slider,
    wait_until_healthy,
)
from tsne_core.lessons import all_lessons

SIZES, GAPS = all_lessons()[:2]
WRONG, _, RIGHT = SIZES.guesses.values()
# Lets a test drop the page's connection, as a phone does when it sleeps.
KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
  constructor(...parts) { super(...parts); window.socket = this; }
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def scanned(page):
    """The address in the page's QR code, read from the pixels on screen."""
    code = page.get_by_alt_text("A QR code of the link")
    return zxingcpp.read_barcode(Image.open(io.BytesIO(code.screenshot()))).text


def open_vote(visit, address):
    presenter = visit(f"{address}/sizes?present=yes&spread=12")
    button(presenter, "Open a vote").click()
    return presenter, scanned(presenter)


def expect_votes(page, *counts):
    expect(page.locator(".tp-votes b")).to_have_text([str(count) for count in counts])


def test_keys_step_through_question_reveal_and_next_lesson(visit):
    page = visit("/sizes")
    button(page, "Present").click()
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    settle(page)
    assert plot(page).bounding_box()["height"] > 0.75 * DESKTOP["height"]
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("Answer:")).to_be_visible()
    settle(page)
    slider(page, "Perplexity").focus()  # a clicker must not move the slider
    page.keyboard.press("PageDown")
    expect(page.get_by_role("heading", name=GAPS.question)).to_be_visible()
    settle(page)
    page.keyboard.press("PageUp")
    expect(page.get_by_role("heading", name=SIZES.question)).to_be_visible()
    expect(page.get_by_text("Answer:")).to_be_visible()
    settle(page)
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stHeader")).to_be_visible()


def test_a_presenter_and_three_students_vote_and_reveal(visit, server):
    presenter, address = open_vote(visit, server.url)
    first, second = (visit(address, viewport=PHONE) for _ in range(2))
    cheat = visit(f"{address}&reveal=yes&present=yes")
    for student, guess in ((first, WRONG), (second, WRONG), (cheat, RIGHT)):
        button(student, guess).click()
    expect_votes(presenter, 2, 0, 1)
    assert plot(first).get_attribute("data-run") == plot(presenter).get_attribute("data-run")
    expect(cheat.get_by_text("Answer:")).to_have_count(0)
    expect(button(cheat, "Reveal →")).to_have_count(0)

    first.add_init_script(KEEP_SOCKET)
    first.reload()
    expect(first.get_by_text("Your vote is in")).to_be_visible()
    button(first, RIGHT).click()
    expect_votes(presenter, 1, 0, 2)

    first.evaluate("socket.close()")
    presenter.reload()
    expect_votes(presenter, 1, 0, 2)
    presenter.keyboard.press("ArrowRight")
    for page in (presenter, first, second):
        expect(page.locator(".tp-true")).to_contain_text(RIGHT)
    expect(first.get_by_text("That was your guess")).to_be_visible()
    expect(second.get_by_text(f"You guessed “{WRONG}”")).to_be_visible()

    button(presenter, "Vote").click()
    button(presenter, "Reset votes").click()
    expect_votes(presenter, 0, 0, 0)
    expect(second.get_by_text("Your vote is anonymous")).to_be_visible()
    button(presenter, "Reveal →").click()
    button(presenter, "Next →").click()
    expect(first.get_by_role("heading", name=GAPS.question)).to_be_visible()
    settle(presenter)
    button(presenter, "Vote").click()
    button(presenter, "Close the vote").click()
    expect(first.get_by_text("That vote has closed")).to_be_visible()


def test_share_offers_the_whole_link_as_text_and_as_a_qr_code(visit):
    page = visit("/playground?dataset=gaps&perplexity=12")
    settle(page)
    button(page, "Share").click()
    assert scanned(page) == page.url
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text(page.url)


@pytest.fixture
def proxy(browser, tmp_path):
    """nginx with the shipped configuration, before two replicas."""
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not nginx:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    with ExitStack() as stack:
        port = free_port()
        site = (
            (ROOT / "deploy/nginx.conf")
            .read_text()
            .replace("listen 80", f"listen 127.0.0.1:{port}")
        )
        for shipped in (8501, 8502):
            site = site.replace(
                f":{shipped};", f":{stack.enter_context(serving(base='tsne')).port};"
            )
        folders = "".join(
            f"{kind}_temp_path {tmp_path};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
            f"http {{ access_log off; {folders}\n"
            + site.replace("add_header Set", "add_header X-Replica $upstream_addr; add_header Set")
            + "}"
        )
        process = stack.enter_context(
            subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"])
        )
        stack.callback(process.kill)
        wait_until_healthy(f"http://127.0.0.1:{port}/tsne", process)
        yield f"http://127.0.0.1:{port}/tsne"


def test_replicas_keep_a_visitor_and_a_room_together(visit, proxy):
    def replica(page):
        return page.request.get(f"{proxy}/").headers["x-replica"]

    presenter, address = open_vote(visit, proxy)
    assert address.startswith(f"{proxy}/sizes?room=")
    home = replica(presenter)
    assert {replica(presenter) for _ in range(20)} == {home}

    student = visit(f"{proxy}/_stcore/health")
    for _ in range(40):  # until chance gives this student the other replica
        if replica(student) != home:
            break
        student.context.clear_cookies()
    student.goto(f"{proxy}/")
    plot(student)
    assert replica(student) != home
    student.goto(address)
    button(student, RIGHT).click()
    expect_votes(presenter, 0, 0, 1)
    assert urlsplit(student.url).path == "/tsne/sizes"
