"""Recording, replay, the dashboard and evaluation on games that are not Minecraft."""

import enum
import json
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from py_trees.composites import Selector
from pydantic import BaseModel
from typer.testing import CliRunner

from sapwood import Core, SapwoodError
from sapwood.behaviours.conscious import Choose, Do
from sapwood.cli import app
from sapwood.debug import Dashboard, Game, Recorder, Recording, RecordingError, replay
from sapwood.debug.plain import freeze, plain, thaw
from sapwood.testing import ScriptedModel, compare, evaluate
from sapwood.trees import (
    Action,
    Cooldown,
    Parallel,
    RandomChoice,
    Repeat,
    Status,
    Steps,
    Wait,
    While,
    to_dot,
    to_text,
)
from tests.behaviours.conscious.workshop import Bench, Botch, Make, interrupt, run, workshop
from tests.debug.test_dashboard import Visitor


class Tally(While):
    """A node that waits, and shows a count while it does."""

    def advance(self, run):
        self.set_progress(1, 3)
        return super().advance(run)


def smith(bench, nails=3, **options):
    options.pop("owners", None)
    pastimes = {"rest": Wait("rest", 2), "nails": Do(Make(thing="nail", count=nails))}
    shift = [
        Choose("next", "What now?", pastimes, default="rest"),
        RandomChoice("whim", [Do("make hook"), Do("make 2 chain")]),
        Parallel("both", [Wait("cool", 3), Repeat("hammer", Do("make dent"), times=2)]),
    ]
    never = Selector("never", False, [Tally("dark", lambda ctx: False, Wait("doze", 1))])
    botch = Cooldown("now and then", Do(Botch()), 30)
    return workshop(never, botch, Steps("shift", shift), bench=bench, **options)


WORKSHOP = Game(smith, senses=Bench)


@pytest.fixture(scope="module")
def shift(tmp_path_factory):
    """The file of a shift with a model, an order and an alarm, and the tree's pictures on each tick."""
    path, pictures = tmp_path_factory.mktemp("shift") / "run.rec", {}
    with smith(Bench(), model=ScriptedModel(ask=[{"choice": "nails"}]), ticks_per_second=4) as agent:
        Recorder(agent, path)
        agent.after_tick.append(lambda: pictures.update({agent.context.tick: drawings(agent.root)}))
        run(agent, 50)
        agent.order("make 4 horseshoe")
        run(agent, 3)
        interrupt(agent, 5)
        run(agent, 32)
    return path, pictures


def drawings(root):
    return to_text(root), to_dot(root), to_dot(root, fold=True)


def test_a_run_replays_with_no_game_and_no_model(shift):
    made = {decision.command for decision in Recording(shift[0]).decisions}
    assert {"nail", "horseshoe", "dent"} <= made
    assert replay(shift[0], game=WORKSHOP) is None
    assert replay(Recording(shift[0]), game=WORKSHOP) is None


def test_a_changed_tree_is_caught(shift):
    difference = replay(shift[0], game=WORKSHOP, nails=1)
    assert difference.recorded.command == "nail"
    assert "'nail'" in str(difference)


def test_every_tick_is_drawn_as_the_live_tree_was(shift):
    recording, pictures = Recording(shift[0]), shift[1]
    assert (recording.first, recording.last) == (1, 90)
    assert {tick: drawings(recording.at(tick).tree) for tick in pictures} == pictures
    everything = "".join(text for text, *_ in pictures.values())
    assert all(part in everything for part in ("◌ alarm", "◌ never", "◌ dark (Tally): 1/3", "✗ botch"))


def test_the_senses_are_those_from_before_the_tree_acted_and_open_without_the_game(shift):
    recording = Recording(shift[0])
    first = recording.decisions[0]
    assert recording.at(first.tick).senses == {"made": [], "alarm": False}
    assert recording.at(first.tick + 1).senses["made"] == [first.command]
    assert sum(senses.alarm for senses in Recording(shift[0], WORKSHOP).senses()) == 5


@pytest.mark.parametrize(
    ("game", "complaint"),
    [
        (None, "give its Game"),
        (Game(smith), "senses=Bench"),
        (Game(smith, senses=list[int]), "cannot be read"),
    ],
)
def test_a_replay_that_lacks_something_says_what(shift, game, complaint):
    with pytest.raises(RecordingError, match=complaint):
        replay(shift[0], game=game)


def test_the_dashboard_shows_a_live_agent_and_takes_its_orders():
    with smith(Bench()) as agent:
        visitor = Visitor(Dashboard(agent))
        agent.body.alarm = True
        assert visitor.ask("/api/control", json.dumps({"do": "order", "text": "make bell"}))[0] == 204
        run(agent, 1)
        frame = json.loads(visitor.ask("/api/frame")[1])
    assert (frame["portrait"]["reflex"], frame["portrait"]["tasks"][0]["text"]) == ("alarm", "make bell")
    assert ["alarm", "True"] in frame["senses"]
    assert {row[3]: row[4] for row in frame["tree"]}["think"] == "WAITING"


def test_the_dashboard_shows_a_recording_and_why_each_action_was_taken(shift):
    with Dashboard(Recording(shift[0])) as dashboard:
        visitor = Visitor(dashboard)
        frame = json.loads(visitor.ask("/api/frame", token=f"{visitor.address.query}&tick=70")[1])
        action = next(entry for entry in frame["entries"] if entry["text"] == "horseshoe")
        chain = json.loads(visitor.ask(f"/api/why/{action['id']}")[1])
    assert (frame["tick"], frame["rate"]) == (70, 4)
    assert chain[0]["text"] == "Alex: make 4 horseshoe"


