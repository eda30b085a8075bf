"""One tick of the reference tree in three engines. Run as `python -m benchmarks.tree_tick`.

The tree has 92 nodes in py_trees: a selector over 10 reflexes (a false condition and an action each) and a
plan of 20 steps (each a selector of a false condition and a running action). Conditions are Python functions
in every engine. BehaviorTree.CPP, from the `behaviortreepy` package, keeps its running action in C++.
"""

import time
import timeit
from collections.abc import Callable

from py_trees.behaviour import Behaviour
from py_trees.composites import Selector, Sequence
from py_trees.trees import BehaviourTree

from sapwood.trees import Action, Condition, Executor, Priority, Reflex, Status, Steps

REFLEXES = 10
STEPS = 20
MANY_STEPS = 2000
ROUNDS = 30
RUNNING, FAILURE = Status.RUNNING, Status.FAILURE

Tick = Callable[[], object]


def never(ctx: object) -> bool:
    return False


def keep_going(ctx: object) -> Status:
    return RUNNING


def sapwood_tree(finished: int = 0, waiting: int = STEPS) -> Tick:
    def step(done: bool) -> Priority:
        condition = Condition("done", (lambda ctx: True) if done else never)
        return Priority("step", [condition, Action("work", keep_going)])

    reflexes = [Reflex("reflex", never, Action("react", keep_going)) for _ in range(REFLEXES)]
    plan = Steps("plan", [step(index < finished) for index in range(finished + waiting)])
    return Executor(Priority("root", [*reflexes, plan])).tick


class StockCondition(Behaviour):
    def update(self) -> Status:
        return FAILURE


class StockAction(Behaviour):
    def update(self) -> Status:
        return RUNNING


def stock_tree() -> Tick:
    def pair() -> list[Behaviour]:
        return [StockCondition("condition"), StockAction("action")]

    reflexes = [Sequence("reflex", False, pair()) for _ in range(REFLEXES)]
    plan = Sequence("plan", True, [Selector("step", False, pair()) for _ in range(STEPS)])
    return BehaviourTree(Selector("root", False, [*reflexes, plan])).tick


def cpp_tree() -> Tick:
    import behaviortreepy  # installed by hand, and other benchmarks use this module without it

    failure = behaviortreepy.NodeStatus.FAILURE
    factory = behaviortreepy.BehaviorTreeFactory()
    factory.register_simple_condition("Never", lambda node: failure)
    pair = "<Never/><KeepRunningUntilFailure><AlwaysSuccess/></KeepRunningUntilFailure>"
    reflexes = f"<ReactiveSequence>{pair}</ReactiveSequence>" * REFLEXES
    steps = f"<ReactiveFallback>{pair}</ReactiveFallback>" * STEPS
    tree = factory.create_tree_from_text(
        '<root BTCPP_format="4"><BehaviorTree ID="reference">'
        f"<ReactiveFallback>{reflexes}<Sequence>{steps}</Sequence></ReactiveFallback>"
        "</BehaviorTree></root>"
    )
    assert tree.tick_exactly_once() == behaviortreepy.NodeStatus.RUNNING
    return tree.tick_exactly_once


def microseconds(ticks: dict[str, Tick]) -> dict[str, float]:
    """The best of several rounds for each, taken in turn so that a busy machine is fair to all."""
    best = dict.fromkeys(ticks, float("inf"))
    for _ in range(ROUNDS):
        for name, tick in ticks.items():
            seconds = timeit.timeit(tick, timer=time.process_time, number=1000)
            best[name] = min(best[name], seconds * 1000)
    return best


def main() -> None:
    times = microseconds(
        {
            "Sapwood": sapwood_tree(),
            f"Sapwood, {MANY_STEPS} steps waiting": sapwood_tree(waiting=MANY_STEPS),
            f"Sapwood, {MANY_STEPS} steps finished": sapwood_tree(finished=MANY_STEPS),
            "BehaviorTree.CPP": cpp_tree(),
            "stock py_trees": stock_tree(),
        }
    )
    for name, cost in times.items():
        print(f"{name:<32}{cost:8.2f} µs a tick {cost / times['Sapwood']:7.1f} x Sapwood's")


if __name__ == "__main__":
    main()
