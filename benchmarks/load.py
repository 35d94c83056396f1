"""A hundred students on one server, over Streamlit's own websocket protocol, on loopback.

They arrive within 10 s, and each changes a control every 15 s for two minutes, moving on through
the course. Three changes in four go to a state that someone has seen. The run ends by itself.
"""

import argparse
import asyncio
import random
import sys
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from statistics import median, quantiles

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.inputs import mixture_table
from benchmarks.measuring import Targets, megabytes
from tests.driving import PATIENCE, chromium, serving, settle
from tsne_core.lessons import COURSE, all_lessons
from tsne_core.views.controls import Slider, defaults, perplexity

VISITORS, ARRIVAL, PAUSE, CHANGES = 100, 10, 15, 8
CHANGES_PER_LESSON = 3
MOST_AUDITS = 50
LESSONS = [lesson for lesson in all_lessons() if lesson.part == COURSE]


class Visitor:
    """As much of a browser as it takes to open a page and move its sliders."""

    def __init__(self, socket, errors):
        self.socket, self.errors = socket, errors
        self.answered, self.is_current = asyncio.Event(), False
        self.reader = asyncio.create_task(self.read())

    async def read(self):
        async for data in self.socket:
            message = ForwardMsg.FromString(data)
            element = message.delta.new_element
            kind = element.WhichOneof("type")
            self.is_current |= message.HasField("new_session")
            if message.HasField("page_info_changed"):
                self.query = message.page_info_changed.query_string
            elif kind == "slider":
                self.sliders.setdefault(element.slider.label, element.slider)
            elif kind == "exception" or (kind == "alert" and element.alert.format in (1, 2)):
                self.errors.append(str(element))
            elif self.is_current and element.bidi_component.id.endswith("board-main"):
                self.answered.set()

    async def open(self, page, query):
        self.page, self.query, self.sliders = page, query, {}
        return await self.slide({})

    async def slide(self, values):
        """Seconds until the main picture arrives."""
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.query_string = self.page, self.query
        for control, value in values.items():
            slider = self.sliders[control.label]
            state = message.rerun_script.widget_states.widgets.add(id=slider.id)
            if slider.options:
                state.string_array_value.data.append(control.display(value))
            else:
                state.double_array_value.data.append(value)
        self.is_current = False
        self.answered.clear()
        began = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        await asyncio.wait_for(self.answered.wait(), 120)
        return time.perf_counter() - began


def session(server):
    url = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    return connect(url, subprotocols=["streamlit"], max_size=None, proxy=None, ping_interval=None)


async def lone_step(server):
    async with session(server) as socket:
        visitor = Visitor(socket, [])
        await visitor.open("playground", "dataset=digits")
        await asyncio.sleep(10)  # lets the background warm-up end
        slider = Slider("perplexity", perplexity().label, (), default=30)
        return median([await visitor.slide({slider: value}) for value in range(31, 38)])


def next_state(sliders, state, seen, chance):
    """The sliders' next values, and whether nobody has seen them."""
    others = [each for each in seen if each != state]
    if others and chance.random() < 0.75:
        return chance.choice(others), False
    for _ in range(100):
        slider = chance.choice(sliders)
        changed = state | {slider.key: chance.choice(slider.stops)}
        if changed not in seen:
            seen.append(changed)
            return changed, True
    return chance.choice(others), False


