"""Our nodes among py_trees' own, in both directions."""

from itertools import cycle
from types import SimpleNamespace

import py_trees
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from py_trees.blackboard import Blackboard
from py_trees.common import Access
from py_trees.composites import Selector, Sequence
from py_trees.trees import BehaviourTree

from sapwood import Agent
from sapwood.sim import World
from sapwood.trees import (
    Action,
    Condition,
    Executor,
    Priority,
    Reflex,
    Routine,
    Status,
    Steps,
    Wait,
    branch,
    context_of,
    halt,
    phase,
)
from sapwood.trees.routine import FINISHED_SHOWN
from tests.trees.probes import StockProbe, probe, tick


def test_our_nodes_get_the_context_through_stock_parents_and_stock_nodes_can_ask_for_it():
    seen = []
    leaf = StockProbe("stock", [])
    ours = Condition("ours", lambda ctx: seen.append(ctx))
    root = Steps("plan", [Sequence("both", True, [py_trees.decorators.Inverter("not", ours), leaf])])
    assert Executor(root, "the context").tick() is Status.RUNNING
    assert seen == ["the context"]
    assert context_of(leaf) == "the context"


def test_under_a_stock_tree_and_selector_a_reflex_still_goes_second_and_steps_still_resume():
    log, ctx = [], SimpleNamespace(danger=False)
    duck = Reflex("duck", lambda ctx: ctx.danger, probe("crouch", log, 0))
    plan = Steps("plan", [probe("give", log, 0), probe("walk", log)])
    tree = py_trees.trees.BehaviourTree(Selector("body", False, [duck, plan]))
    tree.setup(context=ctx)
    for ctx.danger in (False, True, False):
        tree.tick()
    assert log[2:] == ["start walk", "stop walk", "start crouch", "stop crouch", "start walk"]


@pytest.mark.parametrize("tree_type", [Executor, py_trees.trees.BehaviourTree])
def test_a_stock_visitor_sees_the_ticked_nodes_children_first(tree_type):
    class Names(py_trees.visitors.VisitorBase):
        def initialise(self):
            self.names = []

        def run(self, behaviour):
            self.names.append(behaviour.name)

    stock = Sequence("stock", True, [Steps("inner", [probe("walk", [])])])
    plan = Steps("plan", [probe("give", [], 0), stock, probe("rest", [])])
    tree = tree_type(Priority("body", [Reflex("duck", lambda ctx: False, probe("crouch", [])), plan]))
    tree.add_visitor(visitor := Names())
    tree.tick()
    assert visitor.names == ["duck", "give", "walk", "inner", "stock", "plan", "body"]


def test_stock_displays_show_our_nodes():
    root = Priority("body", [Steps("plan", [Action("walk", lambda ctx: Status.RUNNING)])])
    Executor(root).tick()
    assert isinstance(root, Selector) and isinstance(root["plan"], Sequence)
    assert root.tip().name == "walk"
    assert "walk" in py_trees.display.ascii_tree(root, show_status=True)
    assert "plan -> walk" in py_trees.display.dot_tree(root).to_string()


def test_the_stock_ways_to_edit_a_tree_work():
    log = []
    old = probe("old", log)
    tree = Executor(Priority("body", [old]))
    tree.tick()
    tree.replace_subtree(old.id, probe("new", log))
    tick(tree, 2)
    assert log == ["start old", "stop old", "start new"]


def test_a_stock_branch_that_raises_has_its_running_nodes_stopped():
    log = []
    guard = StockProbe("guard", [], 0)
    tree = Executor(Sequence("root", False, [guard, probe("walk", log)]))
    tree.tick()
    guard.update = lambda: 1 / 0
    assert tree.tick() is Status.FAILURE
    assert log == ["start walk", "stop walk"]


class Device(StockProbe):
    def setup(self, **kwargs):
        self.log.append(f"setup {self.name} {context_of(self)} {kwargs}")

    def shutdown(self):
        self.log.append(f"shutdown {self.name}")


def test_under_an_agent_a_stock_node_is_set_up_before_its_first_tick_and_shut_down_at_the_end():
    log, world = [], World.flat()
    with Agent(world.join("Bot"), tree=Priority("root", [Device("lamp", log)])) as agent:
        world.run(agent, ticks=3)
    assert [line.split()[0] for line in log] == ["setup", "start", "stop", "shutdown"]


@pytest.mark.parametrize(
    "add",
    [
        lambda root, node: root.insert(node),
        lambda root, node: root["stock"].children[0].prepend_child(node),
        lambda root, node: root.insert(Routine("job", lambda ctx: phase("part", branch(node)))),
    ],
)
def test_a_node_that_is_added_later_is_set_up_once_with_the_same_arguments(add):
    log = []
    stock = Sequence("stock", False, [Sequence("inner", False, [Wait("rest", 99)])])
    tree = Executor(Priority("body", [stock]), "ctx", strict=True)
    tree.setup(port=7)
    tree.tick()
    add(tree.root, Device("lamp", log))
    tick(tree, 3)
    tree.shutdown()
    assert log == ["setup lamp ctx {'port': 7}", "start lamp", "stop lamp", "shutdown lamp"]


def test_a_node_is_shut_down_when_it_leaves_the_tree_but_not_when_it_moves():
    log = []
    tree = Executor(Priority("body", [Wait("rest", 99), Device("lamp", log)]))
    tree.setup()
    tree.tick()
    tree.root.move("lamp", after="rest")
    assert log == ["setup lamp None {}"]
    tree.root.remove("lamp")
    tree.shutdown()
    assert log == ["setup lamp None {}", "shutdown lamp"]


