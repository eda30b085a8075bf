import json
import os
import subprocess

from sapwood.bridge.mineflayer.installation import ADAPTER, node_binary
from sapwood.game.blocks import BLOCKS
from sapwood.game.digging import dig_ticks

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
const registry = require('prismarine-registry')('1.21.4')
require(process.argv[1]).mendDigSpeeds(registry)
const Block = require('prismarine-block')(registry)
const tools = process.argv.slice(2).map((name) => registry.itemsByName[name].id)
const ticks = ({ defaultState }) => tools.map((id) => Block.fromStateId(defaultState, 0).digTime(id) / 50)
const rows = registry.blocksArray.map((block) => [block.name, ticks(block)])
console.log(JSON.stringify(Object.fromEntries(rows)))
"""


def test_the_adapter_digs_every_block_in_the_time_that_the_rules_give(node_modules):
    command = [node_binary(), "-e", DIG_TICKS, ADAPTER / "mends.js", *TOOLS]
    adapter = json.loads(subprocess.check_output(command, env=os.environ | {"NODE_PATH": str(node_modules)}))

    rules = {
        name: [dig_ticks(block, tool) for tool in TOOLS] for name, block in BLOCKS.items() if block.hardness
    }
    assert {name: adapter[name] for name in rules} == rules
