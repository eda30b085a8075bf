"""Orders `get 1 ITEM` for each of the game's items, and says whose fault each miss is.

Items that share their rarest raw material are ordered one after another of one bot, which starts with nothing
and keeps its tools and stock. Each such life takes the next seed, unseen. Worlds are peaceful unless a
monster is needed. An item counts if its task ends done and the simulator shows it in the bot's inventory.

A line is printed for each try as it ends. When all have had one, the misses get a second, in another world.
Ctrl-C cuts the run off, and still gives the summary. With `--log`, a later run goes on from there.
"""

import argparse
import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, product
from math import inf
from pathlib import Path
from typing import NamedTuple

from benchmarks.items_page import page
from sapwood import Agent
from sapwood.behaviours.actions.get.plan import rules_of
from sapwood.game import Operation, Rules, Unobtainable, solve
from sapwood.game.blocks import BLOCKS
from sapwood.game.dimensions import END, NETHER, OVERWORLD
from sapwood.game.items import GAME_ITEMS
from sapwood.game.mobs import MOBS
from sapwood.game.nature import MONSTERS
from sapwood.game.solver.gathering import FIND_SECONDS
from sapwood.game.tags import TAGS
from sapwood.sim import World
from sapwood.sim.lands import LANDS
from sapwood.sim.mobs.kinds import own_classes
from sapwood.sim.mobs.spawn_tables import spawns_in
from sapwood.sim.world import Difficulty

MINUTES, MINUTES_WITH_THE_NETHER = 30, 90
MINUTES_MORE = {"hunt": 15, "farm": 120, "harvest": 120, "extract": 60, "weather": 120, "trade": 240}
"""Added for each step of these kinds in the plan from nothing."""
TRIES, MISSES_IN_A_ROW = 2, 2
FAR_OFF = {"villager": 2400.0}
"""What the bot searches for though the solver does not, and the seconds that it expects that to take."""
SAMPLES = {OVERWORLD: range(-80, 80, 4), NETHER: range(-30, 30, 2)}
"""The chunks, along each axis, that stand for a dimension's land."""
VERDICTS = {
    "got": "obtained",
    "bot": "the bot's misses: planned, and failed or out of time",
    "simulator": "the simulator's misses: the solver has a way, from a source that is absent",
    "solver": "the solver's misses: no plan",
    "untried": "planned, but not tried before the run was cut off",
}
Plans = dict[str, list[Operation]]


class Outcome(NamedTuple):
    item: str
    verdict: str
    reason: str = ""
    seed: int = 0


class Quest(NamedTuple):
    """What the items of one life have in common. `goal` is a block, a mob or the Nether."""

    goal: str
    difficulty: Difficulty
    seconds_to_find: float


def in_the_simulator() -> set[str]:
    """The blocks in a sample of each dimension, and the mobs that come there."""
    found = {"farmland", *own_classes()}  # The bot tills its own.
    found |= set(TAGS["crops"])  # Villages have them, and are too rare for the sample.
    for dimension, sample in SAMPLES.items():
        land = LANDS[dimension](0)
        for x, z in product(sample, repeat=2):
            column = land.column((x, z))
            found |= column.census.names if column else set()
            found |= {herd.mob for herd in land.animals((x, z))}
            found |= {spawn.mob for spawn in spawns_in(land.biome(16 * x, 16 * z), dimension)}
    return found | {World.generate(0).dimension(END).block((20, 50, 20))}


def agents_rules() -> Rules:
    """The solver's own rules lack fishing, brewing and smithing, which the agent's sources add."""
    world = World.flat()
    with Agent(world.join("Bot")) as agent:
        world.run(agent, ticks=1)
        return rules_of(agent.context)


def plan(item: str, rules: Rules, present: set[str]) -> list[Operation] | Outcome:
    """The steps to an item from nothing, or why there are none."""
    everything = dict.fromkeys((*BLOCKS, *MOBS), 60.0)
    absent = everything.keys() - present
    try:
        return solve({item: 1}, rules=rules, near=FAR_OFF, without=absent)
    except Unobtainable as error:
        missing = error.missing
    try:
        steps = solve({item: 1}, rules=rules, near=everything)
    except Unobtainable as error:
        there = ", though the land has that block" if error.missing in present else ""
        return Outcome(item, "solver", f"no way to {error.missing}{there}")
    with suppress(Unobtainable):
        solve({item: 1}, rules=rules, near=dict.fromkeys(present, 60.0), without=absent)
        return Outcome(item, "solver", f"it takes {missing} if in view, but does not search for it")
    lacking = {step.sources[0] for step in steps if step.sources and absent.issuperset(step.sources)}
    return Outcome(item, "simulator", f"no {', '.join(sorted(lacking)) or missing}")


def quest_of(steps: list[Operation]) -> Quest:
    finds = {
        step.sources[0]: {**FIND_SECONDS[step.dimension or OVERWORLD], **FAR_OFF}[step.sources[0]]
        for step in steps
        if step.sources
    }
    needs_monsters = not MONSTERS.isdisjoint(finds)
    difficulty: Difficulty = "normal" if needs_monsters else "peaceful"
    if any(step.dimension == NETHER for step in steps):
        return Quest(NETHER, difficulty, max(FIND_SECONDS[NETHER].values()))
    rarest = max(finds, key=finds.__getitem__)
    return Quest(rarest, difficulty, finds[rarest])


