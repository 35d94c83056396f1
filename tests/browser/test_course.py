"""The parts of the course that lie outside the frame that every lesson shares."""

import pytest
from playwright.sync_api import expect

from tests.driving import settle


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/shapes?shape=grid", "A square lattice"),
        ("/shapes?shape=equally-spaced", "an axis of its own"),
        ("/clustering?separation=0", "HDBSCAN finds 1 cluster"),
        ("/clustering?separation=8", "HDBSCAN finds 2 clusters"),
    ],
)
def test_further_controls_at_their_ends(visit, path, words):
    page = visit(f"{path}&reveal=yes")
    expect(page.get_by_text(words)).to_be_visible()
    settle(page)


def test_a_new_line_up_hides_its_answer_again(visit):
    page = visit("/noise?reveal=yes&pick=skip")
    expect(page.get_by_text("is no evidence of groups")).to_be_visible()
    page.get_by_role("radio", name="Digits").click()
    expect(page.get_by_text("One picture shows the data")).to_be_visible()
    assert "pick=none" in page.url


def test_the_reproduction_opens_with_pictures_and_credits_the_article(visit):
    page = visit("/reproduce")
    settle(page)
    expect(page.get_by_role("link", name="Episode 56")).to_be_visible()
    expect(page.get_by_role("row", name="Neighbours kept: PCA start")).to_contain_text("yes")
