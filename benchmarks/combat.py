"""Survival against each hostile mob, and against three at once, armed and unarmed.

    python -m benchmarks.combat [--seeds 100] [--first 0] [--difficulty normal] [--flat] [--workers N]

It is night, and the mobs start 6 to 12 blocks away. The agent has no order, no food, no blocks and no armour;
armed, it has a stone sword. An enderman starts angry. It survives if it is
alive a minute later.
"""

import argparse
import math
from dataclasses import dataclass
from random import Random

from sapwood.game import blocks
from sapwood.game.difficulty import RANKS
from sapwood.game.geometry import Pos, feet_cell
from sapwood.sim import World
from sapwood.testing.evaluation import Trial, evaluate

MONSTERS = ("zombie", "skeleton", "creeper", "spider", "witch", "cave_spider", "slime", "phantom")
LINE_UPS = (
    *((mob,) for mob in MONSTERS),
    *((mob,) * 3 for mob in MONSTERS),
    ("zombie", "skeleton", "creeper"),
    ("enderman",),
)


@dataclass(frozen=True)
class Ambush:
    mobs: tuple[str, ...]
    armed: bool
    flat: bool = False

    def __call__(self, trial: Trial) -> bool:
        world = trial.flat() if self.flat else trial.generate()
        world.time, world.spawning = 14_000, False
        bot = world.join("Bot", inventory={"stone_sword": 1} if self.armed else {})
        random = Random(trial.seed)
        for mob in self.mobs:
            summoned = world.summon(mob, at=spot_near(world, feet_cell(bot.position), random))
            if mob == "enderman":
                summoned.provoke(bot)
        return not world.run(trial.agent(bot), seconds=60, until=lambda: trial.deaths)


def spot_near(world: World, centre: Pos, random: Random) -> Pos:
    """A place on the ground, and not in a tree."""
    angle, distance = random.uniform(0, math.tau), random.uniform(6, 12)
    x, z = round(centre[0] + distance * math.cos(angle)), round(centre[2] + distance * math.sin(angle))
    levels = sorted(range(centre[1] - 16, centre[1] + 16), key=lambda y: abs(y - centre[1]))
    for y in levels:
        floor, feet, head = (world.terrain.state(x, y + up, z) for up in (-1, 0, 1))
        if blocks.OPAQUE[floor] and not (blocks.SOLID[feet] or blocks.SOLID[head]):
            return x, y, z
    return spot_near(world, centre, random)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--difficulty", choices=list(RANKS), default="normal")
    parser.add_argument("--flat", action="store_true", help="on a flat world, not on generated terrain")
    parser.add_argument("--workers", type=int, help="all the cores by default")
    given = parser.parse_args()
    seeds = range(given.first, given.first + given.seeds)
    print("| against | unarmed | stone sword |\n| --- | --- | --- |")
    for mobs in LINE_UPS:
        reports = (
            evaluate(
                Ambush(mobs, armed, given.flat), seeds, difficulty=given.difficulty, workers=given.workers
            )
            for armed in (False, True)
        )
        name = " + ".join(mobs) if len(set(mobs)) > 1 else f"{len(mobs)} {mobs[0]}"
        print(f"| {name} | {' | '.join(f'{report.rate:.0%}' for report in reports)} |", flush=True)


if __name__ == "__main__":
    main()
