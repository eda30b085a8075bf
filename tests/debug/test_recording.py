import errno
import threading
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from py_trees.common import Status

from sapwood import Agent, Conduct
from sapwood.bridge.commands import Dig, Jump
from sapwood.bridge.senses import Entity, Me, Senses
from sapwood.debug import Recorder, Recording, RecordingError, format, replay
from sapwood.debug.minecraft import senses
from sapwood.sim import World
from sapwood.testing import Faulty, ScriptedModel
from sapwood.trees import Action, Routine, to_dot, to_text
from tests.debug.rover import pasture, rover


class RealTime(Faulty):
    """Has the agent work as it does on a server, with threads."""

    simulated = False


@pytest.fixture(scope="module")
def roved(tmp_path_factory):
    """Forty seconds of play: the file, and what was true on each tick."""
    path, world, truth = tmp_path_factory.mktemp("roved") / "run.rec", World.flat(), {}
    with Agent(pasture(world), tree=rover) as agent:
        Recorder(agent, path)

        def note():
            ctx = agent.context
            wall = world.terrain.box((4, 64, -12), (4, 64, 12))
            truth[ctx.senses.tick] = ctx.senses, to_dot(agent.root), dict(ctx.motor.running), wall

        agent.after_tick.append(note)
        world.run(agent, ticks=805)
    return path, truth


def test_a_recording_replays_to_the_same_decisions(roved):
    recording = Recording(roved[0])
    assert {Dig, Jump, type(None)} <= {type(decision.command) for decision in recording.decisions}
    assert replay(recording, tree=rover) is None


def test_a_changed_tree_is_caught_at_its_first_different_decision(roved):
    stares = [entry.tick for entry in Recording(roved[0]).entries if entry.text == "stare took the body"]
    timid = partial(rover, nerve=0)

    difference = replay(roved[0], tree=timid)

    assert difference.tick == stares[0]
    assert f"tick {stares[0]}" in str(difference)
    assert "● rove" in str(difference)
    assert replay(roved[0], tree=timid, until=stares[0] - 1) is None


def test_any_tick_can_be_shown_as_it_was(roved):
    path, truth = roved
    recording = Recording(path)
    assert (recording.first, recording.last, recording.cut) == (0, 804, False)
    for tick in [*range(0, 805, 13), 599, 600, 601, 804]:
        moment, (sensed, dot, running, wall) = recording.at(tick), truth[tick]
        assert (moment.senses, to_dot(moment.tree), moment.running) == (sensed, dot, running)
        if tick < 100:
            assert np.array_equal(moment.terrain.box((4, 64, -12), (4, 64, 12)), wall)
    assert "mood" in recording.at(400).views["portrait"]


def test_a_tick_outside_the_recording_is_refused_with_the_range(roved):
    with pytest.raises(RecordingError, match="from 0 to 804"):
        Recording(roved[0]).at(805)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_each_earlier_version_still_opens_and_replays(version):
    recording = Recording(Path(__file__).with_name(f"rover-v{version}.rec"))
    assert (recording.version, recording.cut) == (version, False)
    assert "◌ stare" in to_text(recording.at(1).tree)
    assert (recording.header.name, recording.last) == ("Bot", 199)
    assert "rove" in to_text(recording.at(150).tree)
    assert recording.at(0).terrain.name((4, 64, 0)) == "dirt"
    assert replay(recording, tree=rover) is None


def test_a_file_cut_anywhere_opens_up_to_the_cut(roved, tmp_path):
    whole, path, lasts = roved[0].read_bytes(), tmp_path / "cut.rec", []
    for size in range(len(whole) // 4, len(whole), 397):
        path.write_bytes(whole[:size])
        lasts.append(Recording(path).last)
    assert lasts == sorted(lasts)
    assert lasts[0] < 300 < 750 < lasts[-1]
    assert Recording(path).cut
    assert replay(path, tree=rover) is None


def test_what_was_played_is_on_disk_before_the_agent_closes(world, tmp_path):
    agent = Agent(pasture(world), tree=rover)
    Recorder(agent, tmp_path / "run.rec")
    world.run(agent, ticks=110)
    assert Recording(tmp_path / "run.rec").last >= 90


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"sapwood recording 5\nanything", "version 5 recording"),
        (b"\x89PNG", "not a Sapwood recording"),
        (b"", "not a Sapwood recording"),
        (format.SIGNATURE, "ends before its first second"),
        (format.SIGNATURE + format.encode([1]) * 2, "damaged"),
        (None, "Cannot read"),
    ],
)
def test_a_file_that_cannot_be_replayed_is_refused_with_the_reason(tmp_path, content, complaint):
    if content is not None:
        (tmp_path / "bad.rec").write_bytes(content)
    with pytest.raises(RecordingError, match=complaint):
        Recording(tmp_path / "bad.rec")


