"""Times the solver on every item of the game, and against plancraft's `optimal_planner` on its own tasks.

    pip install plancraft
    python -m benchmarks.solver

Only plancraft's train and val sets are read. Times are CPU times.
"""

import json
import statistics
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from sapwood.game import Operation, Rules, Unobtainable, solve
from sapwood.game.items import GAME_ITEMS

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def attempt(item: str, have: dict[str, int], rules: Rules | None = None) -> list[Operation] | None:
    try:
        return solve({item: 1}, have, rules=rules, crafting_only=rules is not None)
    except Unobtainable:
        return None


def reaches(steps: list[Operation], have: dict[str, int], item: str) -> bool:
    stock = Counter(have)
    for step in steps:
        stock.subtract(step.uses)
        if min(stock.values()) < 0:
            return False
        stock[step.item] += step.count
    return stock[item] > 0


def every_item() -> None:
    runs = {item: timed(partial(attempt, item, {})) for item in GAME_ITEMS}
    seconds = {item: spent for item, (_, spent) in runs.items()}
    slowest = max(seconds, key=seconds.__getitem__)
    planned = sum(steps is not None for steps, _ in runs.values())
    print(f"{planned} of {len(GAME_ITEMS)} items have a plan from nothing")
    print(f"median {statistics.median(seconds.values()) * 1e3:.1f} ms", end=", ")
    print(f"slowest {seconds[slowest] * 1e3:.1f} ms ({slowest})")


def against_plancraft(package: Path) -> None:
    from plancraft.environment.planner import optimal_planner

    rules, loading = timed(
        lambda: Rules.from_datapack(package / "environment/recipes", package / "environment/tags")
    )
    print(f"plancraft's recipes load in {loading * 1e3:.0f} ms")
    for split in ("train", "val"):
        tally: Counter[str] = Counter()
        ours = theirs = 0.0
        for task in json.loads((package / "data" / f"{split}.json").read_text(encoding="utf-8")):
            item, have = task["target"], task["inventory"]
            steps, spent = timed(partial(attempt, item, have, rules))
            ours += spent
            theirs += timed(partial(optimal_planner, item, dict(have)))[1]
            if steps is None:
                tally["impossible, refused" if task["impossible"] else "WRONGLY REFUSED"] += 1
            elif task["impossible"] or not reaches(steps, have, item):
                tally["WRONGLY SOLVED"] += 1
            else:
                extra = sum(step.times for step in steps) - task["optimal_path_length"]
                tally["LONGER" if extra > 0 else "shorter" if extra else "as short"] += 1
        print(
            f"{split}: {dict(tally)}; {ours:.2f} s against {theirs:.1f} s, {theirs / ours:.0f} times faster"
        )


if __name__ == "__main__":
    every_item()
    spec = find_spec("plancraft")
    if spec is None or spec.origin is None:
        raise SystemExit("plancraft is not installed; run `pip install plancraft` for the comparison.")
    against_plancraft(Path(spec.origin).parent)
