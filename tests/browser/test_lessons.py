import pytest
from playwright.sync_api import expect

from tests.driving import PHONE, settle, slide, slider
from tsne_core.lessons import all_lessons
from tsne_core.views.controls import Slider

every_lesson = pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.slug)


def painted(page):
    """Everything that the main board shows: its runs, its words and its marks."""
    return page.locator(".tp-board").first.inner_html()


def first_slider(lesson):
    return next(each for each in lesson.controls if isinstance(each, Slider) and not each.more)


@every_lesson
def test_open_guess_reveal_and_move_a_control(visit, lesson):
    page = visit(f"/{lesson.slug}")
    settle(page)
    expect(page.get_by_text("Answer:")).to_have_count(0)

    slug, guess = next(iter(lesson.guesses.items()))
    page.get_by_role("button", name=guess, exact=True).click()
    expect(page.get_by_text("Answer:")).to_be_visible()
    settle(page)
    assert f"guess={slug}" in page.url

    control = first_slider(lesson)
    before, address = painted(page), page.url
    key = "End" if control.default == control.stops[0] else "Home"
    slide(page, control.label, key)
    page.wait_for_url(lambda url: url != address)
    settle(page)
    assert painted(page) != before
    expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)


@every_lesson
def test_a_phone_shows_the_picture_the_answer_and_a_slider_at_once(visit, lesson):
    page = visit(f"/{lesson.slug}?reveal=yes", viewport=PHONE, has_touch=True, is_mobile=True)
    page.locator("[data-run]").first.wait_for()
    expect(page.locator(".tp-grid").first).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_text("Answer:")).to_be_in_viewport()
    handle = slider(page, first_slider(lesson).label).bounding_box()
    assert handle["y"] + handle["height"] < PHONE["height"]
