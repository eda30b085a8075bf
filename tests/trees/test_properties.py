"""For random trees and interruptions: one owner of the body, one stop for each start, nothing done twice."""

from collections import Counter
from itertools import count
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from py_trees.behaviour import Behaviour
from py_trees.visitors import SnapshotVisitor

from sapwood.trees import (
    Action,
    Condition,
    Cooldown,
    Executor,
    Failed,
    Priority,
    RandomChoice,
    Reflex,
    Repeat,
    Retry,
    Routine,
    Status,
    Steps,
    Timeout,
    While,
    branch,
    phase,
)

SIGNALS = st.integers(0, 3)
LEAVES = st.tuples(
    st.sampled_from(["action", "routine", "stock"]), st.integers(0, 3), st.sampled_from([True] * 3 + [False])
) | st.tuples(st.just("condition"), SIGNALS)
SHAPES = st.recursive(
    LEAVES,
    lambda inner: (
        st.tuples(st.sampled_from(["priority", "steps"]), st.lists(inner, min_size=1, max_size=4))
        | st.tuples(
            st.sampled_from(
                ["reflex", "retry", "timeout", "branch", "phase", "while", "repeat", "cooldown", "choice"]
            ),
            inner,
            SIGNALS,
        )
    ),
    max_leaves=12,
)
TREES = st.tuples(
    st.lists(st.tuples(st.just("reflex"), SHAPES, SIGNALS), min_size=1, max_size=3),
    st.lists(SHAPES, min_size=2, max_size=5),
)
TICKS = st.lists(st.frozensets(SIGNALS, max_size=1) | st.just(frozenset()), min_size=20, max_size=50)


class Witness:
    """Builds a tree from its shape, and keeps its own account of what the nodes do."""

    def __init__(self):
        self.signals = frozenset()
        self.running = set()
        self.starts, self.stops = Counter(), Counter()
        self.numbers = count()
        self.random = Random(0)

    def start(self, name):
        assert name not in self.running
        self.running.add(name)
        self.starts[name] += 1

    def stop(self, name):
        self.running.remove(name)
        self.stops[name] += 1

    def script(self, name, ticks, succeeds):
        self.start(name)
        try:
            for _ in range(ticks):
                yield
        finally:
            self.stop(name)
        if not succeeds:
            raise Failed(name)

    def build(self, shape):
        name = f"{shape[0]} {next(self.numbers)}"
        match shape:
            case ("condition", signal):
                return Condition(name, lambda ctx: signal not in ctx.signals)
            case ("routine", ticks, succeeds):
                return Routine(name, lambda ctx: ctx.script(name, ticks, succeeds))
            case ("stock", ticks, succeeds):
                return Leaf(name, self, ticks, succeeds)
            case ("action", ticks, succeeds):
                leaf = Leaf(name, self, ticks, succeeds)
                action = Action(name, lambda ctx: leaf.update(), on_stop=leaf.terminate)
                action.initialise = leaf.initialise
                return action
            case ("priority", children):
                return Priority(name, map(self.build, children))
            case ("steps", children):
                return AuditedSteps(name, map(self.build, children))
            case ("reflex", child, signal):
                return Reflex(name, lambda ctx: signal in ctx.signals, self.build(child), cooldown=signal)
            case ("retry", child, number):
                return Retry(name, self.build(child), attempts=number + 1, delay=number % 2)
            case ("timeout", child, number):
                return Timeout(name, self.build(child), ticks=2 * number + 1)
            case ("while", child, signal):
                return While(name, lambda ctx: signal not in ctx.signals, self.build(child))
            case ("repeat", child, number):
                return Repeat(name, self.build(child), times=number + 1, delay=number % 2)
            case ("cooldown", child, number):
                return Cooldown(name, self.build(child), ticks=number)
            case ("choice", child, _):
                return RandomChoice(name, [self.build(child), self.build(child)])
            case ("phase", child, _):
                return Routine(name, lambda ctx: phase("part", branch(self.build(child))))
            case ("branch", child, _):
                return Routine(name, lambda ctx: branch(self.build(child)))


class Leaf(Behaviour):
    def __init__(self, name, witness, ticks, succeeds):
        super().__init__(name)
        self.witness, self.ticks, self.succeeds = witness, ticks, succeeds

    def initialise(self):
        self.left = self.ticks
        self.witness.start(self.name)

    def update(self):
        self.left -= 1
        return Status.RUNNING if self.left >= 0 else Status.SUCCESS if self.succeeds else Status.FAILURE

    def terminate(self, new_status):
        self.witness.stop(self.name)


class AuditedSteps(Steps):
    """Puts a marker before and after each step, to check that they run in order and once in each pass."""

    def __init__(self, name, steps):
        self.finished, self.ended = 0, False
        super().__init__(name, [self.audited(index, step) for index, step in enumerate(steps)])

    def audited(self, index, step):
        def before(ctx):
            assert index == self.finished, "a finished step ran again, or one was skipped"
            return True

        def after(ctx):
            self.finished += 1
            return True

        return Steps("audit", [Condition("before", before), step, Condition("after", after)])

    def initialise(self):
        self.ended = False

    def terminate(self, new_status):
        if new_status is not Status.INVALID:
            self.finished, self.ended = 0, True

    def reset(self):
        assert self.finished == 0 or pass_has_ended(self.parent), "the place was lost in mid-pass"
        super().reset()
        self.finished = 0


def pass_has_ended(node):
    return node is not None and (getattr(node, "ended", False) or pass_has_ended(node.parent))


def play(tree, ticks, watched):
    witness = Witness()
    reflexes, steps = tree
    root = witness.build(("priority", [*reflexes, ("steps", steps)]))
    executor = Executor(root, witness, strict=True)
    if watched:
        executor.add_visitor(SnapshotVisitor())

    def check_the_body_is_free(reflex, status):
        assert status is not Status.RUNNING or not witness.running, "a reflex started beside the old owner"

    executor.on_reflex(check_the_body_is_free)
    history = []
    for witness.signals in ticks:
        history.append((executor.tick(), sorted(witness.running)))
        assert len(witness.running) <= 1
    executor.shutdown()
    assert witness.starts == witness.stops
    return history, witness.starts


@settings(derandomize=True, max_examples=250, deadline=None)
@given(TREES, TICKS)
def test_one_owner_one_stop_for_each_start_and_no_step_twice_with_or_without_a_visitor(tree, ticks):
    assert play(tree, ticks, watched=False) == play(tree, ticks, watched=True)
