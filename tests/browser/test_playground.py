import io
import re
from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.driving import PHONE, downloaded, plot, repainting, serving, settle, slide, slider

DIGITS = "/playground?dataset=digits"


def run_key(page):
    return plot(page).get_attribute("data-run")


def link(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def canvas(page, method, selector="canvas"):
    return plot(page, method).locator(selector).first.evaluate("canvas => canvas.toDataURL()")


def drawn(page):
    return np.array(
        plot(page).locator(".js-plotly-plot").evaluate("p => [[...p.data[0].x], [...p.data[0].y]]")
    ).T


def test_a_deep_link_is_a_fresh_servers_first_visit(visit):
    with serving() as server:
        page = visit(server.url + DIGITS)
        expect(plot(page, "pca")).to_contain_text("12% of neighbours kept")
        expect(plot(page)).to_contain_text(re.compile("5[89]% of neighbours kept"))
        assert len(drawn(page)) == 1797


def test_the_plots_say_true_against_drawn(visit):
    page = visit("/playground")
    expect(plot(page, "pca")).to_contain_text("true 10.1×, drawn 10.7×")
    expect(plot(page)).to_contain_text("true 10.1×, drawn 1.0×")
    expect(plot(page).locator(".shapelayer path")).to_have_count(2)
    expect(page.get_by_role("row", name="Radius of B")).to_contain_text("10.1×10.7×1.0×")
    with repainting(page):
        page.get_by_role("combobox", name="Dataset").click()
        page.get_by_role("option", name="Two gaps").click()
    expect(plot(page)).to_contain_text(re.compile(r"true 9.8×, drawn 1\.[01]×"))


def test_the_same_link_gives_the_same_picture_and_back_undoes_a_step(visit):
    page = visit("/playground?dataset=gaps")
    expect(page.get_by_text("The seed has no effect")).to_be_visible()
    plot(page).evaluate("element => element.wasHere = true")
    with repainting(page):
        page.get_by_text("Random", exact=True).click()
    expect(page.get_by_text("The seed has no effect")).to_have_count(0)
    earlier = run_key(page)
    with repainting(page):
        slide(page, "Seed")
    assert plot(page).evaluate("element => element.wasHere")
    assert {"seed": "1", "init": "random", "gap": "10", "v": "1"}.items() <= link(page).items()
    assert np.array_equal(drawn(visit(page.url)), drawn(page))
    with repainting(page):
        page.go_back()
    assert run_key(page) == earlier
    expect(slider(page, "Seed")).to_have_value("0")


def test_a_link_may_name_a_value_between_the_stops(visit):
    page = visit(f"{DIGITS}&perplexity=52.5")
    expect(slider(page, "Perplexity")).to_have_attribute("aria-valuetext", "52.5")
    with repainting(page):
        slide(page, "Perplexity")
    assert link(page)["perplexity"] == "55"
    expect(slider(page, "Perplexity")).to_have_attribute("aria-valuetext", "55")


@pytest.mark.parametrize(
    ("query", "notice"),
    [
        ("perplexity=abc&seed=-1", "Perplexity must be a number.*Seed must be a whole number"),
        ("count=10&perplexity=30", "Perplexity must be a number from 2 to 19 here"),
        ("dataset=![x](y)&steps=1e99&spread=nan", "Dataset must be one of"),
    ],
)
def test_a_bad_link_gets_a_notice_and_a_picture(visit, query, notice):
    page = visit(f"/playground?{query}")
    settle(page)
    expect(page.get_by_role("alert")).to_contain_text(re.compile(notice))


def test_too_much_work_is_refused_and_the_controls_still_work(visit):
    page = visit("/playground?count=1000&count_ratio=10&theta=0")
    expect(page.get_by_role("alert")).to_contain_text("the playground stops at")
    slide(page, "Points per cluster", "Home")
    settle(page)


def test_fast_changes_by_two_visitors_end_on_the_right_runs(visit):
    rising, falling = visit(DIGITS), visit(DIGITS)
    settle(rising), settle(falling)
    for _ in range(12):
        slide(rising, "Perplexity", "ArrowRight")
        slide(falling, "Perplexity", "ArrowLeft")
    for page, perplexity in ((rising, 42), (falling, 18)):
        expected = run_key(visit(f"{DIGITS}&perplexity={perplexity}"))
        expect(plot(page)).to_have_attribute("data-run", expected)
        settle(page)
        assert (run_key(page), link(page)["perplexity"]) == (expected, str(perplexity))


def test_hover_lasso_and_playback_need_no_server(visit):
    page = visit("/")
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.goto(page.url.split("?")[0] + DIGITS[1:])
    settle(page)
    assert sent
    sent.clear()

    blank = canvas(page, "pca", ".tp-overlay")
    label = plot(page).locator(".annotation", has_text="0").bounding_box()
    x, y = label["x"] + label["width"] / 2, label["y"] + label["height"] / 2
    page.mouse.move(x, y)
    expect(page.locator(".tp-readout")).to_contain_text("of its 10 true neighbours")
    expect(page.locator(".tp-images canvas")).to_have_count(11)
    assert canvas(page, "pca", ".tp-overlay") != blank

    unselected = canvas(page, "pca")
    page.mouse.move(x - 36, y - 36)
    page.mouse.down()
    for dx, dy in ((36, -36), (36, 36), (-36, 36)):
        page.mouse.move(x + dx, y + dy, steps=4)
    page.mouse.up()
    page.mouse.move(x, 5)
    expect(page.locator(".tp-readout")).to_have_text("178 points selected.")  # the zeros
    page.wait_for_function(
        "old => document.querySelector('[data-plot] canvas').toDataURL() !== old", arg=unselected
    )

    final = canvas(page, "tsne")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".tp-frame-label")).not_to_contain_text("step 260")
    page.get_by_role("button", name="Pause").click()
    assert canvas(page, "tsne") != final
    slide(page, "Frame", "End")
    assert canvas(page, "tsne") == final
    assert not sent


