import gzip
import io
import json
from pathlib import Path

import numpy as np
import pynbt
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapwood.game import blocks
from sapwood.game.blocks import BLOCKS, state
from sapwood.game.blueprints import BadBlueprint, find_blueprint, load_blueprint
from sapwood.game.blueprints.blueprint import KEEP
from sapwood.game.blueprints.loading import loading

SAMPLES = Path(__file__).parents[4] / "shared/samples/blueprints"
# More than 127 kinds, so that indices take two bytes in a schematic and straddle longs in a litematic.
SIZE = WIDTH, HEIGHT, LENGTH = 7, 4, 11
PALETTE = [
    state("oak_stairs", facing="east", half="top"),
    *(b.default_state for b in list(BLOCKS.values())[:299]),
]
INDICES = [7 * n % len(PALETTE) for n in range(WIDTH * HEIGHT * LENGTH)]
STATES = np.array(PALETTE)[INDICES].reshape(HEIGHT, LENGTH, WIDTH)


def tag(value):
    match value:
        case dict():
            return pynbt.TAG_Compound({key: tag(each) for key, each in value.items()})
        case list():
            tags = [tag(each) for each in value]
            return pynbt.TAG_List(type(tags[0]), tags)
    kinds = {
        int: pynbt.TAG_Int,
        str: pynbt.TAG_String,
        bytes: pynbt.TAG_Byte_Array,
        tuple: pynbt.TAG_Long_Array,
    }
    return kinds[type(value)](value)


def nbt(root):
    file = io.BytesIO()
    pynbt.NBTFile(value=tag(root)).save(file)
    return gzip.compress(file.getvalue())


def entry(number):
    return {"Name": f"minecraft:{blocks.name_of(number)}", "Properties": blocks.properties(number)}


def sponge(version=2, **changes):
    written = [
        f"{e['Name']}[{','.join(map('='.join, e['Properties'].items()))}]" for e in map(entry, PALETTE)
    ]
    palette = {text: index for index, text in enumerate(written)}
    data = b"".join(bytes([n] if n < 128 else [n & 127 | 128, n >> 7]) for n in INDICES)
    size = {"Width": WIDTH, "Height": HEIGHT, "Length": LENGTH}
    if version == 3:
        return nbt({"Schematic": {**size, "Blocks": {"Palette": palette, "Data": data}}})
    return nbt({**size, "Palette": palette, "BlockData": data, **changes})


