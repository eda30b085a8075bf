import re
import shutil
from xml.etree import ElementTree

import pytest

from sapwood.errors import SapwoodError
from sapwood.trees import (
    Action,
    Condition,
    Cooldown,
    Executor,
    Failed,
    Parallel,
    Priority,
    RandomChoice,
    Reflex,
    Repeat,
    Retry,
    Routine,
    Status,
    Steps,
    Timeout,
    Together,
    Wait,
    While,
    render,
    to_dot,
    to_text,
)

AWKWARD = ["minecraft:oak_log", "minecraft:oak_log", 'say "hi"\\', "<b>&amp;</b>", "\\N {a|b}", "木 -> n0;"]
needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")


def plan_of(names):
    return Steps("plan", [Condition(name, bool) for name in names])


def test_text_and_dot_show_status_and_the_active_path():
    walk = Action("walk", lambda ctx: Status.RUNNING)
    root = Steps("plan", [Condition("armed", lambda ctx: True), walk, Condition("home", bool)])
    Executor(root).tick()
    walk.feedback_message = "3 blocks\nto go\x1b"
    assert to_text(root).splitlines() == [
        "● plan (Steps)",
        "├─ ✓ armed",
        "├─ ● walk: 3 blocks to go ",
        "└─ ○ home",
    ]
    bold = [line.split("[")[0].strip() for line in to_dot(root).splitlines() if "->" in line and "[" in line]
    assert bold == ["n0 -> n2"]


@needs_graphviz
def test_graphviz_draws_each_name_as_it_is(tmp_path):
    svg = ElementTree.parse(render(plan_of(AWKWARD), tmp_path / "tree.svg"))
    assert [text.text for text in svg.iterfind(".//{*}text")] == ["plan (Steps)", *AWKWARD]


@needs_graphviz
def test_a_png_is_drawn_even_with_huge_or_unprintable_names(tmp_path):
    path = render(plan_of(["x" * 50_000, "\x00\ud800", ""]), tmp_path / "tree.PNG")
    assert path.read_bytes().startswith(b"\x89PNG")


def test_without_graphviz_dot_is_still_written_and_svg_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert render(plan_of("a"), tmp_path / "tree.dot").read_text().startswith("digraph")
    with pytest.raises(SapwoodError, match="Graphviz is not installed"):
        render(plan_of("a"), tmp_path / "tree.svg")


@pytest.mark.parametrize(("name", "complaint"), [("tree.doc", "format"), ("no/tree.txt", "Cannot write")])
def test_a_bad_path_is_refused(tmp_path, name, complaint):
    with pytest.raises(SapwoodError, match=complaint):
        render(plan_of("a"), tmp_path / name)


def sentry():
    def stumble(ctx):
        raise Failed("no food")
        yield

    def reflex(name, fires=False):
        return Reflex(name, lambda ctx: fires, Routine("act", stumble), cooldown=1)

    group = Priority("manners", [reflex("greet")])
    return Priority("body", [reflex("duck"), reflex("flee"), reflex("eat", True), group, Wait("rest", 9)])


def test_a_waiting_reflex_is_not_painted_as_a_failure_but_one_that_failed_is():
    Executor(root := sentry()).tick()
    assert [line[3] for line in to_text(root).splitlines() if line[0] in "├└"] == list("◌◌✗◌●")
    fills = dict(re.findall(r'label="(\w+).*fillcolor="(.*?)"', to_dot(root)))
    assert fills["duck"] == fills["manners"] != fills["eat"]


def test_idle_reflexes_can_be_folded():
    Executor(root := sentry()).tick()
    assert to_text(root, fold=True).splitlines()[1:4] == [
        "├─ ◌ 2 idle reflexes: duck, flee",
        "├─ ✗ eat (Reflex): no food",
        "│  └─ ✗ act: no food",
    ]
    assert "2 idle reflexes" in to_dot(root, fold=True) and "duck (Reflex)" not in to_dot(root, fold=True)


def test_each_kind_of_parent_is_drawn_in_its_own_way():
    def leaf():
        return Wait("leaf", 1)

    parents = [
        *(kind("x", [leaf()]) for kind in (Priority, Steps, Together, Parallel, RandomChoice)),
        *(kind("x", leaf(), 1) for kind in (Retry, Timeout, Repeat, Cooldown)),
        *(kind("x", bool, leaf()) for kind in (Reflex, While)),
    ]
    looks = {re.search(r"n0 \[(label=.*shape=\w+)", to_dot(parent))[1] for parent in parents}
    assert len(looks) == len(parents)
