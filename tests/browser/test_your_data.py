import io
import time

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import expect

from tests.driving import PHONE, downloaded, plot, repainting, serving, settle
from tsne_core import datasets

DATA = datasets.blobs([150, 150], [1, 5], [0, 100])
NAMES = ["<img src=x>![a](b)", "=wide"]
FRAME = pd.DataFrame(DATA.points).add_prefix("f").assign(kind=np.array(NAMES)[DATA.labels])


def upload(page, name, content):
    content = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(file)


def opened_with(visit, content, name="mine.csv"):
    page = visit("/your-data")
    settle(page)
    upload(page, name, content)
    return page


def choose(page, label, option):
    menu = page.get_by_role("combobox", name=label)
    menu.scroll_into_view_if_needed()
    # A scroll closes an open menu, and its event arrives only with the next frames.
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    menu.click()
    menu.fill(option)
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def check(page):
    page.get_by_role("button", name="Check", exact=True).click()
    return page.locator(".your-card").first


def lasso_below(page, label):
    """Draw a box from a group's name down over the group."""
    box = plot(page).locator(".annotation", has_text=label).first.bounding_box()
    frame = plot(page).locator(".nsewdrag").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"]
    left, right = max(x - 70, frame["x"] + 2), min(x + 70, frame["x"] + frame["width"] - 2)
    bottom = min(y + 125, frame["y"] + frame["height"] - 2)
    lasso(page, left, y - 8, right - left, bottom - y + 8)


def lasso(page, left, top, width, height):
    page.mouse.move(left, top + height)
    page.mouse.down()
    for corner in ((left, top), (left + width, top), (left + width, top + height)):
        page.mouse.move(*corner, steps=4)
    page.mouse.up()


def test_upload_lasso_check_and_download(visit):
    page = opened_with(visit, FRAME.to_csv(sep=";", decimal=","))
    expect(page.get_by_text("300 rows, 10 features, 2 groups")).to_be_visible()
    expect(plot(page)).to_contain_text(NAMES[0])
    settle(page)

    lasso_below(page, NAMES[1])
    page.get_by_role("button", name="Keep 150 points").click()
    expect(plot(page)).to_contain_text("Lasso 1")
    settle(page)
    card = check(page)
    expect(card.locator(".your-verdict")).to_have_text("data-only")
    expect(card).to_contain_text(f"“Lasso 1” is wider than “{NAMES[0]}”")
    expect(page.locator("[data-plot][data-run]", has_text="not shown")).to_have_count(6)
    settle(page)
    assert page.locator("main img, [data-testid=stMain] img").count() == 0
    assert "mine" not in page.url and "wide" not in page.url

    report = downloaded(page, "Report (HTML)").decode()
    assert "The data says that “Lasso 1” is wider than “&lt;img" in report
    points = pd.read_csv(io.BytesIO(downloaded(page, "Coordinates and scores (CSV)")))
    assert points["Lasso 1"].tolist() == DATA.labels.tolist()
    assert points["kind"].iloc[-1] == "'=wide"

    other = visit(page.url)
    expect(other.get_by_text("660 rows, 10 features")).to_be_visible()


def test_a_lassoed_part_meets_the_rest_of_its_group_and_can_be_forgotten(visit):
    page = opened_with(visit, FRAME.assign(kind=["few"] * 10 + ["most"] * 290).to_csv())
    expect(page.get_by_text("300 rows")).to_be_visible()
    settle(page)
    frame = plot(page).locator(".nsewdrag").bounding_box()
    lasso(page, frame["x"] + 2, frame["y"] + 2, frame["width"] / 2, frame["height"] - 4)
    page.get_by_role("button", name="Keep ").click()
    expect(plot(page)).to_contain_text("Lasso 1")
    settle(page)
    choose(page, "Group B", "most")
    expect(check(page)).to_contain_text("“Lasso 1” is wider than “most without Lasso 1”")
    settle(page)
    page.get_by_role("button", name="Forget the lassoed groups").click()
    expect(page.locator(".your-card")).to_have_count(0)
    expect(plot(page)).not_to_contain_text("Lasso 1")