def test_a_script_that_runs_for_long_shuts_down_the_subtrees_that_it_has_done_with():
    log = []

    def job(ctx):
        while True:
            yield from branch(Device("lamp", log, 1))

    tick(Executor(Routine("job", job)), 100)
    assert log.count("start lamp") - log.count("shutdown lamp") == FINISHED_SHOWN + 1


@pytest.mark.parametrize(("rate", "ticks"), [(20, 30), (4, 6)])
@pytest.mark.parametrize(
    ("make", "end"),
    [
        (lambda: py_trees.timers.Timer("nap", 1.5), Status.SUCCESS),
        (lambda: py_trees.decorators.Timeout("limit", Wait("rest", 999), 1.5), Status.FAILURE),
    ],
)
def test_stock_timers_follow_game_time(make, end, rate, ticks):
    tree = Executor(Steps("plan", [make()]), ticks_per_second=rate)
    assert [tree.tick() for _ in range(2 * ticks)] == ([Status.RUNNING] * (ticks - 1) + [end]) * 2


def test_each_tree_has_a_blackboard_of_its_own():
    log = []
    trees = [
        Executor(py_trees.idioms.oneshot(probe("hop", log, 0), variable_name="hopped")) for _ in range(3)
    ]
    for tree in trees * 3:
        tree.tick()
    assert log.count("start hop") == 3
    assert trees[0].blackboard["/hopped"] is Status.SUCCESS
    assert not Blackboard.exists("hopped")


class Tally(StockProbe):
    def __init__(self, start):
        super().__init__("tally", [])
        self.board = self.attach_blackboard_client()
        self.board.register_key("tally", Access.EXCLUSIVE_WRITE)
        self.board.tally = start

    def terminate(self, new_status):
        self.board.tally += 1


def test_what_a_node_writes_as_it_is_built_or_halted_stays_with_its_tree():
    trees = [Executor(Steps("plan", [Tally(start)]), strict=True) for start in (10, 20)]
    for tree in trees:
        tree.tick()
        halt(tree.root)
    assert [tree.blackboard["/tally"] for tree in trees] == [11, 21]


def test_an_action_shares_the_blackboard_with_the_stock_nodes_of_its_tree():
    opener = Action("open", lambda ctx: Blackboard.set("door", "open") or Status.SUCCESS)
    check = py_trees.behaviours.CheckBlackboardVariableExists("seen", "door")
    assert Executor(Steps("plan", [opener, check])).tick() is Status.SUCCESS
    assert not Blackboard.exists("door")


class Sightings(py_trees.visitors.VisitorBase):
    def __init__(self, full):
        super().__init__(full)
        self.seen = []

    def run(self, behaviour):
        self.seen.append((behaviour.name, behaviour.status))


RESULTS = st.lists(st.sampled_from([Status.SUCCESS, Status.FAILURE, Status.RUNNING]), min_size=1, max_size=4)
SHAPES = st.recursive(
    st.tuples(st.sampled_from(["condition", "action"]), RESULTS),
    lambda inner: st.tuples(
        st.sampled_from(["selector", "sequence", "impatient"]), st.lists(inner, min_size=1, max_size=3)
    ),
    max_leaves=10,
)


def build(shape, ours, name="root"):
    kind, parts = shape
    if kind == "condition":
        parts = [Status.FAILURE if result is Status.RUNNING else result for result in parts]
    if kind in ("condition", "action"):
        results = cycle(parts)
        if ours and kind == "condition":
            return Condition(name, lambda ctx: next(results) is Status.SUCCESS)
        if ours:
            return Action(name, lambda ctx: next(results))
        leaf = StockProbe(name, [])
        leaf.update = lambda: next(results)
        return leaf
    children = [build(part, ours, f"{name}.{index}") for index, part in enumerate(parts)]
    if kind == "impatient":
        return py_trees.decorators.RunningIsFailure(name, children[0])
    if kind == "selector":
        return Priority(name, children) if ours else Selector(name, False, children)
    return Steps(name, children, resume=False) if ours else Sequence(name, True, children)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(SHAPES)
def test_a_visitor_sees_the_nodes_and_statuses_that_stock_parents_would_show_it(shape):
    def watch(tree):
        tree.add_visitor(visitor := Sightings(full=False))
        for _ in range(12):
            tree.tick()
        return visitor.seen

    expected = watch(BehaviourTree(build(shape, ours=False)))
    assert watch(Executor(build(shape, ours=True), strict=True)) == expected
    assert watch(BehaviourTree(build(shape, ours=True))) == expected


def test_handlers_and_a_full_visitor_are_called_as_by_a_stock_tree():
    def watch(tree):
        tree.add_visitor(visitor := Sightings(full=True))
        tree.add_pre_tick_handler(lambda tree: visitor.seen.append(("pre", tree.count)))
        tree.add_post_tick_handler(lambda tree: visitor.seen.append(("post", tree.count)))
        for _ in range(5):
            tree.tick(lambda tree: visitor.seen.append("first"), lambda tree: visitor.seen.append("last"))
        return visitor.seen

    shape = "sequence", [("action", [Status.RUNNING, Status.SUCCESS])] * 2
    assert watch(Executor(build(shape, ours=True))) == watch(BehaviourTree(build(shape, ours=False)))


def test_a_visitor_sees_the_running_phases_on_every_tick():
    tree = Executor(Routine("job", lambda ctx: phase("fell", phase("chop", branch(Wait("swing", 9))))))
    tree.add_visitor(visitor := Sightings(full=False))
    tick(tree, 3)
    assert [name for name, _ in visitor.seen] == ["swing", "chop", "fell", "job"] * 3
