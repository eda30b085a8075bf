import json
import os
import subprocess

import pytest

from sapwood.bridge.commands import Move
from sapwood.bridge.mineflayer.installation import ADAPTER, node_binary
from sapwood.game.blocks import BLOCKS
from sapwood.game.digging import dig_ticks
from sapwood.game.versions import present_name
from tests.server.world import ServerWorld

TOOLS = [
    "wooden_pickaxe",
    "diamond_pickaxe",
    "stone_axe",
    "iron_shovel",
    "golden_hoe",
    "iron_sword",
    "shears",
]
DIG_TICKS = """
const registry = require('prismarine-registry')(process.argv[2])
require(process.argv[1]).mendDigSpeeds(registry)
const Block = require('prismarine-block')(registry)
const tools = process.argv.slice(3).map((name) => registry.itemsByName[name].id)
const ticks = ({ defaultState }) => tools.map((id) => Block.fromStateId(defaultState, 0).digTime(id) / 50)
const rows = registry.blocksArray.map((block) => [block.name, ticks(block)])
console.log(JSON.stringify(Object.fromEntries(rows)))
"""


@pytest.mark.parametrize("version", ["1.21.4", "26.1"])
def test_the_adapter_digs_every_block_in_the_time_that_the_rules_give(node_modules, version):
    command = [node_binary(), "-e", DIG_TICKS, ADAPTER / "mends.js", version, *TOOLS]
    adapter = json.loads(subprocess.check_output(command, env=os.environ | {"NODE_PATH": str(node_modules)}))

    blocks = {name: BLOCKS[present_name(name)] for name in adapter}
    rules = {name: [dig_ticks(b, tool) for tool in TOOLS] for name, b in blocks.items() if b.hardness}
    assert len(rules) > 900
    assert {name: adapter[name] for name in rules} == rules


@pytest.mark.slow
@pytest.mark.parametrize("version", ["1.21.4", "1.21.11"])
def test_the_body_is_knocked_back_and_the_server_knows_of_its_sprint(version):
    with ServerWorld(version) as server:
        bot = server.join("Bot")
        zombie = server.summon("zombie", at=(-1, 64, 0), still=True)

        server.control("hurt", "Bot", 1, "mob_attack", zombie.id)
        assert server.run(seconds=10, until=lambda: bot.position[0] > 1.3 and bot.position[1] == 64)

        x = int(bot.position[0])
        bot.start(Move(tuple((x, 64, z) for z in range(30)), sprint=True))
        assert server.run(seconds=10, until=lambda: bot.on_server().get("sprinting"))
