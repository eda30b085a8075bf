"""What a type checker makes of a user's tree."""

import pytest
from mypy import api

PROGRAM = """
from py_trees.timers import Timer
from sapwood.trees import Condition, Executor, Node, Priority, Reflex, Steps, Wait, While

class Guard:
    armed: bool

def is_armed(guard: Guard) -> bool:
    return guard.armed

untyped = While("day", lambda ctx: ctx.anything, Steps("shift", [Wait("rest", 1), Timer()]))
sound = Priority[Guard]("body", [Reflex("duck", lambda ctx: ctx.armed, Timer()), untyped])
Executor(sound, Guard())
deep: Node[Guard] = Priority("body", [Steps("patrol", [Condition("a", lambda ctx: ctx.armd)])])  # wrong
inferred = While("armed", lambda ctx: ctx.armd, Steps("patrol", [Condition("a", is_armed)]))  # wrong
Executor(sound, "not a guard")  # wrong
"""


@pytest.mark.slow
def test_mypy_finds_a_typo_wherever_the_context_is_known_and_nothing_else(tmp_path):
    report, _, _ = api.run(
        ["--config-file=", "--strict", "--follow-imports=silent", f"--cache-dir={tmp_path}", "-c", PROGRAM]
    )
    found = {int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line}
    assert found == {number for number, line in enumerate(PROGRAM.split("\n"), 1) if "# wrong" in line}, (
        report
    )
