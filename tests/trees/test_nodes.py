from types import SimpleNamespace

import pytest

from sapwood.errors import SapwoodError
from sapwood.trees import (
    Action,
    Condition,
    Executor,
    Failed,
    Priority,
    Reflex,
    Retry,
    Routine,
    Status,
    Steps,
    Timeout,
    Together,
    branch,
)
from tests.trees.probes import StockProbe, probe, scripted_probe, tick

PROBES = pytest.mark.parametrize("make", [probe, StockProbe, scripted_probe])


def in_danger(ctx):
    return ctx.danger


@pytest.fixture
def ctx():
    return SimpleNamespace(danger=False)


@PROBES
def test_the_running_branch_stops_before_a_reflex_starts_and_then_resumes(ctx, make):
    log = []
    plan = Steps("plan", [make("give", log, 0), make("walk", log)])
    root = Priority("body", [Reflex("duck", in_danger, make("crouch", log, 2)), plan])
    tree = Executor(root, ctx)
    tree.tick()
    ctx.danger = True
    tree.tick()
    assert root.reflex.name == "duck"
    ctx.danger = False
    tick(tree, 3)
    assert root.reflex is None
    assert log == [
        *("start give", "stop give", "start walk", "stop walk"),
        *("start crouch", "stop crouch", "start walk"),
    ]


def test_a_reflex_in_a_group_also_stops_the_running_branch_first(ctx):
    log = []
    group = Priority("survival", [Reflex("duck", in_danger, probe("crouch", log))])
    root = Priority("body", [group, probe("walk", log)])
    tree = Executor(root, ctx)
    tree.tick()
    ctx.danger = True
    tree.tick()
    assert log == ["start walk", "stop walk", "start crouch"]
    assert root.reflex.name == "duck"


def test_an_unguarded_winner_stops_the_loser_in_the_same_tick(ctx):
    log = []
    urgent = Steps("urgent", [Condition("danger", in_danger), probe("run", log)])
    tree = Executor(Priority("body", [urgent, probe("walk", log)]), ctx)
    tree.tick()
    ctx.danger = True
    tree.tick()
    assert log == ["start walk", "start run", "stop walk"]


def test_a_failed_reflex_sits_out_its_cooldown_and_listeners_hear_of_it(ctx):
    log, heard = [], []
    reflex = Reflex("eat", lambda ctx: True, probe("bite", log, 0, Status.FAILURE))
    reflex.cooldown = 5
    tree = Executor(Priority("body", [reflex, probe("walk", [])]), ctx)
    tree.on_reflex(lambda reflex, status: heard.append((reflex.name, status)))
    tick(tree, 6)
    assert heard == [("eat", Status.RUNNING), ("eat", Status.FAILURE)]
    tree.tick()
    assert log.count("start bite") == 2


def test_an_outranked_reflex_has_no_cooldown(ctx):
    log = []
    low = Reflex("eat", lambda ctx: True, probe("bite", log))
    tree = Executor(Priority("body", [Reflex("duck", in_danger, probe("crouch", log, 0)), low]), ctx)
    for ctx.danger in (False, True, False):
        tree.tick()
    assert log == ["start bite", "stop bite", "start crouch", "stop crouch", "start bite"]


def test_children_are_found_added_moved_and_removed_by_name():
    log = []
    root = Priority("body", [probe("a", log), probe("b", log)])
    tree = Executor(root)
    tree.tick()
    root.insert(probe("c", log), after="a")
    root.move("a", after="b")
    assert root.names == ["c", "b", "a"]
    root.move("b")
    root.remove("c")
    tree.tick()
    assert root.names == ["b", "a"]
    assert root["b"].status is Status.RUNNING
    assert log == ["start a", "stop a", "start b"]
    with pytest.raises(SapwoodError, match="no child 'c'; it has: b, a"):
        root.move("a", before="c")
    assert "a" in root


@pytest.mark.parametrize("end", [Status.SUCCESS, Status.FAILURE])
def test_steps_start_over_after_their_own_end(end):
    log = []
    tree = Executor(Steps("plan", [probe("a", log, 0), probe("b", log, 0, end)]))
    assert tick(tree, 2) is end
    assert log.count("start a") == 2


def test_reset_clears_the_place_of_nested_steps_too():
    log = []
    plan = Steps("plan", [Timeout("t", Steps("inner", [probe("a", log, 0), probe("b", log)]), 99)])
    tree = Executor(plan)
    tree.tick()
    plan.stop(Status.INVALID)
    plan.reset()
    tree.tick()
    assert log.count("start a") == 2


