"""`solve`: checks the request, refuses what cannot be had, and hands the rest to a planner."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from math import inf
from numbers import Integral

from sapwood.game.dimensions import OVERWORLD, dimension_named
from sapwood.game.items import ITEMS, item_named
from sapwood.game.names import BadAmount
from sapwood.game.recipes import Ingredient, Recipe
from sapwood.game.solver.costs import KIT, STATIONS, Costs
from sapwood.game.solver.crafting import Need, Workbench
from sapwood.game.solver.gathering import Gathering
from sapwood.game.solver.merging import here_first, merged
from sapwood.game.solver.planner import Balance, ItemPlanner, Shortage, lifespan
from sapwood.game.solver.refusal import Unobtainable, missing_link, refusal, why_not_gathered, why_too_new
from sapwood.game.solver.rules import Rules, Way, default_rules
from sapwood.game.solver.steps import Operation
from sapwood.game.stacks import Stack, tally
from sapwood.game.tools import RESERVE

MOST_OF_AN_ITEM = 100_000
MOST_GOALS = 256
_SEARCH_EFFORT = 5_000
_SLOTS_TO_SPARE = 8
_BULK = 12  # Below this many blocks or mobs, no better tool pays for itself.
_MEAL = 5


def solve(
    goals: Mapping[str, int],
    have: Mapping[str, int] | None = None,
    *,
    rules: Rules | None = None,
    crafting_only: bool = False,
    near: Mapping[str, float] | None = None,
    stations: Collection[str] = (),
    without: Collection[str] = (),
    uses_left: Mapping[str, int] | None = None,
    special: Collection[Stack] = (),
    dimension: str = OVERWORLD,
) -> list[Operation]:
    """The steps after which `goals` are held, or `Unobtainable`. A goal is an item or a group such as "log".

    Args:
        have: the inventory.
        rules: an earlier release's, or other recipes and ways to gather than the game's.
        crafting_only: gather nothing, take stations and fuel as given, and use the fewest operations.
        near: seconds to reach the blocks and mobs that are known. Any other then has to be searched for.
        stations: those that stand within reach.
        without: blocks, mobs, dimensions and kinds of step to do without.
        uses_left: durability left in each kind of tool held, summed. Tools left out are new.
        special: the enchanted and named stacks among `have`, which are used up only if nothing else will do.
        dimension: where the plan begins. `near` may give the seconds that it takes to get to another.
    """
    named = rules or default_rules()
    stock = Counter(_counted(named, have or {}, inf))
    wanted = _counted(named, goals, MOST_OF_AN_ITEM)
    if len(wanted) > MOST_GOALS:
        raise BadAmount(f"{len(wanted)} goals are too many for one plan; give at most {MOST_GOALS}.")
    if rules is None:
        for item in stock:
            item_named(item)
    rules = named.holding(special)
    # An exact goal must have its pick of the stock before a group that includes it.
    needs = {name: _portable(rules.members(name), count, stock) for name, count in wanted.items()}
    needs = dict(sorted(needs.items(), key=lambda goal: len(goal[1][0]) > 1))
    tools = _tools(rules, stock, uses_left or {}, special)

    def plan(kept: Counter[str]) -> list[Operation]:
        """`kept` counts toward the goals, and is not used up."""
        free, left = stock - kept, _less(needs, kept)
        if crafting_only:
            return merged(_craft(rules, left, free), free)
        held = {*(item for item in free if item in tools or item not in rules.tools), *tools, *stations}
        costs = Costs(
            rules,
            [choice for choice, _ in left.values()],
            held,
            near,
            without,
            dimension_named(dimension).name,
        )
        steps = _plan(rules, costs, Balance(free, tools, {*stations, *tools}, rules.tools), left)
        return here_first(merged(steps, free), dimension)

    if kept := tally(special) & stock:
        with suppress(Unobtainable):
            return plan(kept)
    return plan(Counter())


def _tools(
    rules: Rules, stock: Mapping[str, int], given: Mapping[str, int], special: Iterable[Stack]
) -> Counter[str]:
    """The uses left in each kind of tool, less those with Silk Touch and the last of any special one."""
    uses = Counter(
        {item: given.get(item, n * lifespan(item)) for item, n in stock.items() if item in rules.tools}
    )
    for stack in special:
        if stack.item in uses:
            uses[stack.item] -= 0 if stack.item in given else stack.wear
            left = lifespan(stack.item) - stack.wear
            uses[stack.item] -= left if stack.level("silk_touch") else min(left, RESERVE)
    return +uses


def _portable(choice: Ingredient, count: int, stock: Counter[str]) -> Need:
    """For much of a group it makes nothing that takes a slot apiece, such as stew. What is held counts."""
    bulky = [item for item in choice if item in ITEMS and ITEMS[item].stack_size == 1]
    if count <= _SLOTS_TO_SPARE or len(bulky) == len(choice):
        return choice, count
    return tuple(item for item in choice if item not in bulky), max(
        count - sum(map(stock.__getitem__, bulky)), 0
    )


def _less(needs: Mapping[str, Need], kept: Counter[str]) -> dict[str, Need]:
    spare = Balance(kept.copy(), Counter(), set(), ())
    left = {
        name: (choice, count - spare.take(choice, count).total()) for name, (choice, count) in needs.items()
    }
    return {name: need for name, need in left.items() if need[1]}


def _plan(rules: Rules, costs: Costs, start: Balance, needs: Mapping[str, Need]) -> list[Operation]:
    """Plan once, and again if that shows enough digging for a better tool to pay."""
    steps = _gather(rules, costs, start, needs, foreseen={})
    volumes: Counter[str] = Counter()
    for step in steps:
        volumes[step.item] += step.times if step.sources else 0
    if max(volumes.values(), default=0) >= _BULK:
        steps = _gather(rules, costs, start, needs, volumes)
    return steps


def sources_for(goals: Iterable[str], rules: Rules | None = None, special: Iterable[Stack] = ()) -> list[str]:
    """The blocks and mobs whose nearness could change a plan for these goals."""
    rules = (rules or default_rules()).holding(special)
    ways = [way for items in (KIT, *map(rules.members, goals)) for way in rules.behind(items)]
    return list(dict.fromkeys(source for way in ways if isinstance(way, Gathering) for source in way.sources))


def _counted(rules: Rules, counts: Mapping[str, int], most: float) -> dict[str, int]:
    found: Counter[str] = Counter()
    for name, count in counts.items():
        if not isinstance(count, Integral) or not 0 <= count <= most:
            limit = f"from 0 to {most:,}" if most < inf else "that is not negative"
            raise BadAmount(f"{count!r} is no count of {name}; give a whole number {limit}.")
        found[rules.name(name)] += int(count)
    return dict(+found)


def _craft(rules: Rules, needs: Mapping[str, Need], stock: Mapping[str, int]) -> list[Operation]:
    bench = Workbench(rules, list(needs.values()), stock, kinds=["craft", "smelt"])
    steps = bench.fewest(list(needs.values()), _SEARCH_EFFORT)
    if steps is not None:
        return steps

    def lacking(way: Way) -> list[Ingredient]:
        parts = way.ingredients.items() if isinstance(way, Recipe) else ()
        return [choice for choice, count in parts if bench.most(choice, frozenset([way.item])) < count]

    for name, (choice, count) in needs.items():
        if bench.most(choice) < count:
            chain = missing_link(rules, name, lacking)
            little = f"too little of {chain[-1]} is held or can be made from what is"
            raise refusal(chain, why_too_new(rules, chain[-1]) or little)
    unsure = (
        "no way was found to make it all" if bench.effort_left <= 0 else "there is too little to make it all"
    )
    raise refusal([", ".join(needs)], f"{unsure} from what is held")


def _gather(
    rules: Rules, costs: Costs, start: Balance, needs: Mapping[str, Need], foreseen: Mapping[str, int]
) -> list[Operation]:
    planner = ItemPlanner(rules, costs, start.copy(), foreseen)
    # Tools and stations come last, so that one made along the way counts toward its goal.
    kit = [name for name in needs if name in rules.tools] + [name for name in STATIONS if name in needs]
    short = {
        name: count - planner.ledger.take(choice, count).total()
        for name, (choice, count) in needs.items()
        if name not in kit
    }
    for name in (*short, *kit):
        choice, count = needs[name]
        count = short.get(name, count - (name in planner.ledger.placed))
        if count and costs.each(costs.cheapest(choice)) == inf:
            chain = missing_link(rules, name, costs.lacking)
            raise refusal(chain, why_not_gathered(rules, chain[-1]))
        try:
            planner.supply(_worth_getting(name, choice, costs), count)
        except Shortage as shortage:
            chain = list(dict.fromkeys([name, *shortage.chain[1:]]))
            raise refusal(chain, f"no more {chain[-1]} can be had") from None
    return planner.ledger.steps


def _worth_getting(name: str, choice: Ingredient, costs: Costs) -> Ingredient:
    """Any food counts as food, but whoever asks for some wants a meal, not five berries."""
    if name not in ("food", "meat"):
        return choice
    meals = [item for item in choice if ITEMS[item].food >= _MEAL and costs.setup(item)]
    return tuple(meals) or choice
