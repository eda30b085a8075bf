"""Joins the steps that do the same thing, so that a plan makes one trip where it can."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from sapwood.game.solver.steps import Operation


def merged(steps: Iterable[Operation], have: Mapping[str, int]) -> list[Operation]:
    """The same plan with each step folded into the first like it at which its inputs are already there."""
    plan: list[Operation] = []
    stock = Counter(have)
    for step in steps:
        index = _earliest_twin(plan, step, stock)
        if index is None:
            plan.append(step)
        else:
            plan[index] = _joined(plan[index], step)
        stock.subtract(step.uses)
        stock[step.item] += step.count
    return plan


def here_first(steps: Iterable[Operation], dimension: str) -> list[Operation]:
    """The same plan, with all that can be done before it leaves a dimension done first."""
    now: list[Operation] = []
    later: list[Operation] = []
    awaited: set[str | None] = set()
    for step in steps:
        needs = (*step.uses, step.tool, step.station, step.keeps)
        if step.dimension in (None, dimension) and awaited.isdisjoint(needs):
            now.append(step)
        else:
            later.append(step)
            awaited.add(step.item)
    return now + later


def _earliest_twin(plan: list[Operation], step: Operation, stock_at_end: Mapping[str, int]) -> int | None:
    """Walks back through the plan for as long as what the step uses could be spared."""
    spare = {item: stock_at_end[item] - count for item, count in step.uses.items()}
    found = None
    for index in reversed(range(len(plan))):
        earlier = plan[index]
        if earlier.item in spare:
            spare[earlier.item] -= earlier.count
        if earlier.item == step.tool or spare.get(earlier.item, 0) < 0:
            break
        if earlier.item == step.item and _method(earlier) == _method(step):
            found = index
        for item in spare:
            spare[item] += earlier.uses.get(item, 0)
    return found


def _method(step: Operation) -> tuple[object, ...]:
    return step.kind, step.sources, step.tool, step.recipe, step.dimension


def _joined(first: Operation, second: Operation) -> Operation:
    return replace(
        first,
        times=first.times + second.times,
        count=first.count + second.count,
        uses=dict(Counter(first.uses) + Counter(second.uses)),
        fuel=dict(Counter(first.fuel) + Counter(second.fuel)),
    )
