"""A team against one bot, in game time: python -m benchmarks.teams house|chest|mishap --seeds 0-29"""

import math
import statistics
from random import Random

import typer

from sapwood import Agent, Team
from sapwood.game.earthworks import unpacked
from sapwood.game.geometry import TICKS_PER_SECOND, shift
from sapwood.mind.tasks import State, Task
from sapwood.sim import World
from sapwood.testing.homestead.auditor import Auditor
from sapwood.testing.homestead.base import ground_at, lay_out

app = typer.Typer()

COBBLESTONE = 512
HOUSE, CHEST = "build house", f"fill the chest with {COBBLESTONE} cobblestone"
LONGEST = 3600  # seconds
TIDYING = 180


def each_of(seeds: str) -> range:
    first, _, last = seeds.partition("-")
    return range(int(first), int(last or first) + 1)


def timed(order: str, seed: int, bots: int, difficulty: str) -> float:
    """Game seconds for an order, from empty inventories; infinite unless the world shows it done."""
    world = World.generate(seed, difficulty)
    x, _, z = shift(world.spawn, 2)
    chest, at = None, (x, ground_at(world, x, z) + 1, z)
    if order == CHEST:
        world.set_block(at, "chest")
        world.set_block(shift(at, dy=1), "air")  # A trunk there would keep it shut.
        chest = world.chest(at)
    agents = [Agent(world.join(f"Bot{n}"), owners=["Alex"]) for n in range(bots)]
    task = (Team(agents) if bots > 1 else agents[0]).submit(order)
    world.run(*agents, seconds=LONGEST, until=lambda: not task.open)
    is_there = chest["cobblestone"] == COBBLESTONE if chest is not None else stands(world, agents[0])
    for agent in agents:
        agent.close()
    return world.tick / TICKS_PER_SECOND if task.state is State.DONE and is_there else math.inf


def house_of(world: World, agent: Agent):
    return next(iter(agent.context.land.works.structures(world.spawn)), None)


def stands(world: World, agent: Agent) -> bool:
    """Whether every cell of the house holds one of its blocks."""
    if (house := house_of(world, agent)) is None:
        return False
    standing = house.standing(world.terrain)
    return bool((standing == unpacked(house.cells, standing.shape)).all())


def compare(order: str, seeds: str, bots: int, difficulty: str) -> None:
    times = []
    for seed in each_of(seeds):
        alone, together = (timed(order, seed, count, difficulty) for count in (1, bots))
        print(f"seed {seed}: {alone:.0f} s alone, {together:.0f} s together", flush=True)
        times.append((alone, together))
    print(f"done: {sum(t < math.inf for _, t in times)} of {len(times)} by {bots}, ", end="")
    print(f"and {sum(a < math.inf for a, _ in times)} by one")
    alone, together = zip(*(pair for pair in times if math.inf not in pair), strict=True)
    ratios = [one / many for one, many in zip(alone, together, strict=True)]
    print(f"medians: {statistics.median(alone):.0f} s and {statistics.median(together):.0f} s")
    print(
        f"times as fast: {sum(alone) / sum(together):.2f} in all, {statistics.median(ratios):.2f} at the ",
        end="",
    )
    print(f"median, {min(ratios):.2f} at worst and {max(ratios):.2f} at best")


@app.command()
def house(seeds: str = "0-29", bots: int = 3, difficulty: str = "peaceful") -> None:
    """The default house."""
    compare(HOUSE, seeds, bots, difficulty)


@app.command()
def chest(seeds: str = "0-29", bots: int = 8, difficulty: str = "peaceful") -> None:
    """512 cobblestone, into a chest beside the spawn point."""
    compare(CHEST, seeds, bots, difficulty)


def lived_through(seed: int, bots: int, difficulty: str) -> tuple[str, Task, list[str]]:
    """One order in the homestead's base, with a member lost midway, and what the auditor finds afterwards."""
    random, world = Random(f"teams {seed}"), World.generate(seed, difficulty)
    base = lay_out(world, random)
    auditor, store = Auditor(world, base), world.chest(base.store)
    world.join("Alex", at=shift(base.home, -2, 0, -2), creative=True)
    team = Team(Agent(world.join(f"Bot{n}"), owners=["Alex"]) for n in range(bots))
    order = HOUSE if seed % 2 else "fill the chest with 192 cobblestone"
    task, victim = team.submit(order), random.choice(team.members)
    mishap = random.choice(["killed", "killed", "closed"])

    def play(seconds: int, until=bool) -> None:
        for _ in range(seconds):
            if world.run(team, seconds=1, until=until):
                break
            auditor.watch()

    play(random.randint(20, 110), lambda: not task.open)
    if mishap == "killed":
        victim.body.health = 0
    else:
        victim.close()
        victim.body.close()
    play(LONGEST, lambda: not task.open)
    play(TIDYING)
    play(LONGEST, lambda: 5_000 <= world.time < 11_000 or difficulty == "peaceful")
    faults = []
    if built := house_of(world, team.lead):
        ys, zs, xs = built.standing(world.terrain).nonzero()
        auditor.asked_for |= {
            shift(built.low, *at) for at in zip(xs.tolist(), ys.tolist(), zs.tolist(), strict=True)
        }
        auditor.asked_for |= {
            shift(pos, dy=-depth) for pos in auditor.asked_for for depth in (1, 2, 3)
        }  # its footing
    if not (stands(world, team.lead) if order == HOUSE else store["cobblestone"] == 192):
        faults.append("the work is not there")
    faults += [*auditor.losses(), *auditor.open_doors(), *auditor.traces()]
    team.close()
    return f"{order}, {victim.name} {mishap}", task, faults


@app.command()
def mishap(seeds: str = "0-29", bots: int = 3, difficulty: str = "peaceful") -> None:
    """A house or a chest in a lived-in base, with a member killed or closed midway."""
    done = content = 0
    for seed in each_of(seeds):
        story, task, faults = lived_through(seed, bots, difficulty)
        print(f"seed {seed}: {story}: {task.state} ({task.reason}) {'; '.join(faults[:4])}", flush=True)
        done, content = done + (task.state is State.DONE), content + (not faults)
    print(f"of {len(each_of(seeds))}: {done} done, and the auditor content with {content}")


if __name__ == "__main__":
    app()
