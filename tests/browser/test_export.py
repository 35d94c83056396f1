import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.driving import ROOT, plot, settle, slide
from tsne_core.lessons import COURSE, all_lessons


def export(folder):
    command = [sys.executable, "-m", "tsne_core.cli", "export", folder]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "course"
    assert export(folder).returncode == 0
    return folder


def watched(visit):
    page, requested = visit("/_stcore/health"), []
    page.on("request", lambda request: requested.append(request.url))
    page.on("websocket", lambda socket: requested.append(socket.url))
    return page, requested


def test_the_site_is_small(site):
    assert sum(path.stat().st_size for path in site.iterdir()) < 30_000_000


def test_every_lesson_works_from_disk_and_asks_no_host(visit, site):
    page, requested = watched(visit)
    page.context.set_offline(True)
    page.goto((site / "index.html").as_uri())
    expect(plot(page)).to_contain_text("true 10.1×, drawn 1.0×")
    for lesson in (each for each in all_lessons() if each.part == COURSE):
        page.get_by_role("link", name=lesson.title, exact=True).first.click()
        page.locator("[data-run]").first.wait_for()
        expect(page.get_by_text("Why it happens")).to_be_hidden()
        page.get_by_role("button").first.click()
        expect(page.get_by_role("status")).to_contain_text("Answer:")
        boards = set()
        for key in ("Home", "End"):
            slide(page, lesson.controls[0].label, key)
            page.evaluate("new Promise(requestAnimationFrame)")
            page.wait_for_function("!document.querySelector('[data-plot]:not([data-run])')")
            boards.add(page.locator("#board").inner_html())
        assert len(boards) == 2

    page.goto((site / "neighbours.html").as_uri())
    page.get_by_role("button", name="Skip and reveal").click()
    plot(page, "pca").hover()
    expect(page.locator(".tp-readout")).to_contain_text("of its 10 true neighbours")
    assert {urlsplit(url).scheme for url in requested} <= {"file", "data"}


def test_someone_elses_files_are_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("my own page")
    result = export(tmp_path)
    assert result.returncode == 1
    assert "not from an earlier export" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my own page"]


def test_the_app_asks_no_other_host(visit, server):
    page, requested = watched(visit)
    for path in (
        "",
        "playground",
        "sizes?reveal=yes",
        "descent?reveal=yes",
        "your-data",
        "gaps?present=yes",
    ):
        page.goto(f"{server.url}/{path}")
        settle(page)
    hosts = {urlsplit(url).netloc for url in requested if not url.startswith(("data:", "blob:"))}
    assert hosts == {urlsplit(server.url).netloc}