@pytest.mark.parametrize("wrap", [lambda body: body, RealTime])
def test_a_full_disk_ends_the_recording_and_not_the_play(world, tmp_path, monkeypatch, wrap):
    bot, real_open, opened = pasture(world), Path.open, []
    agent = Agent(wrap(bot), tree=rover)
    recorder = Recorder(agent, tmp_path / "run.rec")

    def filling(path, *args, **options):
        if len(opened) >= 3:
            raise OSError(errno.ENOSPC, "No space left on device")
        opened.append(path)
        return real_open(path, *args, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", filling)
        world.run(agent, seconds=20)
        agent.close()

    assert "No space left" in recorder.trouble
    assert bot.position[0] > 10
    assert Recording(tmp_path / "run.rec").last == 59
    assert not [thread for thread in threading.enumerate() if "recorder" in thread.name]


def test_the_tick_on_which_a_node_crashed_is_replayed(world, tmp_path):
    def fragile():
        return Action("divide", lambda ctx: (1 / (33 - ctx.senses.tick), Status.RUNNING)[1])

    with Agent(world.join("Bot"), tree=fragile) as agent, pytest.raises(ZeroDivisionError):
        Recorder(agent, tmp_path / "run.rec")
        world.run(agent, seconds=5)
    with pytest.raises(ZeroDivisionError):
        replay(tmp_path / "run.rec", tree=fragile)


def test_chunks_that_leave_and_come_back_changed_are_replayed(world, tmp_path):
    def prospector():
        def look(ctx):
            yield from ctx.do(Dig(next(ctx.terrain.find(["gold_block"], ctx.me.position, 40), (0, 0, 0))))

        return Routine("look", look)

    bot = world.join("Bot", at=(0, 64, 0))
    with Agent(bot, tree=prospector) as agent:
        Recorder(agent, tmp_path / "run.rec")
        for visit in range(3):
            world.fill((30 - visit, 64, 0), (30 - visit, 64 + 100 * visit, 15), "gold_block")
            for place in ((0.5, 64, 0.5), (900.5, 64, 0.5)):
                bot.position = place
                world.run(agent, ticks=10)
    dug = {
        decision.command.at[0] for decision in Recording(tmp_path / "run.rec").decisions if decision.command
    }
    assert dug == {30, 29, 28, 0}
    assert replay(tmp_path / "run.rec", tree=prospector) is None


def test_the_default_agent_replays_with_no_model_and_its_recorded_settings(tmp_path):
    world = World.generate(seed=7)
    bot, alex = world.join("Bot"), world.join("Alex", creative=True)
    model = ScriptedModel("get 3 dirt", latency=30)
    with Agent(
        bot, owners=["Alex"], model=model, conduct=Conduct(exposed_only=True, blueprints=tmp_path)
    ) as agent:
        Recorder(agent, tmp_path / "run.rec")
        alex.say("could you scrape together a little earth?")
        assert world.run(agent, seconds=60, until=lambda: bot.inventory["dirt"] >= 3)
    assert model.asked("plan")
    assert replay(tmp_path / "run.rec") is None


def test_recording_must_begin_with_the_agent_and_somewhere_writable(world, tmp_path):
    agent = Agent(pasture(world), tree=rover)
    with pytest.raises(RecordingError, match="Cannot record"):
        Recorder(agent, tmp_path / "absent" / "run.rec")
    world.run(agent, ticks=1)
    with pytest.raises(RecordingError, match="first tick"):
        Recorder(agent, tmp_path / "run.rec")


_NUMBERS = st.floats(allow_nan=False)
_ENTITIES = st.builds(
    Entity,
    st.integers(1, 4),
    st.sampled_from(["cow", "pig"]),
    st.just("animal"),
    st.tuples(*[_NUMBERS] * 3),
    yaw=_NUMBERS,
)


@given(st.lists(st.lists(_ENTITIES, max_size=4, unique_by=lambda entity: entity.id), min_size=1, max_size=6))
def test_senses_come_back_exactly(crowds):
    still = Senses(5, 23_998, Me(9, (0.1, 64.0, 0.3)))
    run = [
        replace(still, tick=5 + n, time=(23_998 + n) % 24_000, entities=tuple(c))
        for n, c in enumerate(crowds)
    ]
    stored = format.unnest(format.nest(senses.compact(run, None)), senses.SensesRun)
    restored = list(senses.expand(stored, None))
    assert restored == run
    assert all(each.inventory is restored[0].inventory for each in restored)


def test_a_view_of_ones_own_is_recorded_until_it_fails(world, tmp_path):
    with Agent(pasture(world), tree=rover) as agent:
        recorder = Recorder(agent, tmp_path / "run.rec")
        recorder.views["own"] = lambda agent: {"share": 1 / (4 - world.tick // 20)}
        world.run(agent, seconds=7)
    recording = Recording(tmp_path / "run.rec")
    assert [recording.at(tick).views["own"]["share"] for tick in (19, 45, 139)] == [1 / 4, 1 / 3, 1]


def test_what_was_attached_to_the_agent_is_attached_again_for_a_replay(world, tmp_path):
    def springs(agent):
        agent.mind.inbox.on("boo", bool, lambda _: agent.context.start(Jump()))

    with Agent(pasture(world), tree=rover) as agent:
        springs(agent)
        Recorder(agent, tmp_path / "run.rec")
        agent.mind.inbox.post("boo", True)
        world.run(agent, seconds=2)
    assert replay(tmp_path / "run.rec", tree=rover, attach=springs) is None
    assert replay(tmp_path / "run.rec", tree=rover).recorded.command == Jump()


@pytest.mark.timeout(1200)
@pytest.mark.parametrize("seconds", [4, pytest.param(600, marks=pytest.mark.slow)])
def test_work_among_mobs_replays_from_either_body(either_world, tmp_path, seconds):
    world, path = either_world, tmp_path / "run.rec"
    world.grow_tree("birch", at=(4, 64, 0))
    bot = world.join("Bot", at=(0, 64, 0), inventory={"diamond_sword": 1, "bread": 30})
    alex = world.join("Alex", at=(0, 64, 3), creative=True)
    orders = cycle(
        ("get 1 stone pickaxe", "goto 60 64 -40", "get 12 dirt then give me 12 dirt", "goto -50 64 9")
    )

    with Agent(bot, owners=["Alex"], model=ScriptedModel(chat=["Hello."])) as agent:
        Recorder(agent, path)
        for second in range(seconds):
            if not agent.mind.tasks.open:
                alex.say(next(orders))
            if second % 60 == 2:
                world.summon("zombie", at=(bot.position[0] + 6, 64, bot.position[2]))
            world.run(agent, seconds=1)

    recording = Recording(path)
    print(f"{len(recording.decisions)} decisions in {path.stat().st_size} bytes")
    assert len(recording.decisions) > seconds / 2
    assert replay(recording) is None


def test_a_chunk_that_comes_back_as_the_same_object_does_so_in_a_replay(world, tmp_path):
    def homebody():
        def check(ctx):
            if column := ctx.terrain.column((0, 0)):
                ctx.start(Jump() if ctx.blackboard.setdefault("home", column) is column else Dig((0, 0, 0)))
            return Status.RUNNING

        return Action("check", check)

    bot = world.join("Bot")
    with Agent(bot, tree=homebody) as agent:
        Recorder(agent, tmp_path / "run.rec")
        for x in (0.5, 120.5, 0.5):
            bot.position = x, 64, 0.5
            world.run(agent, ticks=5)
    assert {decision.command for decision in Recording(tmp_path / "run.rec").decisions} == {Jump()}
    assert replay(tmp_path / "run.rec", tree=homebody) is None


def test_the_idle_nodes_of_a_first_version_recording_are_shown_waiting_and_not_failed():
    recording = Recording(Path(__file__).with_name("land-v1.rec"))
    text = to_text(recording.at(recording.last).tree)
    assert "◌ think" in text and "◌ conscious" in text
    assert "✗" not in text


def test_a_new_run_keeps_every_earlier_recording_of_its_name(tmp_path):
    for seconds in (1, 2, 3):
        world = World.flat()
        with Agent(pasture(world), tree=rover) as agent:
            recorder = Recorder(agent, tmp_path / "run.rec")
            world.run(agent, seconds=seconds)
    lasts = {path.name: Recording(path).last for path in tmp_path.iterdir()}
    assert lasts == {"run.1.rec": 19, "run.2.rec": 39, "run.rec": 59}
    assert recorder.earlier == tmp_path / "run.2.rec"


def test_a_run_whose_name_is_taken_meanwhile_does_not_spoil_the_new_recording(tmp_path):
    worlds = World.flat(), World.flat()
    with Agent(pasture(worlds[0]), tree=rover) as first, Agent(pasture(worlds[1]), tree=rover) as second:
        ousted = Recorder(first, tmp_path / "run.rec")
        worlds[0].run(first, seconds=2)
        Recorder(second, tmp_path / "run.rec")
        worlds[0].run(first, seconds=2)
        worlds[1].run(second, seconds=1)
    assert "moved or changed" in ousted.trouble
    assert [Recording(tmp_path / name).last for name in ("run.1.rec", "run.rec")] == [39, 19]


def test_a_file_that_is_no_recording_is_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("my notes")
    with Agent(World.flat().join("Bot")) as agent, pytest.raises(RecordingError, match="left alone"):
        Recorder(agent, notes)
    assert list(tmp_path.iterdir()) == [notes]
    assert notes.read_text() == "my notes"