async def student(server, number, seen, answers, errors, chance):
    await asyncio.sleep(ARRIVAL * number / VISITORS)
    async with session(server) as socket:
        visitor = Visitor(socket, errors)
        for change in range(CHANGES):
            due = time.monotonic() + PAUSE
            if change % CHANGES_PER_LESSON == 0:
                lesson = LESSONS[(number + change // CHANGES_PER_LESSON) % len(LESSONS)]
                sliders = [each for each in lesson.controls if isinstance(each, Slider)]
                state = defaults(sliders)
                seen.setdefault(lesson.slug, [state])
                answers["opening", lesson.slug].append(
                    await visitor.open(lesson.slug, "reveal=yes")
                )
            await asyncio.sleep(due - time.monotonic())
            before, (state, is_new) = state, next_state(sliders, state, seen[lesson.slug], chance)
            moved = {
                each: state[each.key] for each in sliders if state[each.key] != before[each.key]
            }
            answers["new" if is_new else "seen", lesson.slug].append(await visitor.slide(moved))


async def one_round(server, seed):
    """Each answer's seconds by kind and lesson, the errors, and the most memory held."""
    seen, answers, errors, peak = {}, defaultdict(list), [], 0
    chance = random.Random(seed)
    students = (
        student(server, number, seen, answers, errors, chance) for number in range(VISITORS)
    )
    everyone = asyncio.gather(*students, return_exceptions=True)
    while not everyone.done():
        peak = max(peak, megabytes(server.pid))
        await asyncio.sleep(0.25)
    return answers, errors + [repr(each) for each in everyone.result() if each], peak


@contextmanager
def auditing(server):
    """A visitor in a real browser, who uploads and audits one 20,000-row table after another."""
    has_begun, stop = threading.Event(), threading.Event()

    def audit_until_stopped():
        with chromium() as browser:
            page = browser.new_page()
            page.goto(f"{server.url}/your-data")
            for count in range(MOST_AUDITS):
                settle(page)
                file = {"name": "table.csv", "mimeType": "text/csv", "buffer": table}
                page.locator("input[type=file]").first.set_input_files(file)
                has_begun.set()
                page.get_by_text("20,000 rows").first.wait_for(timeout=PATIENCE)
                settle(page)
                page.get_by_role("button", name="Check", exact=True).click()
                page.locator(".your-card").first.wait_for(timeout=5 * PATIENCE)
                if stop.is_set():
                    return count + 1
                page.get_by_role("button", name="Remove", exact=True).first.click()
                page.get_by_text("660 rows").first.wait_for(timeout=PATIENCE)
        raise RuntimeError("The audits ended before the class did.")

    table = mixture_table(20_000).to_csv(index=False).encode()
    with ThreadPoolExecutor(1) as pool:
        audits = pool.submit(audit_until_stopped)
        has_begun.wait(PATIENCE / 1000)
        try:
            yield
        finally:
            stop.set()
        print(f"  {audits.result()} audits ran meanwhile")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    scenarios = ["plain", "workqueue", "audit"]
    parser.add_argument("scenario", nargs="*", help=f"any of {', '.join(scenarios)}")
    parser.add_argument("--rounds", type=int, default=2, choices=[1, 2], help="of the plain one")
    arguments, targets = parser.parse_args(), Targets()
    for scenario in arguments.scenario or scenarios:
        env = {"NUMBA_THREADING_LAYER": "workqueue"} if scenario == "workqueue" else {}
        with serving(env=env) as server, ExitStack() as stack:
            lone, peaks = asyncio.run(lone_step(server)), []
            print(f"{scenario}: a lone visitor's new digits step takes {lone:.3f} s")
            if scenario == "audit":
                stack.enter_context(auditing(server))
            for seed in range(arguments.rounds if scenario == "plain" else 1):
                answers, errors, peak = asyncio.run(one_round(server, seed))
                for (kind, slug), times in sorted(answers.items()):
                    print(
                        f"  {kind:8}{slug:12}{len(times):4}  median {median(times):.2f} s, "
                        f"most {max(times):.2f} s"
                    )
                times = [
                    seconds
                    for (kind, _), each in answers.items()
                    for seconds in each
                    if kind != "opening"  # quick, and would flatter the percentile
                ]
                slow = quantiles(times, n=20)[-1]
                targets.check(
                    f"{len(times)} answers, {len(errors)} errors {errors[:2]}", not errors
                )
                text = f"median {median(times):.3f} s; p95 {slow:.3f} s, {slow / lone:.1f}x"
                targets.check(f"{text} the lone step (target: 4x)", slow <= 4 * lone)
                targets.check(f"at most {peak:.0f} MB (target: 1,500)", peak < 1500)
                peaks.append(peak)
            if len(peaks) == 2:
                growth = peaks[1] / peaks[0] - 1
                targets.check(f"a second round's peak is {growth:+.1%} (noise: 5%)", growth < 0.05)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
