"""How often the example's lumberjack stocks its chest: python -m benchmarks.lumberjack [FIRST COUNT]

The bot starts at dawn with nothing, beside a chest, on normal difficulty. It has no owner, and a scripted
model asks for 8 logs a shift. A success is two shifts' logs in the chest by noon on the second day.
"""

import runpy
import sys
from pathlib import Path

from sapwood.game.geometry import shift
from sapwood.testing import ScriptedModel, evaluate

EXAMPLE = Path(__file__).parent.parent / "examples" / "11_lumberjack.py"


def lumberjack(trial) -> bool:
    world = trial.generate()
    world.set_block(spot := shift(world.spawn, dx=1), "chest")
    world.set_block(shift(spot, dy=1), "air")
    chest = world.chest(spot)
    agent = trial.agent(world.join("Bot"), owners=[], model=ScriptedModel(ask=[8]))
    agent.reflexes.insert(runpy.run_path(str(EXAMPLE))["schedule"](), after="conscious")
    return world.run(agent, ticks=30_000, until=lambda: chest["oak_log"] >= 16)


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:] or (60_000, 100))
    print(evaluate(lumberjack, range(first, first + count)))