def test_steps_can_be_edited_while_they_run():
    log = []
    plan = Steps("plan", [probe("a", log, 0), probe("b", log)])
    tree = Executor(plan)
    tree.tick()
    plan.remove_child(plan.children[0])
    plan.insert_child(probe("c", log, 0), 0)
    tree.tick()
    assert log == ["start a", "stop a", "start b", "stop b", "start c", "stop c", "start b"]


def test_finished_and_waiting_steps_are_not_touched_by_a_tick():
    asked = []
    done = [Condition("done", lambda ctx: not asked.append(1)) for _ in range(1000)]
    waiting = [Condition("waiting", lambda ctx: asked.append(1)) for _ in range(1000)]
    tick(Executor(Steps("plan", [*done, probe("now", []), *waiting])), 50)
    assert len(asked) == 1000


def test_retry_waits_between_attempts_and_gives_up_with_the_reason():
    tries = []

    def stumble(ctx):
        tries.append(tree.count)
        raise Failed("the door is locked")
        yield

    retry = Retry("persist", Routine("open", stumble), attempts=3, delay=2)
    tree = Executor(retry)
    assert tick(tree, 7) is Status.FAILURE
    assert tries == [1, 4, 7]
    assert retry.feedback_message == "the door is locked"


def test_timeout_stops_its_child_after_so_many_ticks():
    log = []
    tree = Executor(Timeout("limit", probe("walk", log), ticks=3))
    assert [tree.tick() for _ in range(3)] == [Status.RUNNING, Status.RUNNING, Status.FAILURE]
    assert log == ["start walk", "stop walk"]


def test_together_ticks_every_child_whatever_the_others_return():
    log = []
    tree = Executor(Together("root", [Condition("no", lambda ctx: False), probe("think", log)]))
    assert tick(tree, 3) is Status.RUNNING
    tree.shutdown()
    assert log == ["start think", "stop think"]


def test_a_script_runs_subtrees_as_its_visible_child_with_the_context(ctx):
    reasons = []

    def script(ctx):
        yield from branch(Action("look", lambda seen: Status.SUCCESS if seen is ctx else Status.FAILURE))
        try:
            yield from branch(Steps("check", [Condition("armed", in_danger)]))
        except Failed as failure:
            reasons.append(str(failure))
        yield from branch(probe("walk", []))

    routine = Routine("patrol", script)
    Executor(routine, ctx).tick()
    assert reasons == ["armed failed"]
    assert routine.tip().name == "walk"


def test_a_script_that_goes_on_after_its_subtree_is_itself_the_tip():
    def script(ctx):
        yield from branch(Action("look", lambda ctx: Status.SUCCESS))
        yield

    routine = Routine("patrol", script)
    Executor(routine).tick()
    assert routine.tip() is routine


def test_stopping_a_script_stops_its_subtree_before_its_own_clean_up():
    log = []

    def script(ctx):
        try:
            yield from branch(probe("walk", log))
        finally:
            log.append("clean up")

    routine = Routine("patrol", script)
    tree = Executor(routine)
    tree.tick()
    routine.stop(Status.INVALID)
    tree.tick()
    assert log == ["start walk", "stop walk", "clean up", "start walk"]


def boom(ctx):
    raise KeyError("boom")


def boom_script(ctx):
    yield boom(ctx)


class StockBoom(StockProbe):
    def update(self):
        boom(None)


BROKEN = pytest.mark.parametrize(
    "broken",
    [
        lambda: Action("bad", boom),
        lambda: Action("bad", lambda ctx: True),
        lambda: Action("bad", lambda ctx: Status.FAILURE, on_stop=boom),
        lambda: Condition("bad", boom),
        lambda: Reflex("bad", boom, probe("never", [])),
        lambda: Routine("bad", boom_script),
        lambda: Routine("bad", lambda ctx: None),
        lambda: StockBoom("bad", []),
    ],
)


@BROKEN
def test_a_broken_node_fails_its_branch_and_is_logged_once(broken, caplog):
    log = []
    assert tick(Executor(Priority("body", [broken(), probe("walk", log)])), 5) is Status.RUNNING
    assert log == ["start walk"]
    [record] = caplog.records
    assert "'bad'" in record.getMessage() and record.exc_info


@BROKEN
def test_a_strict_executor_raises(broken):
    with pytest.raises((KeyError, TypeError)):
        Executor(Priority("body", [broken()]), strict=True).tick()


def test_a_script_in_the_wrong_place_is_pointed_to_routine():
    def script(ctx):
        yield

    with pytest.raises(TypeError, match="an Action or a Routine"):
        Reflex("duck", when=bool, do=script)
    with pytest.raises(TypeError, match="make it a Routine"):
        Executor(Action("duck", script), strict=True).tick()
