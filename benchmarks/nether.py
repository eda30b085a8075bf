"""Carries out an order that leads through the Nether: python -m benchmarks.nether [ORDER]

The bot starts at the spawn on normal difficulty: with nothing, or with --geared in the gear that it would
pack and with the makings of a portal. It succeeds if the order is done and it is back in the overworld.
"""

import argparse
from dataclasses import dataclass

GEAR = {
    **dict.fromkeys(("golden_helmet", "iron_chestplate", "iron_leggings", "iron_boots"), 1),
    **dict.fromkeys(("diamond_sword", "flint_and_steel", "crafting_table"), 1),
    "shield": 3,
    "diamond_pickaxe": 2,
    "cooked_beef": 32,
    "cobblestone": 64,
    "obsidian": 10,
}


@dataclass(frozen=True)
class Expedition:
    order: str
    geared: bool
    minutes: float

    def __call__(self, trial) -> bool:
        world = trial.generate()
        agent = trial.agent(world.join("Bot", inventory=GEAR if self.geared else None))
        task = agent.submit(f"{self.order} then go to the overworld")
        world.run(agent, seconds=60 * self.minutes, until=lambda: not task.open)
        return task.state.name == "DONE"

    def __str__(self) -> str:
        return f"{self.order}, {'geared' if self.geared else 'from nothing'}, within {self.minutes:g} min"


if __name__ == "__main__":
    from sapwood.testing import evaluate

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("order", nargs="?", default="get 12 eyes of ender")
    parser.add_argument("--geared", action="store_true")
    parser.add_argument("--minutes", type=float, default=150)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.seeds)
    print(evaluate(Expedition(given.order, given.geared, given.minutes), seeds, workers=given.workers))