def test_each_colouring_differs(visit):
    options = ("group", "kept", "spread", "none")
    assert len({canvas(visit(f"/playground?colour={each}"), "tsne") for each in options}) == 4


def test_downloads_hold_the_picture_and_the_python_remakes_it(visit):
    page = visit("/playground?dataset=gaps&init=random&seed=3&data_seed=2&tail=0.7")
    settle(page)
    png = np.array(Image.open(io.BytesIO(downloaded(page, "PNG"))).convert("RGB"))
    assert (png[..., 2].astype(int) - png[..., 0] > 80).mean() > 0.002  # cluster A's blue
    svg = ElementTree.fromstring(downloaded(page, "SVG"))
    assert len(svg.findall(".//*[@class='point']")) == 2 * 900
    assert "drawn" in "".join(svg.itertext())

    page.get_by_text("Download the coordinates").click()
    table = np.genfromtxt(
        io.BytesIO(downloaded(page, "Coordinates (CSV)")), delimiter=",", names=True
    )
    remade = {}
    exec(downloaded(page, "Python"), remade)
    assert np.array_equal(remade["run"].points, np.c_[table["tsne_x"], table["tsne_y"]])
    assert np.corrcoef(drawn(page)[:, 0], table["tsne_x"])[0, 1] > 0.99999


def test_scikit_learn_shows_the_same_pitfall(visit):
    page = visit("/playground?method=sklearn-tsne&count=150")
    expect(plot(page, "sklearn-tsne")).to_contain_text(
        re.compile(r"true \d+\.\d×, drawn (1\.0|0\.9\d)×")
    )


def test_plots_work_where_a_host_drops_our_route(visit, server):
    page = visit("/_stcore/health")
    page.route("**/plots/*.js", lambda route: route.fulfill(status=404))
    page.goto(server.url + "/playground")
    expect(plot(page)).to_contain_text("true 10.1×")


def test_the_home_page_fits_a_phone_and_leads_on(visit):
    page = visit("/", viewport=PHONE, has_touch=True, is_mobile=True)
    box = plot(page).bounding_box()
    assert box["x"] + box["width"] <= PHONE["width"]
    assert box["y"] + box["height"] <= PHONE["height"]
    page.get_by_role("button", name="Start the course").click()
    page.wait_for_url("**/sizes*")
