"""A team of Mineflayer bodies, ticked by one process."""

import re
import time

import pytest

from sapwood import Agent, Team
from sapwood.game import blocks
from sapwood.game.blueprints import Design

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

SHARE = {"birch_log": 26, "dirt": 16, "torch": 2, "iron_shovel": 1}


def test_three_bots_build_one_house(server, record_property):
    server.time = "dawn"
    bodies = [server.join(f"Bot{n}", at=(3 * n, 64, 0), inventory=SHARE) for n in range(3)]
    placed = dict.fromkeys(bodies, 0)
    with Team(Agent(body, owners=["Alex"], strict=True) for body in bodies) as team:
        for member in team:
            member.context.on_command.append(
                lambda _, command, body=member.body: placed.update(
                    {body: placed[body] + (type(command).__name__ == "Place")}
                )
            )
        task, began, first = team.submit("build a birch house"), time.monotonic(), server.tick
        server.run(*team.members, seconds=240, until=lambda: not task.open and not team.busy)
        record_property("ticks a second", (server.tick - first) / (time.monotonic() - began))

    assert task.state == "done", task.reason
    assert min(placed.values()) >= 30
    x, y, z = map(int, re.search(r"built the house at (\S+) (\S+) (-?\d+)", task.reason).groups())
    house = Design(kind="house", windows=False).draw("birch")
    for pos, state in house.cells(corner=(x, y - house.sunk, z)).items():
        assert server.block(pos) == blocks.name_of(state), pos
    assert [text[:5] for sender, text in server.chat if sender.startswith("Bot")] == ["Done:"]