def lives_for(plans: Plans) -> deque[tuple[Quest, Plans]]:
    """Those first that should give the most items for their search."""
    lives: dict[Quest, Plans] = defaultdict(dict)
    for item in sorted(plans, key=lambda item: len(plans[item])):
        lives[quest_of(plans[item])][item] = plans[item]
    return deque(sorted(lives.items(), key=lambda life: life[0].seconds_to_find / len(life[1])))


def live(seed: int, quest: Quest, plans: Plans, deadline: float) -> Iterator[Outcome]:
    """Order each item in turn, taking it out of `plans`, until the bot seems lost or the CPU time is up."""
    world = World.generate(seed, quest.difficulty)
    bot, misses = world.join("Bot"), 0
    with Agent(bot, owners=["Alex"]) as agent:
        while plans and misses < MISSES_IN_A_ROW:
            item = next(iter(plans))
            minutes = MINUTES_WITH_THE_NETHER if quest.goal == NETHER else MINUTES
            minutes += sum(MINUTES_MORE.get(step.kind, 0) for step in plans[item])
            agent.order(f"get 1 {item}")
            world.run(agent, ticks=2)
            task = agent.tasks[-1]
            for _ in range(minutes):
                if time.process_time() > deadline:
                    return
                if world.run(agent, seconds=60, until=lambda task=task: not task.open):
                    break
            made = {step.item for step in plans.pop(item) if step.recipe}
            if task.state == "done" and bot.inventory[item]:
                misses = 0
                yield Outcome(item, "got", seed=seed)
                for spare in {item, *made} - {step.item for steps in plans.values() for step in steps}:
                    bot.inventory[spare] = 0  # Or its slots would fill.
            else:
                misses += 1
                why = f"not within {minutes} minutes ({task.progress})" if task.open else task.reason
                yield Outcome(item, "bot", why or "done, but not held", seed)
                agent.order("stop")
                world.run(agent, ticks=2)


def try_each(plans: Plans, seeds: Iterator[int], deadline: float) -> Iterator[Outcome]:
    lives = lives_for(plans)
    while lives and time.process_time() < deadline:
        quest, left = lives.popleft()
        seed = next(seeds)
        try:
            yield from live(seed, quest, left, deadline)
        except Exception as crash:
            item = next(iter(left))
            del left[item]
            yield Outcome(item, "bot", f"crashed with {crash!r}", seed)
        if left:
            lives.append((quest, left))


def try_twice(plans: Plans, tried: list[Outcome], seeds: Iterator[int], deadline: float) -> Iterator[Outcome]:
    """`tried` is what has come of the tries so far, and grows."""
    for attempt in range(TRIES):
        got, tries = (
            {each.item for each in tried if each.verdict == "got"},
            Counter(each.item for each in tried),
        )
        left = {item: steps for item, steps in plans.items() if item not in got and tries[item] <= attempt}
        for outcome in try_each(left, seeds, deadline):
            tried.append(outcome)
            yield outcome


def read_log(log: Path | None) -> list[Outcome]:
    lines = log.read_text().splitlines() if log and log.exists() else []
    return [
        Outcome(item, verdict, reason, int(seed))
        for item, verdict, reason, seed in (line.split("\t") for line in lines)
    ]


def summarise(outcomes: list[Outcome]) -> None:
    for verdict, meaning in VERDICTS.items():
        by_reason = defaultdict(list)
        for outcome in outcomes:
            if outcome.verdict == verdict:
                by_reason[outcome.reason].append(outcome.item)
        print(f"\n{sum(map(len, by_reason.values()))} of {len(outcomes)}: {meaning}")
        for reason, items in sorted(by_reason.items()) if verdict != "got" else ():
            print(f"  {' '.join(items)}: {reason}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("items", nargs="*", help="by default, all of them")
    parser.add_argument("--first-seed", type=int, default=63000)
    parser.add_argument("--cpu-minutes", type=float, default=inf, help="stop after so many")
    parser.add_argument("--log", type=Path, help="a file that keeps each try, and is read first")
    parser.add_argument("--page", type=Path, help="write the misses there, as the manual has them")
    options = parser.parse_args()
    rules, present, tried = agents_rules(), in_the_simulator(), read_log(options.log)
    seeds = count(max(options.first_seed, *(outcome.seed + 1 for outcome in tried), 0))

    outcomes: dict[str, Outcome] = {}
    plans: Plans = {}
    for item in options.items or [item for item in GAME_ITEMS if item != "air"]:
        if isinstance(steps := plan(item, rules, present), Outcome):
            outcomes[item] = steps
        else:
            plans[item], outcomes[item] = steps, Outcome(item, "untried", quest_of(steps).goal)

    with suppress(KeyboardInterrupt):
        for outcome in try_twice(plans, tried, seeds, 60 * options.cpu_minutes):
            print(*outcome, f"{time.process_time():.0f} s", sep="\t", flush=True)
            if options.log:
                with options.log.open("a") as log:
                    print(*outcome, sep="\t", file=log)
    outcomes |= {outcome.item: outcome for outcome in tried if outcome.item in plans}
    summarise(list(outcomes.values()))
    at_once = Counter({outcome.item: outcome.verdict for outcome in reversed(tried)}.values())["got"]
    print(f"\n{at_once} came at the first try. {len({outcome.seed for outcome in tried})} worlds.")
    if options.page:
        options.page.write_text(page([outcome[:3] for outcome in outcomes.values()]))


if __name__ == "__main__":
    main()
