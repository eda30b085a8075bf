"""Breakpoints, forcing, the profile and the timeline's source, without a page."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood import Agent
from sapwood.debug import Recorder, Recording, forcing, replay
from sapwood.debug.blackboard import LONGEST_VALUE, brief
from sapwood.debug.breakpoints import Breakpoint, caught, standing, status_changes
from sapwood.debug.dashboard.history import History, Selection
from sapwood.debug.dashboard.recorded import Recorded
from sapwood.debug.dashboard.sources import causes
from sapwood.debug.outline import outline
from sapwood.debug.profile import Profiler
from sapwood.game.geometry import feet_cell
from sapwood.llm import Model
from sapwood.mind.journal import Entry
from sapwood.trees import Executor, Routine, Steps, Wait, phase

EAST, SOUTH = (5, 64, 0), (0, 64, 5)
ERRAND = "goto 5 64 0 then goto 0 64 5"


def pause(ticks):
    for _ in range(ticks):
        yield


def hits(root, breakpoint, ticks):
    executor, standings = Executor(root, strict=True), [standing(outline(root))]
    for _ in range(ticks):
        executor.tick()
        standings.append(standing(outline(root)))
    return [at for at, pair in enumerate(pairwise(standings)) if caught([breakpoint], status_changes(*pair))]


@pytest.mark.parametrize(("on", "ticks"), [("start", range(0, 60, 5)), ("success", range(2, 60, 5))])
def test_a_breakpoint_catches_every_round_of_a_phase(on, ticks):
    def work(ctx):
        while True:
            yield from phase("walk", pause(2))
            yield from phase("dig", pause(3))

    assert hits(Routine("work", work), Breakpoint("walk", on), 60) == list(ticks)


def test_a_path_tells_a_node_from_its_namesake():
    def tree():
        return Steps("day", [Wait("rest", 2), Wait("rest", 3), Wait("night", 99)])

    assert hits(tree(), Breakpoint("/day/rest #2", "start"), 9) == [2]
    assert hits(tree(), Breakpoint("rest", "success"), 9) == [2, 5]


@pytest.mark.parametrize(
    ("path", "result", "state", "reached"),
    [
        (f"/{ERRAND}/goto 5 64 0", "SUCCESS", "done", [SOUTH]),
        (f"/{ERRAND}/goto 0 64 5", "SUCCESS", "done", [EAST]),
        (f"/{ERRAND}", "SUCCESS", "done", []),
        (f"/{ERRAND}/goto 5 64 0", "FAILURE", "blocked", []),
        ("", "RUNNING", "working", []),
        ("/no such node", "FAILURE", "done", [EAST, SOUTH]),
    ],
)
def test_a_task_goes_on_from_a_forced_result_and_replays(world, tmp_path, path, result, state, reached):
    bot, trodden = world.join("Bot", at=(0, 64, 0)), set()
    with Agent(bot, owners=["Alex"]) as agent:
        Recorder(agent, tmp_path / "run.rec")
        forcing.allow_forcing(agent)
        agent.after_tick.append(lambda: trodden.add(feet_cell(bot.position)))
        task = agent.submit(ERRAND)
        world.run(agent, ticks=2)
        agent.mind.inbox.post(forcing.TOPIC, forcing.Forcing(f"/root/body/conscious{path}", result))
        world.run(agent, seconds=4)
        assert task.state == state
    assert [spot for spot in (EAST, SOUTH) if spot in trodden] == reached
    assert replay(tmp_path / "run.rec") is None


def test_a_scripts_own_work_is_not_put_down_to_the_phase_that_follows(monkeypatch):
    spent = [0]
    monkeypatch.setattr("time.thread_time_ns", lambda: spent[0])

    def walk():
        spent[0] += 10
        yield

    def work(ctx):
        spent[0] += 90
        yield from phase("walk", walk())

    executor = Executor(Steps("day", [Routine("work", work), Wait("rest", 9)]), strict=True)
    profiler = Profiler(executor)
    profiler.switch(on=True)
    for _ in range(4):
        executor.tick()
    profile = profiler.so_far()
    assert (profile.ticks, profile.cpu) == (4, 100)
    shares = {each.name: (each.ticks, each.own, each.total) for each in profile.shares.values()}
    assert shares == {"day": (4, 0, 100), "work": (1, 90, 100), "walk": (1, 10, 10), "rest": (3, 0, 0)}


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(["action", "chat", "task"]), st.integers(1, 150)), max_size=8))
def test_the_pages_and_their_runs_hold_every_entry_once(stretches):
    kinds = [kind for kind, length in stretches for _ in range(length)]
    history = History(Entry(number, number, kind, "dig") for number, kind in enumerate(kinds, 1))
    found, selection = [], Selection()
    while lines := history.page(selection)["entries"]:
        for line in lines:
            run = Selection(after=line["first"] - 1, before=line["id"] + 1, fold=False)
            found += [each["id"] for each in history.page(run)["entries"]]
        selection = Selection(before=lines[-1]["first"])
    assert found == list(range(len(kinds), 0, -1))


def test_no_flood_of_one_percept_pushes_out_another():
    death = Entry(1, 0, "percept", "died", None, {"percept": "death"})
    history = History(
        [death, *(Entry(n, 0, "percept", "a log", None, {"percept": "pickup"}) for n in range(2, 12_000))]
    )
    assert death in list(history)
    assert len(list(history)) < 10_000


def test_any_value_on_the_blackboard_is_shown_briefly():
    class Broken:
        def __repr__(self):
            raise ValueError

    loop = []
    loop.append(loop)
    assert (
        brief({"ore": [1, 2], "map": np.zeros(3)}) == "{'ore': [1, 2], 'map': <array of float64, shape (3,)>}"
    )
    assert "100000 in all" in brief(Selection(search=list(range(100_000))))
    assert "sk-secret" not in brief(Model("mock", "http://127.0.0.1:1/v1", "sk-secret", ledger=None))
    assert all(len(brief(each)) <= LONGEST_VALUE + 1 for each in (loop, "x" * 9999, Broken(), object()))


def test_half_a_surrogate_pair_anywhere_leaves_a_recording_whole(world, tmp_path):
    with Agent(world.join("Bot"), owners=["Alex"]) as agent:
        recorder = Recorder(agent, tmp_path / "run.rec")
        world.join("Alex").say("remember as \ud800")
        agent.order("say \udfff")
        agent.context.blackboard["\ud800"] = 1
        agent.journal.note("mind", "half \ud83d")
        world.run(agent, ticks=50)
    recording = Recording(tmp_path / "run.rec")
    assert (recorder.trouble, recording.last) == (None, 49)
    assert {"half ?", "Alex: remember as ?"} <= {entry.text for entry in recording.entries}
    assert replay(recording) is None


def test_what_a_skill_has_finished_stays_finished_while_a_reflex_holds_it_up(world):
    bot = world.join("Bot", at=(0, 64, 0), inventory={"oak_log": 3, "bread": 1})
    with Agent(bot, owners=["Alex"]) as agent:
        agent.order("get 1 wooden pickaxe")

        def finished():
            return [row[3] for row in outline(agent.reflexes["conscious"]) if row[4] == "SUCCESS"]

        assert world.run(agent, seconds=9, until=finished)
        before, bot.food = finished(), 9
        assert world.run(agent, seconds=1, until=lambda: agent.reflex == "eat")
        assert finished() == before


def test_the_cause_that_an_older_recording_guessed_for_a_reflex_is_not_shown():
    recording = Recording(Path(__file__).with_name("rover-v3.rec"))
    recording.entries[:] = [
        Entry(1, 0, "percept", "Alex joined the game"),
        Entry(2, 0, "reflex", "stare took the body", 1, {"state": "started"}),
    ]
    assert [entry.id for entry in causes(Recorded(recording).history, 2)] == [2]


def test_the_plan_of_a_task_that_was_ended_from_outside_leaves_the_tree(world):
    with Agent(world.join("Bot"), owners=["Alex"]) as agent:
        task = agent.submit(ERRAND)
        world.run(agent, ticks=3)
        assert agent.reflexes["conscious"].children
        agent.cancel(task)
        world.run(agent, ticks=3)
        assert not agent.reflexes["conscious"].children
