"""A recording's blocks read back by name and state, however the tables have changed since.

Version 0.2.0 wrote `land-v1.rec`: a bot fells a tree on generated land, under a sky in which every state of
Minecraft 1.21.4 lies in order. `land-v1.json` is what the same version read back from it.
"""

import hashlib
import json
from functools import cache
from pathlib import Path

import pytest

from sapwood import Agent
from sapwood.bridge.events import BlockChanged
from sapwood.debug import Recorder, Recording, RecordingError
from sapwood.debug.format import nest
from sapwood.debug.minecraft import numbering
from sapwood.game import blocks
from sapwood.game.stacks import enchanted
from sapwood.game.terrain import UNKNOWN
from sapwood.sim import World
from tests.debug.rover import pasture, rover

HERE = Path(__file__).parent
TRUTH = json.loads((HERE / "land-v1.json").read_text())
CHANGED_SINCE = ("iron_chain[", "creaking_heart[")


@cache
def written(state):
    listed = ",".join(f"{key}={value}" for key, value in sorted(blocks.properties(state).items()))
    return blocks.name_of(state) + (f"[{listed}]" if listed else "")


@pytest.fixture(scope="module")
def land():
    return Recording(HERE / "land-v1.rec")


def test_every_block_of_the_first_format_has_the_name_and_state_that_it_had(land):
    texts = [
        "" if text.startswith(CHANGED_SINCE) else text for text in map(written, range(blocks.STATE_COUNT))
    ]
    for tick, key, digest in TRUTH["chunks"]:
        cells = land.at(tick).terrain.column(tuple(key)).cells
        assert hashlib.sha256("\n".join([texts[cell] for cell in cells]).encode()).hexdigest()[:16] == digest


def test_blocks_that_the_game_has_since_changed_read_as_they_are_now(land):
    sky = [written(state) for state in land.at(0).terrain.box((0, 200, 0), (15, 319, 15)).flat]
    chains, hearts = ([text for text in sky if text.startswith(name)] for name in CHANGED_SINCE)
    assert (len(set(chains)), len(set(hearts))) == (6, 12)
    assert chains[0] == "iron_chain[axis=x,waterlogged=true]"
    assert hearts[0] == "creaking_heart[axis=x,creaking_heart_state=awake,natural=true]"


def test_the_block_changes_of_the_first_format_are_those_that_happened(land):
    changes = [
        [senses.tick, list(event.at), written(event.before), written(event.after).removeprefix("iron_")]
        for senses in land.senses()
        for event in senses.events
        if isinstance(event, BlockChanged)
    ]
    assert changes == TRUTH["changes"]
    assert land.at(land.last).senses.version == "1.21.4"


def record(path):
    world = World.flat()
    bot = pasture(world)
    bot.give(enchanted("iron_shovel", efficiency=2, name="Spade"))
    with Agent(bot, tree=rover) as agent:
        Recorder(agent, path)
        world.run(agent, ticks=20)
    return Recording(path), agent.context.senses


def test_a_new_recording_keeps_enchantments_and_the_release(tmp_path):
    recording, last = record(tmp_path / "run.rec")
    assert recording.at(recording.last).senses == last


def test_a_new_recording_is_read_by_the_numbering_in_its_header(tmp_path, monkeypatch):
    swapped = {"dirt": "stone", "stone": "dirt", "grass_block": "a_later_block"}
    theirs = {swapped.get(name, name): choices for name, choices in numbering.ours().items()}
    monkeypatch.setattr(numbering, "ours", lambda: theirs)
    terrain = record(tmp_path / "run.rec")[0].at(0).terrain
    assert (terrain.name((4, 64, 5)), terrain.state(0, 63, 0)) == ("stone", UNKNOWN)


def test_a_numbering_of_more_states_than_there_could_be_is_refused():
    with pytest.raises(RecordingError, match="damaged"):
        numbering.translation(nest({"stone": {str(key): ("a", "b") for key in range(60)}}))