class Fixed:
    name, world_id, simulated = "Player", "board", True

    def __init__(self, senses):
        self.sense = lambda: senses

    def start(self, command):
        pass


def doing(command):
    return partial(Action, "act", lambda ctx: ctx.start(command(ctx.senses)) and Status.RUNNING)


def record(path, senses, tree):
    with Core(Fixed(senses), tree=tree) as agent:
        recorder = Recorder(agent, path)
        run(agent, 3)
    return recorder


class Colour(enum.Enum):
    RED = "red"


class Piece(BaseModel):
    at: tuple[int, int]


class Hand(NamedTuple):
    cards: frozenset[str]
    colour: Colour


@dataclass
class Board:
    pixels: np.ndarray
    pieces: dict[tuple[int, int], Piece]
    hand: Hand


@dataclass
class Left:
    pass


@dataclass
class Right:
    pass


def test_senses_come_back_as_the_classes_that_they_were():
    hand = Hand(frozenset("ab"), Colour.RED)
    board = Board(np.arange(6, dtype=np.uint8).reshape(2, 3), {(0, 1): Piece(at=(0, 1))}, hand)
    back = thaw(freeze(board), Board)
    assert (back.pixels.tolist(), back.pixels.dtype) == (board.pixels.tolist(), np.uint8)
    assert (back.pieces, back.hand, thaw(freeze(hand), Hand)) == (board.pieces, hand, hand)


_ATOMS = st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats(allow_nan=False) | st.text()
_KEYS = st.text(max_size=3) | st.integers(0, 9) | st.tuples(st.integers(0, 9), st.integers(0, 9))


@given(
    st.recursive(
        _ATOMS | st.binary(),
        lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(_KEYS, inner),
        max_leaves=8,
    )
)
def test_plain_senses_come_back_exactly_with_no_type_given(senses):
    assert repr(thaw(freeze(senses))) == repr(senses)


def test_plain_senses_need_only_the_tree_and_the_action_zero_is_a_decision(tmp_path):
    tree = doing(lambda senses: senses["grid"][senses["at"]])
    record(tmp_path / "run.rec", {"grid": np.eye(2, dtype=int), "at": (0, 1)}, tree)
    assert replay(tmp_path / "run.rec", tree=tree) is None
    assert "recorded: 0" in str(replay(tmp_path / "run.rec", tree=doing(lambda senses: 1)))


def test_commands_that_differ_only_in_their_class_are_told_apart(tmp_path):
    record(tmp_path / "run.rec", {}, doing(lambda _: Left()))
    assert replay(tmp_path / "run.rec", tree=doing(lambda _: Left())) is None
    assert replay(tmp_path / "run.rec", tree=doing(lambda _: Right())).replayed.command == {"Right": {}}
    assert plain(np.array([0.5, 1.0])) == {"ndarray": [0.5, 1.0]}


@pytest.mark.parametrize(("senses", "command"), [({"feed": iter([])}, "go"), ({}, iter([]))])
def test_what_cannot_be_stored_ends_the_recording_and_not_the_play(tmp_path, senses, command):
    recorder = record(tmp_path / "run.rec", senses, doing(lambda _: command))
    assert "not plain data (a list_iterator cannot be stored)" in recorder.trouble


def nails(trial):
    """A smith has ten seconds to make as many nails as the seed says."""
    bench = Bench()
    agent = trial.agent(bench, ticks_per_second=4)
    run(agent, 40)
    trial.measures["nails"] = bench.made.count("nail")
    return trial.measures["nails"] >= trial.seed


def test_an_evaluation_times_another_game_counts_its_calls_and_records_its_failures(tmp_path):
    model = partial(ScriptedModel, ask=[{"choice": "nails"}])
    report = evaluate(nails, [3, 99], game=WORKSHOP, model=model, workers=1, failures=tmp_path)
    assert [(each.success, each.seconds) for each in report.outcomes] == [(True, 10), (False, 10)]
    assert report.scenario == "nails" and report.model_calls >= 2
    assert replay(report.failures[0].recording, game=WORKSHOP) is None
    assert evaluate(nails, [3], game=WORKSHOP, workers=1).means == {"nails": 0}


def test_a_plain_core_needs_only_trees_to_be_compared():
    comparison = compare(nails, lambda: Do(Make(thing="nail")), partial(Wait, "idle", 99), [1], workers=1)
    assert comparison.wins == ([1], [])
    assert "game= or a tree=" in evaluate(nails, 1, workers=1).outcomes[0].reason


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"scenario": "survive"}, "played in Minecraft"),
        ({"difficulty": "peaceful"}, "leave them out"),
        ({"game": smith}, "sapwood.debug.Game"),
    ],
)
def test_an_evaluation_that_mixes_games_is_refused(arguments, complaint):
    with pytest.raises(SapwoodError, match=complaint):
        evaluate(**{"scenario": nails, "game": WORKSHOP} | arguments)


def test_the_commands_evaluate_another_game_and_check_its_recording(tmp_path):
    game = "--game", f"{__name__}:WORKSHOP"
    options = "--seeds", "5-5", "--workers", "1", "--failures", str(tmp_path)
    assert "0/1" in CliRunner().invoke(app, ["eval", f"{__name__}:nails", *game, *options]).stdout
    [kept] = tmp_path.iterdir()
    assert "are as they were" in CliRunner().invoke(app, ["replay", str(kept), *game]).stdout
    assert "1 idle reflex" in CliRunner().invoke(app, ["replay", str(kept), "--fold"]).stdout
