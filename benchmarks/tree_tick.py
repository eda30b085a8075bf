"""One tick of eight trees, node for node in three engines. Run as `python -m benchmarks.tree_tick`.

Each tree is described once and built for Sapwood, BehaviorTree.CPP (`pip install behaviortreepy`) and stock
py_trees. Every leaf is a Python function that does no work. Before any timing, the engines are checked
to call the same leaves in the same order.
"""

import itertools
import statistics
import time
import timeit
from collections.abc import Callable, Iterator
from types import MethodType
from typing import Any, NamedTuple

from py_trees.behaviour import Behaviour
from py_trees.composites import Selector, Sequence
from py_trees.trees import BehaviourTree
from py_trees.visitors import SnapshotVisitor

from sapwood.trees import Action, Condition, Executor, Priority, Status, Steps

ROUNDS = 40
ROUND_SECONDS = 0.005
TICKS_COMPARED = 50

Tick = Callable[[], Any]


class Shape(NamedTuple):
    kind: str  # "selector", "sequence", "condition" or "action"
    children: tuple["Shape", ...] = ()
    results: tuple[str, ...] = ()  # what a leaf returns, tick after tick, round and round


def selector(*children: Shape) -> Shape:
    return Shape("selector", children)


def sequence(*children: Shape) -> Shape:
    return Shape("sequence", children)


YES, NO = Shape("condition", results=("SUCCESS",)), Shape("condition", results=("FAILURE",))
WORK, DONE = Shape("action", results=("RUNNING",)), Shape("action", results=("SUCCESS",))
CHORE = Shape("action", results=("RUNNING", "RUNNING", "SUCCESS"))
ALARM = Shape("condition", results=("FAILURE", "FAILURE", "FAILURE", "SUCCESS"))
PLAN = sequence(*[selector(NO, WORK)] * 20)


def nested(depth: int) -> Shape:
    return selector(NO, nested(depth - 1)) if depth else WORK


def decisions(depth: int) -> Shape:
    return (
        selector(sequence(NO, decisions(depth - 1)), sequence(YES, decisions(depth - 1))) if depth else DONE
    )


TREES = {
    "ten guards, then a plan": selector(*[sequence(NO, WORK)] * 10, PLAN),
    "the same, two conditions a guard": selector(*[sequence(YES, NO, WORK)] * 10, PLAN),
    "ten selectors that succeed": sequence(*[selector(NO, DONE)] * 10),
    "twelve selectors deep": nested(12),
    "fifty conditions wide": selector(*[NO] * 50, WORK),
    "a decision tree, five deep": decisions(5),
    "a round of three-tick chores": selector(
        *[sequence(NO, WORK)] * 3, sequence(*[sequence(YES, CHORE)] * 8)
    ),
    "pre-empted every fourth tick": selector(sequence(ALARM, DONE), selector(NO, NO, sequence(WORK, DONE))),
}


class Leaves:
    """Makes each leaf's function, alike for every engine. With a `log`, they write down each call."""

    def __init__(self, log: list[int] | None = None) -> None:
        self.log = log
        self.numbers = itertools.count()

    def function(self, results: list[Any]) -> Callable[[Any], Any]:
        number, log, only, turns = next(self.numbers), self.log, results[0], itertools.cycle(results)
        if log is not None:
            return lambda _: (log.append(number), next(turns))[1]
        return (lambda _: only) if len(results) == 1 else (lambda _: next(turns))


def sapwood(shape: Shape, leaves: Leaves) -> Behaviour:
    children = [sapwood(child, leaves) for child in shape.children]
    match shape.kind:
        case "selector":
            return Priority("selector", children)
        case "sequence":
            return Steps("sequence", children)
        case "condition":
            return Condition("condition", leaves.function([result == "SUCCESS" for result in shape.results]))
    return Action("action", leaves.function([Status[result] for result in shape.results]))


class StockLeaf(Behaviour):
    def update(self) -> Status:
        raise NotImplementedError


def stock(shape: Shape, leaves: Leaves) -> Behaviour:
    children = [stock(child, leaves) for child in shape.children]
    match shape.kind:
        case "selector":
            return Selector("selector", False, children)
        case "sequence":
            return Sequence("sequence", True, children)
    leaf = StockLeaf(shape.kind)
    leaf.update = MethodType(leaves.function([Status[result] for result in shape.results]), leaf)
    return leaf


