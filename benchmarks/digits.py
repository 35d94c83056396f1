"""The digits through Python and through the browser, against one scikit-learn fit."""

import sys
import tempfile
import time
from statistics import median

from benchmarks.browsing import opened, seconds_to_paint, step
from benchmarks.engine import passes, race, scikit_learn
from benchmarks.measuring import Targets, reference_fit, timed
from tests.driving import chromium, serving, settle
from tsne_core import datasets, embed

PATH = "/playground?dataset=digits"
FRAMES_PER_SECOND = """async (action) => {
  const frame = document.querySelector("[data-plot=tsne] .tp-frame");
  const box = frame.getBoundingClientRect();
  if (action === "playback") document.querySelector(".tp-player button").click();
  const began = performance.now();
  let frames = 0;
  for (; performance.now() - began < 2000; frames++) {
    const [clientX, clientY] = [box.left + ((frames * 7) % box.width), box.top + box.height / 2];
    const move = new PointerEvent("pointermove", { clientX, clientY });
    if (action === "hover") frame.dispatchEvent(move);
    await new Promise(requestAnimationFrame);
  }
  return frames / 2;
}"""


def launch(browser, env):
    began = time.perf_counter()
    with serving(env=env) as server:
        page = opened(browser, server.url + PATH)
        seconds_to_paint(page)
        seconds = time.perf_counter() - began
        page.close()
    return seconds


def main():
    targets, points = Targets(), datasets.digits().points
    fit = reference_fit()
    embed(points)  # compiling is not part of a fit
    results = race(points, 30, {"scikit-learn": scikit_learn})
    ratio = fit / median(timed(embed, points)[0] for _ in range(9))
    targets.check(f"a fit is {ratio:.1f}x as fast as scikit-learn's (target: 35x)", ratio >= 35)
    targets.check("at its quality", passes(results["ours"][1:], results["scikit-learn"][1:]))

    def within(name, seconds, fits, target):
        share = f"1/{fit / seconds:.1f}" if seconds < fit / 2 else f"{seconds / fit:.2f}"
        targets.check(
            f"{name}: {seconds:.3f} s, {share} of a fit (target: {target})", seconds <= fits * fit
        )

    with chromium() as browser:
        with tempfile.TemporaryDirectory() as kernels:
            within("first launch ever", launch(browser, {"NUMBA_CACHE_DIR": kernels}), 5, "5")
        within("launch", median(launch(browser, {}) for _ in range(3)), 1.5, "1.5")
        with serving() as server:
            page = opened(browser, server.url + PATH)
            settle(page)
            time.sleep(10)  # lets the background warm-up end
            new = [step(page, "Perplexity", "ArrowRight") for _ in range(8)]
            within("a new slider value", median(new), 1 / 15, "1/15")
            seen = median(step(page, "Perplexity", "ArrowLeft") for _ in range(8))
            within("a value seen before", seen, 1 / 25, "1/25")
            for action in ("hover", "playback"):
                rate = page.evaluate(FRAMES_PER_SECOND, action)
                targets.check(f"{action}: {rate:.0f} frames a second (target: 20)", rate >= 20)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
