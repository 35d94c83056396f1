"""Each page's first picture and each of its controls, in a browser, and the server's memory.

Name lessons to run only those: `python -m benchmarks.pages sizes gaps`.
"""

import sys
import time
from statistics import median

from benchmarks.browsing import opened, seconds_to_paint, step
from benchmarks.measuring import Targets, megabytes, timed
from tests.driving import chromium, serving, settle, slide
from tsne_core.lessons import all_lessons
from tsne_core.views.controls import METHOD, Slider

ALLOWANCE = 1.1  # two timings of the same thing differ by about this much


def choose(page, control):
    """Pick the last option that is not the default, by keyboard, which starts the stopwatch."""
    text = [text for slug, text in control.options.items() if slug != control.default][-1]
    menu = page.get_by_role("combobox", name=control.label)
    if menu.count():
        menu.scroll_into_view_if_needed()
        page.wait_for_timeout(300)  # scrolling closes an open menu
        menu.fill(text)
        page.get_by_role("option", name=text, exact=True).wait_for()
        menu.press("ArrowDown")
        menu.press("Enter")
    elif control.key == "measure":
        page.get_by_role("button", name="Measure it").press("Enter")
    else:
        page.get_by_role("radio", name=text, exact=True).press("Space")


def time_control(page, control, is_main):
    """The seconds to the main picture, or to the whole page for a further control."""
    address = page.url
    if isinstance(control, Slider):
        is_high = control.stops.index(control.default) >= len(control.stops) / 2
        slide(page, control.label, "ArrowLeft" if is_high else "ArrowRight")
    else:
        choose(page, control)
    painted = seconds_to_paint(page) if is_main else None
    page.wait_for_url(lambda url: url != address)
    settle(page)
    return painted or page.evaluate("(performance.now() - began) / 1000")


def time_controls(page, lesson):
    """Sliders first, at the opening choices, as the median of up to seven new values."""
    for folded in page.get_by_text("More", exact=True).all():
        folded.click()
    controls = [each for each in (*lesson.controls, *lesson.further) if each.key != METHOD.key]
    for control in sorted(controls, key=lambda each: not isinstance(each, Slider)):
        is_main = control in lesson.controls
        tries = min(7, len(control.stops) // 2) if isinstance(control, Slider) else 1
        seconds = median(time_control(page, control, is_main) for _ in range(tries))
        yield control.label, seconds, is_main


def main():
    targets, memory = Targets(), []
    lessons = [each for each in all_lessons() if each.slug in sys.argv[1:] or not sys.argv[1:]]
    with chromium() as browser, serving() as server:

        def first_picture(path):
            page = opened(browser, f"{server.url}/{path}")
            seconds = seconds_to_paint(page)
            rest = timed(settle, page)[0]
            memory.append(megabytes(server.pid))
            return page, seconds, rest

        first_picture("")[0].close()
        time.sleep(10)  # lets the background warm-up end
        openings = []
        for perplexity in (27, 28, 29):
            page, seconds, _ = first_picture(f"playground?dataset=digits&perplexity={perplexity}")
            openings.append(seconds)
            page.close()
        page, opening = first_picture("playground?dataset=digits")[0], median(openings)
        digits_step = median(step(page, "Perplexity", "ArrowRight") for _ in range(7))
        page.close()
        print(f"the playground's digits: first picture {opening:.2f} s, a step {digits_step:.2f} s")

        for path in ("", "playground", "reproduce", "your-data", *(each.slug for each in lessons)):
            page, seconds, _ = first_picture(path)
            targets.check(f"/{path}: first picture {seconds:.2f} s", seconds <= ALLOWANCE * opening)
            page.close()
        for lesson in lessons:
            page, seconds, rest = first_picture(f"{lesson.slug}?reveal=yes")
            print(f"/{lesson.slug} revealed: main picture {seconds:.2f} s, the rest +{rest:.1f} s")
            for label, seconds, is_main in time_controls(page, lesson):
                if is_main:
                    targets.check(f"  {label}: {seconds:.2f} s", seconds <= ALLOWANCE * digits_step)
                else:
                    print(f"         {label}: {seconds:.2f} s, further down the page")
                memory.append(megabytes(server.pid))
            page.close()
    targets.check(f"the server held at most {max(memory):.0f} MB (target: 600)", max(memory) < 600)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
