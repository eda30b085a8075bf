"""The simulator against the libraries that Mineflayer digs and moves by."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from sapwood.bridge.commands import Dig
from sapwood.bridge.senses import Stack
from sapwood.game.blocks import AIR, BLOCKS, TIERS
from tests.sim.play import east, scene

TESTS = Path(__file__).parents[1]
DISTANCE = 20


def ask(node_modules, script, argument):
    environment = {**os.environ, "NODE_PATH": str(node_modules)}
    return json.loads(
        subprocess.check_output(["node", TESTS / script, json.dumps(argument)], env=environment)
    )


@pytest.fixture(scope="module")
def crossing_ticks(node_modules):
    return ask(node_modules, "sim/crossing_times.js", DISTANCE)


def test_every_block_is_dug_by_hand_and_by_each_tier_of_its_tool_in_the_time_of_prismarine_block(
    node_modules,
):
    tools = [None, *(f"{tier}_{kind}" for tier in TIERS for kind in ("pickaxe", "axe", "shovel", "hoe"))]
    reference = ask(node_modules, "game/dig_times.js", [(tool, False, False) for tool in tools])
    world, bot = scene()
    for name, block in BLOCKS.items():
        for tool, ticks in zip(tools, reference[name], strict=True):
            if ticks and name not in ("water", "lava") and (tool is None or tool.endswith(f"_{block.tool}")):
                bot.pack.set(0, tool and Stack(tool))
                world.terrain.set((3, 64, 0), block.default_state)
                bot.start(Dig((3, 64, 0)))
                world.step(ticks - 1)
                assert world.block((3, 64, 0)) == name, tool
                world.step()
                assert world.block((3, 64, 0)) != name, tool
                world.terrain.set((3, 64, 0), AIR)
                for left in *world.drops, *world.mobs:  # Infested stone leaves a silverfish.
                    left.remove()


@pytest.mark.parametrize("gait", ["walk", "sprint", "sneak", "swim"])
def test_crossing_twenty_blocks_takes_as_long_as_in_prismarine_physics(crossing_ticks, gait):
    y = 63 if gait == "swim" else 64
    world, bot = scene(at=(0, y, 0))
    world.fill((-2, 55, -2), (30, 63, 2), "water" if gait == "swim" else "stone")
    bot.sneak(gait == "sneak")
    bot.start(east(DISTANCE + 3, y, sprint=gait == "sprint"))
    assert world.run(seconds=30, until=lambda: bot.position[0] >= 0.5 + DISTANCE)
    assert world.tick == pytest.approx(crossing_ticks[gait], rel=0.03)
