"""Guards, waits, repeats, chance and parallels; and overruling a node from outside."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest
from py_trees.composites import Selector, Sequence
from py_trees.decorators import PassThrough

from sapwood.errors import SapwoodError
from sapwood.trees import (
    Action,
    Condition,
    Cooldown,
    Executor,
    Failed,
    Node,
    Parallel,
    Priority,
    RandomChoice,
    Reflex,
    Repeat,
    Routine,
    Status,
    Steps,
    Timeout,
    Wait,
    While,
    branch,
    force,
    forced,
    halt,
    reason,
    reset,
    to_text,
)
from tests.trees.probes import StockProbe, probe, scripted_probe, tick

RUNNING, SUCCESS, FAILURE = Status.RUNNING, Status.SUCCESS, Status.FAILURE


def statuses(tree, times):
    return "".join(tree.tick().name[0] for _ in range(times))


def test_a_guard_that_is_disarmed_while_ducking_does_not_patrol_on():
    log, guard = [], SimpleNamespace(armed=True, danger=False)
    duck = Reflex("duck", lambda ctx: ctx.danger, probe("crouch", [], 0))
    tree = Executor(
        Priority("guard", [duck, While("armed", lambda ctx: ctx.armed, probe("walk", log))]), guard
    )
    for guard.armed, guard.danger in (True, False), (False, True), (False, False), (False, False):
        tree.tick()
    assert log == ["start walk", "stop walk"]


def test_while_stops_its_child_at_once_and_the_steps_go_on_later():
    log, ctx = [], SimpleNamespace()
    shift = Steps("shift", [probe("plan", log, 0), probe("chop", log)])
    tree, seen = Executor(While("daylight", lambda ctx: ctx.day, shift), ctx), ""
    for ctx.day in False, True, False, True:
        seen += statuses(tree, 1)
    assert seen == "FRFR"
    assert log == ["start plan", "stop plan", "start chop", "stop chop", "start chop"]
    assert shift.children[0].status is SUCCESS


def test_steps_that_do_not_resume_ask_their_conditions_again():
    log, ctx = [], SimpleNamespace(armed=True)
    tree = Executor(
        Steps("patrol", [Condition("armed", lambda ctx: ctx.armed), probe("walk", log)], resume=False), ctx
    )
    tree.tick()
    halt(tree.root)
    ctx.armed = False
    assert tree.tick() is FAILURE
    assert log == ["start walk", "stop walk"]


def test_a_new_pass_clears_the_results_and_places_of_the_last():
    log, ctx = [], SimpleNamespace(fit=True)
    inner = Steps("inner", [probe("give", log, 0), probe("walk", log)])
    tree = Executor(Steps("plan", [Condition("fit", lambda ctx: ctx.fit), Timeout("limit", inner, 1)]), ctx)
    assert statuses(tree, 2) == "FF"
    assert log.count("start give") == 2
    ctx.fit = False
    tree.tick()
    assert to_text(tree.root).splitlines()[:3] == [
        "✗ plan (Steps): fit failed",
        "├─ ✗ fit",
        "└─ ○ limit (Timeout): inner took more than 1 ticks",
    ]


def test_a_node_of_your_own_is_reset_for_a_new_pass_and_on_request_through_stock_parents():
    class Keeper(Wait):
        def reset(self):
            resets.append(tree.count)

    resets = []
    tree = Executor(Steps("plan", [PassThrough("stock", Timeout("limit", Keeper("keep", 9), 2))]))
    assert statuses(tree, 3) == "RFR"
    assert resets == [3]
    reset(tree.root)
    assert resets == [3, 3]


@pytest.mark.parametrize("ticks", [0, 1, 3])
def test_what_follows_a_wait_starts_that_many_ticks_later(ticks):
    assert statuses(Executor(Wait("rest", ticks)), 2 * ticks + 2) == ("R" * ticks + "S") * 2


def test_a_cooldown_follows_each_run():
    assert statuses(Executor(Cooldown("breathe", Wait("shout", 1), ticks=3)), 7) == "RSFFFRS"


def test_a_cooldown_passes_while_another_branch_has_the_body():
    log, ctx = [], SimpleNamespace(busy=False)
    work = While("busy", lambda ctx: ctx.busy, Wait("work", 99))
    tree = Executor(Priority("body", [work, Cooldown("breathe", probe("shout", log, 0), 5)]), ctx)
    for ctx.busy in False, True, True, True, True, False:
        tree.tick()
    assert log.count("start shout") == 1
    tree.tick()
    assert log.count("start shout") == 2


def test_repeat_keeps_its_count_when_interrupted_and_starts_over_after_its_end():
    log = []
    tree = Executor(Repeat("thrice", probe("knock", log, 0), times=3, delay=1))
    assert statuses(tree, 3) == "RRR"
    halt(tree.root)
    assert "2/3" in to_text(tree.root)
    assert statuses(tree, 2) == "RS"
    assert log.count("start knock") == 3
    assert statuses(tree, 5) == "RRRRS"


def test_repeat_goes_on_for_ever_until_its_child_fails():
    answers = iter([True] * 50 + [False])
    tree = Executor(Repeat("again", Condition("lucky", lambda ctx: next(answers))))
    assert statuses(tree, 51) == "R" * 50 + "F"
    assert reason(tree.root) == "lucky failed"


def draws(seed):
    log = []
    choice = RandomChoice("whim", [probe(name, log, 0) for name in "abc"], weights=[3, 1, 0])
    tick(Executor(choice, SimpleNamespace(random=Random(seed)), strict=True), 2000)
    return log[::2]


def test_a_random_choice_follows_its_weights_and_the_seed():
    counts = Counter(draws(1))
    assert counts["start c"] == 0 and 1400 < counts["start a"] < 1600
    assert draws(1) == draws(1) != draws(2)


def test_a_random_choice_stands_by_its_choice_when_interrupted():
    log = []
    tree = Executor(
        RandomChoice("whim", [probe(name, log) for name in "abcdef"]), SimpleNamespace(random=Random(0))
    )
    for _ in range(9):
        tree.tick()
        halt(tree.root)
    assert len(log) == 18 and len(set(log)) == 2


def test_a_random_choice_says_what_the_context_lacks():
    with pytest.raises(SapwoodError, match=r"ctx\.random"):
        Executor(RandomChoice("whim", [Wait("a", 1)]), strict=True).tick()


@pytest.mark.parametrize(
    ("need", "second", "expected"),
    [
        (None, SUCCESS, "RRRS"),
        (None, FAILURE, "RRF"),
        (1, FAILURE, "RS"),
        (2, SUCCESS, "RRS"),
        (2, FAILURE, "RRRS"),
    ],
)
def test_a_parallel_ends_once_its_outcome_is_sure_and_stops_the_rest(need, second, expected):
    log = []
    tree = Executor(
        Parallel("all", [probe("a", log, 1), probe("b", log, 2, second), probe("c", log, 3)], need)
    )
    assert statuses(tree, len(expected)) == expected
    assert sorted(log) == [f"{event} {name}" for event in ("start", "stop") for name in "abc"]
    assert statuses(tree, len(expected)) == expected


def test_an_interrupted_parallel_does_not_run_a_finished_child_again():
    log = []
    tree = Executor(Parallel("both", [probe("give", log, 0), Wait("walk", 2)]))
    tree.tick()
    halt(tree.root)
    assert statuses(tree, 3) == "RRS"
    assert log.count("start give") == 1


@pytest.mark.parametrize(
    "make",
    [
        lambda leaf: Wait("x", -1),
        lambda leaf: Wait("x", "3"),
        lambda leaf: Cooldown("x", leaf, float("nan")),
        lambda leaf: Repeat("x", leaf, times=0),
        lambda leaf: Parallel("x", [leaf], need=2),
        lambda leaf: RandomChoice("x", []),
        lambda leaf: RandomChoice("x", [leaf], [0]),
        lambda leaf: RandomChoice("x", [leaf], [1, 2]),
        lambda leaf: RandomChoice("x", [leaf, Wait("b", 1)], [2, -1]),
    ],
)
def test_a_bad_number_is_refused_with_the_node_s_name(make):
    with pytest.raises(SapwoodError, match="'x'"):
        make(Wait("leaf", 1))


@pytest.mark.parametrize("parent", [Priority, Steps, lambda name, children: Selector(name, False, children)])
@pytest.mark.parametrize(
    "guarded",
    [
        lambda holds: Condition("armed", holds),
        lambda holds: Reflex("armed", holds, Wait("act", 9)),
        lambda holds: While("armed", holds, Wait("act", 9)),
    ],
)
def test_the_message_of_an_exception_goes_when_the_exception_does(parent, guarded):
    ctx = {}
    tree = Executor(parent("root", [guarded(lambda ctx: ctx["armed"])]), ctx)
    for _ in range(2):
        ctx.clear()
        tree.tick()
        assert reason(tree.root) == "KeyError: 'armed'"
        ctx["armed"] = False
        assert tick(tree, 2) is FAILURE
        assert reason(tree.root) == "armed failed"


def test_a_node_of_your_own_that_raises_fails_only_its_branch():
    class Broken(Node):
        def advance(self, run):
            raise KeyError("boom")

    assert Executor(Priority("body", [Broken("bad"), Wait("rest", 9)])).tick() is RUNNING


def test_a_condition_can_be_given_another_question_or_a_subclass_s_tick():
    class Contrary(Condition):
        def advance(self, run):
            return SUCCESS if super().advance(run) is FAILURE else FAILURE

    plain = Condition("plain", lambda ctx: True)
    tree = Executor(Steps("both", [Contrary("not", lambda ctx: False), plain]))
    assert statuses(tree, 3) == "SSS"
    plain.holds = lambda ctx: False
    assert tree.tick() is FAILURE


@pytest.mark.parametrize("kind", [Priority, Steps, Action])
@pytest.mark.parametrize("end", [SUCCESS, FAILURE])
def test_a_subclass_s_hooks_are_called_once_for_each_run(kind, end):
    class Hooked(kind):
        def initialise(self):
            log.append("start")

        def terminate(self, new_status):
            log.append(new_status)

    log = []
    tick(Executor(Hooked("x", (lambda ctx: end) if kind is Action else [Action("act", lambda ctx: end)])), 3)
    assert log == ["start", end] * 3


def test_branch_raises_the_very_failure_of_a_script_beneath():
    class Impossible(Failed):
        pass

    error = Impossible("no axe")

    def chop(ctx):
        raise error
        yield

    root = Routine("job", lambda ctx: branch(Steps("plan", [Priority("ways", [Routine("chop", chop)])])))
    Executor(root).tick()
    assert root.error is error


@pytest.mark.parametrize("make", [probe, StockProbe, scripted_probe])
@pytest.mark.parametrize(
    "parent",
    [
        lambda node: node,
        lambda node: Priority("root", [node]),
        lambda node: Steps("root", [node]),
        lambda node: Timeout("root", node, 99),
        lambda node: Routine("root", lambda ctx: branch(node)),
        lambda node: Sequence("root", True, [node]),
    ],
)
@pytest.mark.parametrize("status", [FAILURE, SUCCESS, RUNNING])
def test_a_forced_node_is_stopped_and_gives_that_status_until_freed(make, parent, status):
    log = []
    node = make("walk", log)
    tree = Executor(parent(node), strict=True)
    tick(tree, 2)
    force(node, status, "held")
    assert statuses(tree, 3) == status.name[0] * 3
    assert forced(node) and node.feedback_message == "held"
    assert log == ["start walk", "stop walk"]
    force(node, None)
    assert statuses(tree, 3) == "RRR"
    assert log == ["start walk", "stop walk", "start walk"] and not forced(node)


def test_the_question_of_a_forced_condition_or_reflex_is_not_asked():
    asked = []
    tree = Executor(
        Priority("body", [Condition("a", asked.append), Reflex("b", asked.append, Wait("act", 1))])
    )
    tick(tree, 2)
    for node in tree.root.children:
        force(node, FAILURE)
    tick(tree, 2)
    assert len(asked) == 4