def test_a_bad_cell_is_named_and_can_be_dropped(visit):
    frame = FRAME.astype({"f3": object}).assign(f0=FRAME["f0"] * 100)
    frame.loc[7, "f3"] = "oops"
    page = opened_with(visit, frame.to_csv(index=False))
    expect(page.get_by_role("alert")).to_contain_text("Column 'f3', row 9 holds 'oops'")
    page.get_by_text("Drop rows with").click()
    expect(page.get_by_text("299 rows")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("'f0' carries")
    with repainting(page):
        page.get_by_role("button", name="Standardise them").click()
    expect(page.get_by_text("the rows after standardising each column")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)

    page.get_by_role("link", name="Playground", exact=True).click()
    expect(page.get_by_text("Playground: true against drawn")).to_be_visible()
    page.get_by_role("link", name="Your data").click()
    expect(page.get_by_text("299 rows")).to_contain_text("after standardising")
    settle(page)

    choose(page, "Colour by", "Column: f0")
    expect(page.locator(".tp-legend").first).to_contain_text("f0: ")
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_text("660 rows")).to_be_visible()


def test_vectors_then_labels_and_a_picture_of_ones_own(visit):
    vectors = io.BytesIO()
    np.save(vectors, DATA.points)
    page = opened_with(visit, vectors.getvalue(), "vectors.npy")
    expect(page.get_by_text("A claim is about groups")).to_be_visible()
    page.get_by_role("button", name="Add labels").click()
    # This picture draws the narrow group wider.
    picture = DATA.points[:, 1:3] * np.where(DATA.labels, 1, 20)[:, None]
    extra = pd.DataFrame({"group": DATA.labels, "umap_1": picture[:, 0], "umap_2": picture[:, 1]})
    upload(page, "metadata.tsv", extra.to_csv(sep="\t", index=False))
    expect(plot(page, "yours")).to_contain_text("Your picture")
    page.keyboard.press("Escape")
    settle(page)
    expect(check(page)).to_contain_text(
        "does not say that “0” is wider than “1”, although 1 of the 7"
    )


def test_built_in_data_on_a_phone_with_the_line_up(visit):
    page = visit("/your-data?dataset=gaps", viewport=PHONE)
    settle(page)
    for part in (plot(page), page.get_by_test_id("stFileUploader")):
        expect(part).to_be_in_viewport(ratio=1)
    choose(page, "Statement", "A and B are separate")
    expect(check(page).locator(".your-verdict")).to_have_text("holds")
    page.get_by_text("Hide this data among pictures of noise").click()
    expect(page.get_by_text("One picture shows the data")).to_be_visible()
    settle(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_long_work_can_be_cancelled(visit):
    vectors = io.BytesIO()
    np.save(vectors, datasets.noise(60_000, 30).points.astype(np.float32))
    page = opened_with(visit, vectors.getvalue(), "large.npy")
    expect(page.get_by_text("60,000 rows")).to_be_visible()
    expect(page.get_by_text("Drawing the picture")).to_be_visible()
    page.get_by_role("button", name="Cancel", exact=True).click()
    expect(page.get_by_role("button", name="Cancelled. Start again")).to_be_visible()


def test_an_upload_is_freed_after_its_visitor_leaves(visit):
    size = 40_000_000
    with serving(env={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as server:
        page = visit(server.url + "/your-data")
        settle(page)
        upload(page, "large.npy", bytes(size))
        expect(page.get_by_role("alert")).to_contain_text("damaged")
        memory = psutil.Process(server.pid).memory_info
        peak = memory().rss
        page.context.close()
        deadline = time.monotonic() + 60
        while (peak := max(peak, memory().rss)) - memory().rss < 0.9 * size:
            assert time.monotonic() < deadline
            time.sleep(0.2)


def test_a_full_server_refuses_an_upload_and_nobody_loses_anything(visit):
    content = FRAME.to_csv(index=False)  # with room for its results, about 12 MB
    with serving(env={"TSNE_PITFALLS_UPLOADS_MB": "20"}) as server:
        first, second = (visit(server.url + "/your-data") for _ in range(2))
        settle(first)
        upload(first, "mine.csv", content)
        expect(first.get_by_text("300 rows")).to_be_visible()
        settle(first)
        expect(check(first)).to_be_visible()

        first.get_by_role("button", name="Add labels").click()
        upload(first, "labels.tsv", bytes(3_000_000))
        expect(first.get_by_text("no room for this file")).to_be_visible()
        first.keyboard.press("Escape")
        settle(first)
        expect(first.locator(".your-card")).to_have_count(1)

        settle(second)
        upload(second, "theirs.csv", content)
        expect(second.get_by_text("no room for this file")).to_be_visible()
        first.get_by_role("button", name="Remove", exact=True).click()
        expect(first.get_by_text("660 rows")).to_be_visible()
        settle(first)
        second.get_by_role("button", name="Try again").click()
        expect(second.get_by_text("300 rows")).to_be_visible()
        # There is no room for two readings, so a new one has to take the place of the old.
        settle(second)
        second.get_by_role("button", name="Standardise them").click()
        expect(second.get_by_text("after standardising")).to_be_visible()
