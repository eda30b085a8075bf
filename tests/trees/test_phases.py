"""Phases, progress, and the error for a forgotten `yield from`."""

import pytest

from sapwood.trees import (
    Executor,
    Failed,
    Routine,
    Status,
    branch,
    halt,
    phase,
    progress,
    script,
    to_dot,
    to_text,
    until,
)
from sapwood.trees.routine import FINISHED_SHOWN
from tests.trees.probes import probe, tick


def pause(ticks, value=None):
    for _ in range(ticks):
        yield
    return value


def start(body):
    return Executor(Routine("job", body), strict=True)


def test_phases_nest_show_as_live_nodes_and_return_their_results():
    found = []

    def fell():
        found.append((yield from phase("find", pause(1, "oak"))))
        yield from phase("chop", pause(5))

    tree = start(lambda ctx: phase("fell", fell()))
    tick(tree, 3)
    assert found == ["oak"]
    assert to_text(tree.root).splitlines() == [
        "● job (Routine)",
        "└─ ● fell (Phase)",
        "   ├─ ✓ find",
        "   └─ ● chop",
    ]
    assert tree.tip().name == "chop"
    assert [tree.tick() for _ in range(4)] == [Status.RUNNING] * 3 + [Status.SUCCESS]


@pytest.mark.parametrize("error", [type("Impossible", (Failed,), {})("no axe"), KeyError("axe")])
def test_the_very_exception_passes_through_phases(error):
    caught = []

    def chop():
        yield
        raise error

    def job(ctx):
        try:
            yield from phase("fell", phase("chop", chop()))
        except Exception as passed:
            caught.append(passed)

    assert tick(start(job), 2) is Status.SUCCESS
    assert caught[0] is error


def test_an_interruption_closes_phases_from_the_inside_out():
    log = []

    def level(depth):
        try:
            yield from phase("deeper", level(depth + 1)) if depth < 2 else branch(probe("walk", log))
        finally:
            log.append(depth)

    tree = start(lambda ctx: level(0))
    tick(tree, 3)
    halt(tree.root)
    assert log == ["start walk", "stop walk", 2, 1, 0]


def test_until_is_asked_every_tick_around_a_phase():
    log = []
    tree = start(lambda ctx: until(phase("go", branch(probe("walk", log))), lambda: len(log) > 1))
    tick(tree, 3)
    log.append("enough")
    assert tree.tick() is Status.SUCCESS
    assert log == ["start walk", "enough", "stop walk"]


def test_a_phase_that_is_stopped_from_outside_fails_its_script():
    tree = start(lambda ctx: phase("chop", pause(9)))
    tick(tree, 2)
    halt(tree.tip())
    assert tree.tick() is Status.FAILURE
    assert tree.root.feedback_message == "chop was stopped"


def test_only_the_last_few_finished_phases_stay_on_show():
    def job(ctx):
        for number in range(100):
            yield from phase(str(number), pause(1))

    tree = start(job)
    tick(tree, 50)
    assert [int(child.name) for child in tree.root.children] == list(range(49 - FINISHED_SHOWN, 50))


def test_progress_takes_no_time_and_only_moves_forward():
    def build():
        for done, total in (2, 10), (1, 10), (3, 30), (12, 10):
            yield from progress(done, total)
            yield

    tree, shown = start(lambda ctx: phase("walls", build())), []
    for _ in range(4):
        tree.tick()
        shown.append(to_text(tree.tip()))
    assert shown == ["● walls: 2/10"] * 3 + ["● walls: 10/10"]
    assert "10/10" in to_dot(tree.root)


class Legs:
    @script
    def jump(self, height=1):
        yield
        return True

    def crouch(self):
        yield


def dropped(ctx):
    ctx.jump()
    yield


def dropped_over_lines(ctx):
    ctx.jump(
        height=2 if ctx else 3,
    )
    yield


def only_tested(ctx):
    if not ctx.jump():
        yield


def kept_and_tested(ctx):
    jumped = ctx.jump()
    if jumped:
        yield


def plain_helper(ctx):
    pause(3)
    yield


def plain_method(ctx):
    ctx.crouch()
    yield


def bare_branch(ctx):
    branch(probe("walk", []))
    yield


@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize(
    ("body", "call"),
    [
        *((body, "ctx.jump") for body in (dropped, dropped_over_lines, only_tested, kept_and_tested)),
        (plain_helper, "pause"),
        (plain_method, "ctx.crouch"),
        (bare_branch, "branch"),
    ],
)
def test_a_forgotten_yield_from_is_an_error_that_names_the_call_and_its_line(body, call, nested):
    root = Routine("job", (lambda ctx: phase("part", body(ctx))) if nested else body)
    line = body.__code__.co_firstlineno + 1
    with pytest.raises(TypeError, match=rf"{call}\(...\) at .*test_phases.py:{line} .*`yield from`"):
        Executor(root, Legs(), strict=True).tick()


def test_a_plain_helper_is_checked_through_the_helpers_that_lead_to_it():
    def job(ctx):
        yield from plain_helper(ctx)

    with pytest.raises(TypeError, match="pause"):
        start(job).tick()


def test_a_script_may_be_kept_for_later_handed_on_or_never_needed():
    def job(ctx):
        later, spare = ctx.jump(), pause(1)
        unneeded = ctx.jump()
        yield
        yield from later or spare
        yield from until(ctx.jump(), bool)
        unneeded.close()
        ctx.crouch().close()

    assert tick(Executor(Routine("job", job), Legs(), strict=True), 4) is Status.SUCCESS


def test_a_script_that_is_handed_to_another_is_checked_too():
    with pytest.raises(TypeError, match="pause"):
        start(lambda ctx: until(plain_helper(ctx), bool)).tick()


def test_a_script_that_is_yielded_or_returned_in_place_of_being_run_is_an_error():
    def yields(ctx):
        yield pause(1)

    def returns(ctx):
        yield from ()
        return pause(1)

    line = yields.__code__.co_firstlineno + 1
    with pytest.raises(TypeError, match=rf"yielded pause\(...\) at .*test_phases.py:{line};"):
        start(yields).tick()
    with pytest.raises(TypeError, match=r"returned pause\(...\); put `yield from`"):
        start(returns).tick()
