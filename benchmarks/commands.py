"""The commands, from launch to exit."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import Targets, timed


def command(*arguments):
    words = [sys.executable, "-m", "tsne_core.cli", *arguments]
    seconds, result = timed(subprocess.run, words, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{' '.join(arguments)} failed:\n{result.stdout}{result.stderr}")
    print(f"{' '.join(arguments)}: {seconds:.2f} s")
    return seconds


def main():
    targets = Targets()
    command("--help")
    with tempfile.TemporaryDirectory() as folder:
        command("export", folder)
        size = sum(path.stat().st_size for path in Path(folder).iterdir()) / 1e6
    targets.check(f"the static site is {size:.1f} MB (target: 30)", size < 30)
    ratio = command("reproduce", "--method", "sklearn-tsne") / command("reproduce")
    targets.check(f"reproduce takes 1/{ratio:.1f} of scikit-learn's time (target: 1/8)", ratio > 8)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
