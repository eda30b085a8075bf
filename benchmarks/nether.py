"""Carries out an order that leads through the Nether: python -m benchmarks.nether [ORDER]

The bot starts at the spawn on normal difficulty: with nothing, or with --geared in the gear that it would
pack and with the makings of a portal. It succeeds if the order is done and it is back in the overworld.
"""

from dataclasses import dataclass

from benchmarks.seeds import order_parser, play_seeds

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
    parser = order_parser(__doc__, "get 12 eyes of ender", minutes=150)
    parser.add_argument("--geared", action="store_true")
    given = parser.parse_args()
    play_seeds(Expedition(given.order, given.geared, given.minutes), given)
