"""Times jobs through Python beside the command line. Its argument is the program's path."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import tutti

CONFIGS = Path(__file__).parents[2] / "configs"
MODEL = {"model": CONFIGS / "egfr/model.csv"}
PROPERTIES = MODEL | {"properties": CONFIGS / "egfr/properties.tsv"}
JOBS: list[tuple[str, dict[str, object]]] = [
    ("check", PROPERTIES | {"runs": 1000}),
    ("check", PROPERTIES | {"runs": 3_000_000}),
    ("simulate", MODEL | {"scenario": 1, "runs": 1000}),
    ("simulate", MODEL | {"scenario": 1, "runs": 3_000_000}),
    ("screen", PROPERTIES | {"order": 2, "runs": 100}),
    ("screen", PROPERTIES | {"order": 2, "runs": 200_000}),
    ("extend", PROPERTIES | {"events": CONFIGS / "egfr/events.csv", "runs": 1000}),
]


def best_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def is_within(what: str, figure: float, at_most: float) -> bool:
    print(f"{what:<72} {figure:>10.4g} {'within' if figure <= at_most else 'MISSES'} {at_most}")
    return figure <= at_most


def main() -> int:
    met = []
    for command, options in JOBS:
        with tempfile.TemporaryDirectory() as output:
            arguments = [f"--{key}={value}" for key, value in options.items()]
            line = [sys.argv[1], command, *arguments, "-o", output]
            printed = best_seconds(partial(subprocess.run, line, check=True, capture_output=True))
            called = best_seconds(partial(getattr(tutti, command), **options, output=output))
        what = f"{command}, {options['runs']} runs, over the command's {printed:.3f} s"
        met.append(is_within(what, called / printed, 1.1))

    model = tutti.Model("".join(
        f"v{i}, v{(i + 1) % 60} & !v{(7 * i + 3) % 60} | v{(11 * i + 5) % 60}\n"
        for i in range(60)))
    check = partial(tutti.check, model=model, formula="F[1500]G[50](v0==1)", runs=1000)
    met.append(is_within("check of a loaded model of 60, ms", 1000 * best_seconds(check), 10))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