def cpp(shape: Shape, leaves: Leaves) -> Tick:
    import behaviortreepy  # installed by hand, and other benchmarks use this module without it

    factory, names = behaviortreepy.BehaviorTreeFactory(), itertools.count()

    def xml(shape: Shape) -> str:
        if shape.children:
            tag = "ReactiveFallback" if shape.kind == "selector" else "Sequence"
            return f"<{tag}>{''.join(map(xml, shape.children))}</{tag}>"
        name = f"Leaf{next(names)}"
        function = leaves.function([getattr(behaviortreepy.NodeStatus, result) for result in shape.results])
        if shape.kind == "condition":
            factory.register_simple_condition(name, function)
        elif "RUNNING" in shape.results:
            factory.register_simple_stateful_action(name, function, function)
        else:
            factory.register_simple_action(name, function)
        return f"<{name}/>"

    text = f'<root BTCPP_format="4"><BehaviorTree ID="tree">{xml(shape)}</BehaviorTree></root>'
    return factory.create_tree_from_text(text).tick_exactly_once


def watched(tree: BehaviourTree) -> Tick:
    tree.add_visitor(SnapshotVisitor())
    return tree.tick


ENGINES: dict[str, Callable[[Shape, Leaves], Tick]] = {
    "Sapwood": lambda shape, leaves: Executor(sapwood(shape, leaves)).tick,
    "BT.CPP": cpp,
    "py_trees": lambda shape, leaves: stock(shape, leaves).tick_once,
    "Sapwood, visited": lambda shape, leaves: watched(Executor(sapwood(shape, leaves))),
    "py_trees, visited": lambda shape, leaves: watched(BehaviourTree(stock(shape, leaves))),
}
RATIOS = (("BT.CPP", "Sapwood"), ("py_trees", "Sapwood"), ("py_trees, visited", "Sapwood, visited"))


def stock_tree() -> Tick:
    """The first tree in py_trees, as a yardstick for other benchmarks."""
    return BehaviourTree(stock(next(iter(TREES.values())), Leaves())).tick


def calls(engine: str, shape: Shape) -> Iterator[list[int]]:
    """The leaves that an engine calls on each tick."""
    log: list[int] = []
    tick = ENGINES[engine](shape, Leaves(log))
    for _ in range(TICKS_COMPARED):
        tick()
        yield log.copy()
        log.clear()


def microseconds(ticks: dict[str, Tick]) -> dict[str, float]:
    """The best of many rounds of CPU time for each, taken in turn so that a busy machine is fair to all."""

    def seconds(tick: Tick, number: int) -> float:
        return timeit.timeit(tick, timer=time.process_time, number=number) / number

    numbers = {name: max(48, int(ROUND_SECONDS / seconds(tick, 100))) for name, tick in ticks.items()}
    rounds = [{name: seconds(tick, numbers[name]) for name, tick in ticks.items()} for _ in range(ROUNDS)]
    return {name: min(times[name] for times in rounds) * 1e6 for name in ticks}


def main() -> None:
    print("| Tree (µs a tick) |", " | ".join(ENGINES), "|", " | ".join(f"{a} / {b}" for a, b in RATIOS), "|")
    rows = []
    for name, shape in TREES.items():
        expected = list(calls("py_trees", shape))
        if unlike := [engine for engine in ENGINES if list(calls(engine, shape)) != expected]:
            raise SystemExit(f"On {name!r}, {' and '.join(unlike)} did other work than py_trees.")
        times = microseconds({engine: build(shape, Leaves()) for engine, build in ENGINES.items()})
        rows.append([times[theirs] / times[ours] for theirs, ours in RATIOS])
        print(f"| {name} |", " | ".join(f"{figure:.2f}" for figure in (*times.values(), *rows[-1])), "|")
    for (theirs, ours), ratios in zip(RATIOS, zip(*rows, strict=True), strict=True):
        mean = statistics.geometric_mean(ratios)
        print(f"{theirs} / {ours}: geometric mean {mean:.2f}, least {min(ratios):.2f}")


if __name__ == "__main__":
    main()
