"""What is particular to the pages of "Inside t-SNE"."""

import re

import psutil
import pytest
from playwright.sync_api import expect

from tests.driving import PHONE, plot, repainting, settle, slide


def revealed(visit, slug, **options):
    page = visit(f"/{slug}?reveal=yes", **options)
    settle(page)
    return page


def dots(panel):
    return panel.locator("canvas").first.evaluate("canvas => canvas.toDataURL()")


def click_a_dot(panel):
    """Click the lowest dot of a panel."""
    x, y = panel.locator("canvas").first.evaluate(
        """canvas => {
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          const last = data.findLastIndex((alpha, i) => i % 4 === 3 && alpha > 100) >> 2;
          return [last % canvas.width, last / canvas.width].map((each) => each / devicePixelRatio);
        }"""
    )
    panel.locator(".tp-frame").click(position={"x": x, "y": y})


@pytest.mark.parametrize(
    ("slug", "words"),
    [
        ("perplexity", "Point {} hands out"),
        ("descent", "The forces on point {}"),
        ("cost", "The cells that push point {},"),
    ],
)
def test_clicking_a_point_chooses_it(visit, slug, words):
    page = revealed(visit, slug)
    address = page.url
    click_a_dot(page.locator("[data-plot]").first)
    page.wait_for_url(lambda url: url != address)
    row = re.search(r"point=(\d+)", page.url)[1]
    assert f"point={row}&" not in address
    expect(page.get_by_text(words.format(row))).to_be_visible()


@pytest.mark.parametrize(
    ("slug", "first_label"),
    [("perplexity", "perplexity 2"), ("descent", "step 0,"), ("networks", "training step 0")],
)
def test_scrubbing_moves_the_dots_without_the_server(visit, slug, first_label):
    page = revealed(visit, slug)
    board = page.locator(".tp-board", has=page.get_by_role("slider", name="Frame")).last
    panel = board.locator("[data-plot]").first
    before = dots(panel)
    page.context.set_offline(True)
    board.get_by_role("slider", name="Frame").press("Home")
    expect(board.locator(".tp-frame-label")).to_contain_text(first_label)
    assert dots(panel) != before


def test_the_three_dimensional_picture_turns(visit):
    page = revealed(visit, "crowding")
    solid = page.locator(".tp-solid")
    before = dots(solid)
    solid.drag_to(solid, source_position={"x": 50, "y": 99}, target_position={"x": 150, "y": 99})
    assert dots(solid) != before


def test_growth_is_measured_only_on_request(visit):
    page = revealed(visit, "cost")
    result = page.get_by_text("With 32 times the points")
    expect(result).to_have_count(0)
    page.get_by_role("button", name="Measure it").click()
    expect(result).to_be_visible()


def test_the_codes_size_retrains_the_autoencoder(visit):
    page = revealed(visit, "networks")
    slide(page, "Numbers in the code", "Home")
    expect(page.get_by_text("Autoencoder: 2 numbers")).to_be_visible()


def test_a_cell_of_the_scorecard_opens_its_picture(visit):
    page = revealed(visit, "remedies")
    cells = page.locator("[class*=st-key-cell-]")
    expect(cells).to_have_count(9 * 6)
    cell = page.locator("[class*=st-key-cell-][class*=densmap-sizes] button:visible")
    figure = cell.inner_text().split()[-1]
    cell.click()
    pictures = page.locator("[data-plot=densmap][data-run]")
    expect(pictures).to_have_count(2)
    expect(pictures.last).to_contain_text(f"drawn {figure}")
    expect(pictures.last).to_be_in_viewport()
    assert "remedy=densmap&trial=sizes" in page.url


def test_a_click_on_the_sparse_cluster_leaves_the_dense_point(visit):
    page = visit("/perplexity?reveal=yes&point=7")
    dense = page.locator(".tp-figures b").first
    before = dense.inner_text()
    settle(page)
    click_a_dot(page.locator("[data-plot]").first)
    page.wait_for_url(lambda url: int(re.search(r"point=(\d+)", url)[1]) >= 120)
    expect(page.get_by_text("Point 7 hands out")).to_have_count(0)
    assert dense.inner_text() == before


def test_on_a_phone_a_cells_picture_opens_in_sight(visit):
    page = revealed(visit, "remedies", viewport=PHONE)
    for remedy, label in (("random-start", "Random start"), ("densmap", "densMAP")):
        page.locator(f"[class*=st-key-cell-][class*={remedy}-sizes] button:visible").click()
        opened = page.locator(".st-key-open-cell [data-run]", has_text=label)
        expect(opened).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("slug", ["descent", "remedies"])
def test_the_widest_formulas_and_the_scorecard_fit_a_phone(visit, slug):
    page = revealed(visit, slug, viewport=PHONE)
    expect(page.locator(".katex-error")).to_have_count(0)
    edges = page.locator(".katex-html > *, [class*=st-key-cell-]").evaluate_all(
        "all => all.map((each) => each.getBoundingClientRect().right)"
    )
    assert max(edges) <= PHONE["width"]


def test_the_page_tells_of_umaps_death_and_the_next_request_works(visit, server):
    def workers():
        children = psutil.Process(server.pid).children()
        return [each for each in children if each.status() != psutil.STATUS_ZOMBIE]

    for worker in workers():  # so that the request below meets a slow start
        worker.kill()
    page = visit("/playground?dataset=sizes&method=umap&seed=41")
    expect(page.get_by_text("Running UMAP")).to_be_visible()
    expect(page.get_by_text("It ignores both exaggerations")).to_be_visible()
    (worker,) = workers()
    worker.kill()
    expect(page.get_by_text("The process that runs UMAP stopped")).to_be_visible()

    slide(page, "Seed")
    other = visit("/playground?dataset=sizes")
    with repainting(other):
        slide(other, "Perplexity")
    plot(page, "umap")
