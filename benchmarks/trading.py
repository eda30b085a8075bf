"""Carries out an order that needs a village: python -m benchmarks.trading [ORDER]

The bot starts with nothing on normal difficulty: at the spawn, or with --there by the bell of the nearest
village. Having started there, it succeeds only if every built block of the village still stands.
"""

from dataclasses import dataclass

from benchmarks.seeds import order_parser, play_seeds
from sapwood.game.blocks import BLOCKS
from sapwood.game.nature import BEDS, BUILT
from sapwood.sim.generation import Generator

FABRIC = [name for name, block in BLOCKS.items() if BUILT[block.default_state] and name not in BEDS]


@dataclass(frozen=True)
class Errand:
    order: str
    there: bool
    minutes: float

    def __call__(self, trial) -> bool:
        world, start, fabric = trial.generate(), None, {}
        if self.there:
            x, z = Generator(trial.seed).structures.nearest("village", world.spawn, 256)
            x, z = x * 16 + 8, z * 16 + 11
            start = x, world.terrain.surface(x, z) + 1, z
        agent = trial.agent(world.join("Bot", at=start))
        if start:
            fabric = {pos: world.block(pos) for pos in world.terrain.find(FABRIC, start, 44) if pos[1] > 55}
        task = agent.submit(self.order)
        world.run(agent, seconds=60 * self.minutes, until=lambda: not task.open)
        return task.state.name == "DONE" and all(world.block(pos) == name for pos, name in fabric.items())

    def __str__(self) -> str:
        return f"{self.order}, from {'a village' if self.there else 'the spawn'}, within {self.minutes:g} min"


if __name__ == "__main__":
    parser = order_parser(__doc__, "find a village", minutes=120)
    parser.add_argument("--there", action="store_true")
    given = parser.parse_args()
    play_seeds(Errand(given.order, given.there, given.minutes), given)