def litematic():
    bits = sum(index << 9 * n for n, index in enumerate(INDICES))
    longs = np.frombuffer(bits.to_bytes(8 * (9 * len(INDICES) // 64 + 1), "little"), "<i8")
    region = {
        "Position": {"x": 5, "y": 0, "z": -2},
        "Size": {"x": -WIDTH, "y": HEIGHT, "z": -LENGTH},
        "BlockStatePalette": [entry(number) for number in PALETTE],
        "BlockStates": tuple(longs.tolist()),
    }
    return nbt({"Regions": {"main": region}})


def structure():
    placed = [
        {"pos": [x, y, z], "state": n} for (y, z, x), n in zip(np.ndindex(STATES.shape), INDICES, strict=True)
    ]
    return nbt({"size": list(SIZE), "palette": [entry(number) for number in PALETTE], "blocks": placed})


def mcedit(ids, data, height=1, **more):
    size = {"Width": len(ids) // height, "Height": height, "Length": 1}
    return nbt({**size, "Materials": "Alpha", "Blocks": bytes(ids), "Data": bytes(data), **more})


def loaded(folder, name, content, **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return load_blueprint(folder / name, **options)


FILES = {"a.schem": sponge(), "b.SCHEM": sponge(3), "c.litematic": litematic(), "d.nbt": structure()}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_states(tmp_path, name):
    assert loaded(tmp_path, name, FILES[name]).states.tolist() == STATES.tolist()


@given(name=st.sampled_from(sorted(FILES)), share=st.floats(0, 0.999), packed=st.booleans())
def test_a_file_cut_off_anywhere_is_refused(tmp_path_factory, name, share, packed):
    whole = FILES[name] if packed else gzip.decompress(FILES[name])
    with pytest.raises(BadBlueprint, match="cut off"):
        loaded(tmp_path_factory.getbasetemp(), name, whole[: int(len(whole) * share)])


@pytest.mark.parametrize(
    ("name", "content", "hint"),
    [
        ("a.schem", sponge(Palette={"minecraft:cobblestoen": 0}), "did you mean cobblestone"),
        ("a.schem", sponge(Width=8), "do not match its size"),
        ("a.schem", sponge(Width=30000), "each side from 1 to 128"),
        ("a.schem", gzip.compress(bytes(9_000_000)), "over 8 MB once unpacked"),
        ("a.schematic", mcedit([1], [0], Materials="Pocket"), "Pocket Edition"),
        ("level.nbt", nbt({"Data": {}}), "no schematic"),
        ("a.txt", b"", ".litematic"),
        ("a.json", b'{"blocks": [[["dirt"', "JSON"),
        ("a.json", {"blocks": [[["dirt", "dirt"], ["dirt"]]]}, "layer 1 is not 2 rows of 2"),
        ("a.json", {"blocks": [[["dirt", "glas"]]]}, "layer 1, row 1, name 2: .*glass"),
        ("a.json", {"blocks": [[["dirt"]]] * 129}, "at most 128"),
        ("a.json", {"blocks": [[["air"]]]}, "no blocks"),
        ("a.json", {"version": 2, "blocks": [[["dirt"]]]}, "version"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name_and_cause(tmp_path, name, content, hint):
    with pytest.raises(BadBlueprint, match=f"{name}.*{hint}"):
        loaded(tmp_path, name, content)


def test_blocks_of_older_versions_are_brought_up_to_date(tmp_path):
    old = {"Palette": {"minecraft:grass": 0, "minecraft:cauldron[level=0]": 1}, "BlockData": b"\0\1"}
    blueprint = loaded(tmp_path, "old.schem", sponge(Width=2, Height=1, Length=1, **old))
    assert list(blueprint.cells().values()) == [state("short_grass"), state("cauldron")]


def test_plain_names_in_layers_are_made_definite_and_turned_to_fit(tmp_path):
    layers = [
        [["Planks", "door", "planks", None], ["bed", "bed", "air", "oak_stairs[facing=east]"]],
        [["planks", "door", "planks", ""], ["air", "air", "torch", ""]],
    ]
    blueprint = loaded(tmp_path, "hut.json", {"offset": -1, "blocks": layers}, wood="birch")

    cells = blueprint.cells()
    assert (blueprint.sunk, blueprint.states[0, 0, 3]) == (1, KEEP)
    assert cells[0, 0, 0] == state("birch_planks")
    assert cells[1, 1, 0] == state("birch_door", half="upper", facing="north")
    assert cells[1, 0, 1] == state("white_bed", part="foot", facing="west")
    assert cells[2, 1, 1] == state("wall_torch", facing="south")
    assert cells[3, 0, 1] == state("oak_stairs", facing="east")


def test_a_name_finds_only_files_of_the_folder(tmp_path):
    folder = tmp_path / "blueprints"
    folder.mkdir()
    for path in folder / "Old Mill.schem", folder / "hut.json", folder / "hut.nbt", tmp_path / "secret.json":
        path.touch()

    assert find_blueprint(folder, "old_mill").name == "Old Mill.schem"
    assert find_blueprint(folder, "hut.nbt").name == "hut.nbt"
    for name in "hut", "../secret", str(tmp_path / "secret.json"):
        with pytest.raises(BadBlueprint):
            find_blueprint(folder, name)


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the outside samples are absent")
def test_files_from_worldedit_and_mindcraft_load():
    counts = {path.stem: len(load_blueprint(path).cells()) for path in SAMPLES.iterdir()}
    assert (counts["smallhouse1"], counts["small_wood_house"], counts["viking-house1"]) == (3201, 72, 2492)


def test_a_schematic_from_before_the_flattening_is_read_by_its_numbers(tmp_path):
    ids, data = [64, 175, 26, 44, 53, 50, 64, 175, 0, 0, 0, 0], [1, 4, 8, 8, 6, 0, 8, 10, 0, 0, 0, 0]
    bed = {"id": "minecraft:bed", "x": 2, "y": 0, "z": 0, "color": 11}

    cells = loaded(tmp_path, "old.schematic", mcedit(ids, data, height=2, TileEntities=[bed])).cells()

    assert blocks.properties(cells[0, 1, 0]).items() >= {"half": "upper", "facing": "south"}.items()
    assert cells[1, 1, 0] == state("rose_bush", half="upper")
    assert cells[2, 0, 0] == state("blue_bed", part="head", facing="south")
    assert cells[3, 0, 0] == state("smooth_stone_slab", type="top")
    assert blocks.properties(cells[4, 0, 0]).items() >= {"half": "top", "facing": "south"}.items()
    assert blocks.name_of(cells[5, 0, 0]).endswith("torch")


def test_a_numbered_block_of_a_mod_is_refused(tmp_path):
    with pytest.raises(BadBlueprint, match=r"block number 513 .* mods"):
        loaded(tmp_path, "old.schematic", mcedit([1, 1], [0, 0], AddBlocks=b"\x20"))


STAIRS = {"final_state": "minecraft:oak_stairs[facing=east]"}
JIGSAW = [{"Name": "minecraft:jigsaw"}]
PAIR = {"Width": 2, "Height": 1, "Length": 1}
TWO_JIGSAWS = {
    "a.nbt": {
        "size": [2, 1, 1],
        "palette": JIGSAW,
        "blocks": [{"pos": [0, 0, 0], "state": 0}, {"pos": [1, 0, 0], "state": 0, "nbt": STAIRS}],
    },
    "b.schem": {
        **PAIR,
        "Palette": {"minecraft:jigsaw": 0},
        "BlockData": b"\0\0",
        "BlockEntities": [{"Pos": [1, 0, 0], **STAIRS}],
    },
    "c.schem": {
        "Schematic": {
            **PAIR,
            "Blocks": {
                "Palette": {"minecraft:jigsaw": 0},
                "Data": b"\0\0",
                "BlockEntities": [{"Pos": [1, 0, 0], "Data": STAIRS}],
            },
        }
    },
    "d.litematic": {
        "Regions": {
            "main": {
                "Position": {"x": 7, "y": 0, "z": 0},
                "Size": {"x": -2, "y": 1, "z": 1},
                "BlockStatePalette": JIGSAW,
                "BlockStates": (0,),
                "TileEntities": [{"x": 1, "y": 0, "z": 0, **STAIRS}],
            }
        }
    },
}


@pytest.mark.parametrize("name", TWO_JIGSAWS)
def test_a_jigsaw_becomes_its_final_state_or_air(tmp_path, name):
    states = loaded(tmp_path, name, nbt(TWO_JIGSAWS[name])).states
    assert states.tolist() == [[[blocks.AIR, state("oak_stairs", facing="east")]]]


@given(
    name=st.sampled_from(sorted(FILES)),
    changes=st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 255)), min_size=1, max_size=3),
)
def test_a_file_with_any_bytes_changed_loads_or_is_refused(tmp_path_factory, name, changes):
    data = bytearray(gzip.decompress(FILES[name]))
    for share, byte in changes:
        data[int(len(data) * share**3)] = byte
    try:
        blueprint = loaded(tmp_path_factory.getbasetemp(), name, bytes(data))
    except BadBlueprint as refusal:
        assert name in str(refusal)
    else:
        assert blueprint.states.max() < blocks.STATE_COUNT


@pytest.mark.parametrize(
    "content",
    [
        b"\x0a\0\0\x09\0\1a\x0a" + (700_000).to_bytes(4) + bytes(700_001),
        b"\x0a\0\0" * 600 + bytes(600),
    ],
    ids=["many", "deep"],
)
def test_a_small_file_that_unfolds_into_too_much_is_refused_with_little_work(tmp_path, content):
    (tmp_path / "a.nbt").write_bytes(gzip.compress(content))
    spent = []
    with pytest.raises(BadBlueprint, match="over 250,000 things or nests them over 512 deep"):
        for microseconds in loading(tmp_path / "a.nbt", "oak"):
            spent.append(microseconds)
    assert sum(spent) < 10_000


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_layers_may_be_saved_as_windows_saves_text(tmp_path, encoding):
    assert loaded(tmp_path, "a.json", '{"blocks": [[["dirt"]]]}'.encode(encoding)).size == (1, 1, 1)
