"""Orders `get 1 ITEM` for every item, each from an empty inventory in a generated world of its own.

An item counts only if the simulator shows it in the bot's inventory. No one spawn point has every biome
nearby, so each item is tried on the seeds at which the most of its raw materials are in sight.
Worlds are peaceful, unless the item comes from a monster; those runs begin shortly before dusk.
"""

import argparse
import os
import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from typing import NamedTuple

from sapwood import Agent
from sapwood.game import Unobtainable, solve
from sapwood.game.blocks import BLOCKS
from sapwood.game.geometry import standing_in
from sapwood.game.items import GAME_ITEMS
from sapwood.game.mobs import MOBS
from sapwood.game.survey import Survey
from sapwood.sim import World
from sapwood.sim.world import Difficulty

MINUTES = 30
TRIES = 2
AFTERNOON = 11_000


class Outcome(NamedTuple):
    item: str
    reason: str
    """Empty if it was obtained."""
    tries: int = 0
    cpu: float = 0


def in_sight(seed: int) -> frozenset[str]:
    """The blocks and animals around a world's spawn point."""
    world = World.generate(seed, "peaceful")
    survey = Survey(world.join("Bot").terrain)
    list(survey.refresh(standing_in(world.spawn)))
    world.step(1)
    return survey.names() | {mob.name for mob in world.mobs}


@cache
def monsters() -> frozenset[str]:
    """The hostile mobs that a few nights bring out."""
    world = World.generate(0)
    world.join("Bait")
    met = set()
    for _ in range(300):
        world.time = "midnight"
        world.step(40)
        met |= {mob.name for mob in world.mobs if MOBS[mob.name].temper == "hostile"}
        if len(met) >= 5:
            break
    return frozenset(met)


def obtain(item: str, seeds: list[int], difficulty: Difficulty) -> Outcome:
    began, reason = time.process_time(), ""
    for tries, seed in enumerate(seeds, 1):
        world = World.generate(seed, difficulty)
        if difficulty == "normal":
            world.time = AFTERNOON
        bot = world.join("Bot")
        with Agent(bot, owners=["Alex"]) as agent:
            agent.order(f"get 1 {item}")
            world.run(agent, ticks=2)
            [task] = agent.tasks
            world.run(agent, seconds=MINUTES * 60, until=lambda task=task: not task.open)
            if task.state == "done" and bot.inventory[item]:
                return Outcome(item, "", tries, time.process_time() - began)
            why = f"not within {MINUTES} minutes ({task.progress})" if task.open else task.reason
            reason = f"tried on seed {seed}: {why}"
    return Outcome(item, reason, len(seeds), time.process_time() - began)


def choose(item: str, sights: dict[int, frozenset[str]]) -> tuple[list[int], Difficulty]:
    """The seeds and the difficulty to try an item on. Raises `Unobtainable` if no world could give it."""
    known = monsters().union(*sights.values())
    absent = {name for name in (*MOBS, *BLOCKS) if name not in known}
    steps = solve({item: 1}, without=absent)
    needs = [set(step.sources) for step in steps if step.sources]
    ranked = sorted(sights, key=lambda seed: sum(not need & sights[seed] for need in needs))
    return ranked[:TRIES], "normal" if any(need & monsters() for need in needs) else "peaceful"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("items", nargs="*", help="by default, all of them")
    parser.add_argument("--seeds", type=int, default=40, help="how many worlds to choose from")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    options = parser.parse_args()
    items = options.items or [item for item in GAME_ITEMS if item != "air"]
    seeds = range(options.first_seed, options.first_seed + options.seeds)

    with ProcessPoolExecutor(options.workers) as pool:
        sights = dict(zip(seeds, pool.map(in_sight, seeds), strict=True))
        outcomes, running = [], []
        for item in items:
            try:
                running.append(pool.submit(obtain, item, *choose(item, sights)))
            except Unobtainable as refusal:
                why = f"needs {refusal.missing}, which" if refusal.missing != item else "it"
                outcomes.append(Outcome(item, f"{why} can be neither made nor found in these worlds"))
        for future in running:
            outcomes.append(outcome := future.result())
            print(f"{outcome.item} {outcome.cpu:.1f} s {outcome.reason}", file=sys.stderr, flush=True)

    by_reason = defaultdict(list)
    for outcome in outcomes:
        by_reason[outcome.reason].append(outcome.item)
    obtained = by_reason.pop("", [])
    for reason, names in sorted(by_reason.items()):
        print(f"Not obtained, {reason}: {' '.join(names)}")
    first_time = sum(not outcome.reason and outcome.tries == 1 for outcome in outcomes)
    print(f"\nObtained: {' '.join(obtained)}")
    print(f"\n{len(obtained)} of {len(items)} items obtained, {first_time} of them on the first seed tried.")
    print(
        f"{len(running) - len(obtained)} were tried and missed; {len(items) - len(running)} have no source."
    )
    print(f"{sum(outcome.cpu for outcome in outcomes) / 60:.1f} CPU minutes.")


if __name__ == "__main__":
    main()
