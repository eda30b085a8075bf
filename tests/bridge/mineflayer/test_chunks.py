import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sapwood.bridge.events import BlockChanged
from sapwood.bridge.mineflayer.chunks import mirror, translation, unpack
from sapwood.bridge.mineflayer.messages import ForeignBlock, PackedColumn, Section, Update
from sapwood.game import blocks
from sapwood.game.terrain import MIN_Y, UNKNOWN, Terrain
from sapwood.game.versions import has
from sapwood.sim import World
from tests.server.world import ServerWorld

SAME = translation(())
STONE, DIRT = blocks.state("stone"), blocks.state("dirt")


def packed(values, bits):
    each = 64 // bits
    words = (values[start : start + each] for start in range(0, len(values), each))
    return b"".join(sum(v << bits * i for i, v in enumerate(word)).to_bytes(8, "little") for word in words)


@given(bits=st.sampled_from([4, 5, 6, 7, 8, 15]), seed=st.integers(0, 1000))
def test_a_section_unpacks_at_any_width(bits, seed):
    random = np.random.default_rng(seed)
    palette = random.integers(blocks.STATE_COUNT, size=2**bits).tolist() if bits <= 8 else []
    values = random.integers(len(palette) or blocks.STATE_COUNT, size=4096).tolist()

    section = Section(tuple(palette), bits, packed(values, bits))
    states = unpack(PackedColumn((0, 0), 0, (section,)), SAME).states

    assert states[-MIN_Y : 16 - MIN_Y].ravel().tolist() == [palette[v] if palette else v for v in values]


def test_only_a_real_change_to_a_known_block_is_an_event():
    terrain = Terrain()
    list(mirror(terrain, Update(columns=(PackedColumn((0, 0), 0, (Section((STONE,)),)),)), SAME))

    changes = (1, 2, 3, STONE), (1, 2, 3, DIRT), (99, 2, 3, DIRT)
    assert list(mirror(terrain, Update(changes=changes), SAME)) == [BlockChanged((1, 2, 3), STONE, DIRT)]

    list(mirror(terrain, Update(unloaded=((0, 0),)), SAME))
    assert not terrain.knows((1, 2, 3))


def test_another_versions_states_are_matched_by_name_and_properties():
    table = translation(
        [
            ForeignBlock("air", 0, 0, False, {}),
            ForeignBlock("unobtainium", 1, 1, True, {}),
            ForeignBlock("oak_log", 2, 5, True, {"mossy": ("true", "false"), "axis": ("x", "z")}),
            ForeignBlock("firefly_bush", 6, 6, False, {}),
        ]
    )

    assert table[1] == UNKNOWN
    assert table[2:6].tolist() == [blocks.state("oak_log", axis=axis) for axis in "xzxz"]
    assert not blocks.SOLID[table[6]]


def test_generated_terrain_reaches_the_body_block_for_block(server):
    land = World.generate(seed=3)
    server.load(land.terrain, land.spawn, chunks=1)

    bot = server.join("Bot", at=land.spawn)

    x, _, z = land.spawn
    box = (x - 16, -64, z - 16), (x + 16, 319, z + 16)
    newer = blocks.mask(name for name, block in blocks.BLOCKS.items() if not has(bot.version, block.since))
    sent = land.terrain.box(*box)
    assert np.array_equal(bot.terrain.box(*box), np.where(newer[sent], blocks.AIR, sent))


def test_the_terrain_of_another_version_is_in_our_states():
    with ServerWorld("1.21.11") as server:
        server.set_block((2, 64, 0), "deepslate_brick_stairs", facing="east", half="top")
        bot = server.join("Bot")

        assert bot.version == "1.21.11"
        assert bot.terrain.state(2, 64, 0) == blocks.state(
            "deepslate_brick_stairs", facing="east", half="top"
        )
