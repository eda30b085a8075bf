import typer
from typer.testing import CliRunner

from sapwood.cli.plan import plan


def run(*arguments):
    app = typer.Typer()
    app.command()(plan)
    return CliRunner().invoke(app, arguments, catch_exceptions=False).output


def test_the_steps_are_numbered_and_start_from_what_is_held():
    printed = run("Torches", "8", "--have", "2 coal, oak_planks=2")
    assert printed == " 1. craft 4 stick from 2 oak_planks\n 2. craft 8 torch from 2 stick, 2 coal\n"


def test_the_bill_lists_what_is_taken_from_the_world():
    assert run("a", "chest", "--format", "materials").split() == ["3", "oak_log"]


def test_the_tree_is_dot_with_an_edge_for_each_need():
    dot = run("chest", "--format", "dot")
    assert dot.startswith("digraph")
    assert "step1 -> step3 [label=8]" in dot
    assert "step2 -> step3 [style=dashed]" in dot


def test_goals_and_what_is_held_may_be_lists_with_or_without_spaces():
    printed = run("4 torches,", "1,002 dirt", "--have", "coal=1,2 sticks,1,000 dirt", "--format", "materials")
    assert printed.split() == ["2", "dirt"]
