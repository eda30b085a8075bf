"""Builds that a model draws as shapes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapwood import Agent
from sapwood.behaviours.conscious import Repertoire, Unclear
from sapwood.behaviours.skills import Sketch
from sapwood.game.blueprints.blueprint import BadBlueprint
from sapwood.game.blueprints.shapes import MOST_BLOCKS, SIDE, read_shapes
from sapwood.game.gradual import at_once
from sapwood.sim import World
from sapwood.testing import ScriptedModel


def build(shapes, inventory, at="6 64 6"):
    world = World.flat()
    model = ScriptedModel({"steps": [{"do": "design", "name": "a fountain", "at": at, "shapes": shapes}]})
    agent = Agent(world.join("Bot", inventory=inventory), owners=["Alex"], model=model)
    world.join("Alex", at=(-3, 64, 0), creative=True).say("build a fountain")
    assert world.run(agent, seconds=120, until=lambda: agent.tasks and not agent.mind.tasks.open)
    assert agent.tasks[0].state == "done", agent.tasks[0].reason
    return world, agent


def test_a_design_is_laid_block_for_block_with_later_shapes_winning():
    shapes = ["walls cobblestone 0 0 0 2 1 2", "box air 1 0 0 1 1 0", "box door 1 0 0", "box torch 0 2 0"]
    world, agent = build(shapes, {"cobblestone": 14, "oak_door": 1, "torch": 1})
    assert [world.block((x, 65, 6)) for x in (6, 7, 8)] == ["cobblestone", "oak_door", "cobblestone"]
    assert (world.block((7, 64, 7)), world.block((6, 66, 6))) == ("air", "torch")
    assert agent.mind.places.find("fountain")


def test_a_basin_is_filled():
    world, _ = build(["walls stone 0 0 0 2 0 2", "box water 1 0 1"], {"stone": 8, "water_bucket": 1})
    assert world.block((7, 64, 7)) == "water"


@pytest.mark.parametrize(
    ("shapes", "why"),
    [
        ([], "1 to 24 shapes"),
        (["box stone 0 0 0"] * 25, "1 to 24 shapes"),
        (["box stone 0 0 0 16 0 0"], "from 0 to 15"),
        (["box stone 0 0 0 15 15 15"], "4096 blocks"),
        (["box air 0 0 0"], "0 blocks"),
        (["box stone 0 0 0", "box stone 1 1 0"], "1 1 0 floats"),
        (["box water 1 0 1"], "would run out"),
        (["box tnt 0 0 0"], "not build with tnt"),
        (["box lava 0 -1 0"], "not build with lava"),
        (["box command_block 0 0 0"], "not build with command_block"),
        (["box moon_cheese 0 0 0"], "moon"),
        (["print(1)"], "SHAPE BLOCK"),
    ],
)
def test_a_design_that_passes_a_limit_is_refused_with_the_cause(shapes, why):
    with pytest.raises(Unclear, match=why):
        Repertoire([Sketch]).load({"do": "design", "name": "folly", "shapes": shapes})


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["box", "walls", "cylinder", "ring", "sphere", "pyramid"]),
            st.sampled_from(["stone", "air", "water", "torch", "door", "bed", "oak_stairs[facing=up]"]),
            *[st.integers(-1, 6)] * 6,
        ),
        max_size=3,
    )
)
def test_any_shapes_make_a_blueprint_within_the_limits_or_are_refused(shapes):
    try:
        blueprint = at_once(read_shapes("folly", [" ".join(map(str, shape)) for shape in shapes], "oak"))
    except BadBlueprint:
        return
    assert max(blueprint.size) <= SIDE + 1
    assert 0 < len(blueprint.cells()) <= MOST_BLOCKS
