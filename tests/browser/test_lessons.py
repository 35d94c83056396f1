import pytest
from playwright.sync_api import expect

from tests.driving import settle, slide
from tsne_core.lessons import all_lessons
from tsne_core.views.controls import Slider


def painted(page):
    """Everything that the main board shows: its runs, its words and its marks."""
    return page.locator(".tp-board").first.inner_html()


@pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.slug)
def test_open_guess_reveal_and_move_a_control(visit, lesson):
    page = visit(f"/{lesson.slug}")
    settle(page)
    expect(page.get_by_text("Answer:")).to_have_count(0)

    slug, guess = next(iter(lesson.guesses.items()))
    page.get_by_role("button", name=guess, exact=True).click()
    expect(page.get_by_text("Answer:")).to_be_visible()
    settle(page)
    assert f"guess={slug}" in page.url

    slider = next(each for each in lesson.controls if isinstance(each, Slider) and not each.more)
    before, address = painted(page), page.url
    key = "End" if slider.default == slider.stops[0] else "Home"
    slide(page, slider.label, key)
    page.wait_for_url(lambda url: url != address)
    settle(page)
    assert painted(page) != before
    expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
