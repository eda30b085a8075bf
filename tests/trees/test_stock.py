"""Our nodes among py_trees' own, in both directions."""

from types import SimpleNamespace

import py_trees
import pytest
from py_trees.composites import Selector, Sequence

from sapwood.trees import Action, Condition, Executor, Priority, Reflex, Status, Steps, context_of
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
