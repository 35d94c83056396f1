"""Run the named benchmarks, or all of them: `make bench ARGS="engine pages"`."""

import platform
import subprocess
import sys

from tsne_core.compiled.threads import CORES

ALL = ("digits", "pages", "commands", "networks", "audit", "verdicts", "engine", "load")

print(f"{CORES} cores, {platform.machine()}, Python {platform.python_version()}", flush=True)
missed = []
for name in sys.argv[1:] or ALL:
    print(f"\n== {name}", flush=True)
    # A process each, so that no benchmark inherits another's caches or threads.
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
        missed.append(name)
sys.exit(f"\nTargets missed in: {', '.join(missed)}" if missed else 0)
