import shutil
import uuid

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood import SapwoodError
from sapwood.sim import World
from sapwood.sim.saves import read_start
from tests.sim.saves.writing import LZ4, UNCOMPRESSED, ZLIB, Save, write_dat, write_regions

SEA = {2: "stone", 3: "water"}


def refusal(folder, **options):
    with pytest.raises(SapwoodError) as refused:
        World.load(folder, **options)
    assert "\n" not in str(refused.value)
    return str(refused.value)


@pytest.mark.parametrize(
    ("version", "given"),
    [
        ("1.21.4", "."),
        ("1.21.4", "Zoë's [1]/region"),
        ("1.21.4", "Zoë's [1]/level.dat"),
        ("26.1", "."),
        ("26.1", "Zoë's [1]/dimensions/minecraft/overworld"),
        ("26.1", "Zoë's [1]/dimensions/minecraft/overworld/region"),
    ],
)
def test_a_server_or_any_folder_on_the_way_to_the_regions_will_do(tmp_path, version, given):
    Save(version, spawn=(3, 64, 4), time=500).summon("pig", (1.5, 64, 1.5)).write(tmp_path / "Zoë's [1]")
    (tmp_path / "server.properties").write_bytes(b"#level-name=old\r\nlevel-name=Zo\\u00EB's [1]\r\n")
    world = World.load(str(tmp_path / given))
    world.join("Bot")
    assert (world.spawn, world.time, len(world.mobs)) == ((3, 64, 4), 500, 1)


def test_paper_keeps_the_clock_with_the_dimension(tmp_path):
    Save("26.1", time=500).write(tmp_path)
    shutil.move(tmp_path / "data", tmp_path / "dimensions/minecraft/overworld")
    assert World.load(tmp_path).time == 500


def test_the_older_level_file_serves_while_the_game_swaps_them(tmp_path):
    (Save(time=500).write(tmp_path) / "level.dat").rename(tmp_path / "level.dat_old")
    assert World.load(tmp_path).time == 500


def test_bare_regions_start_at_dawn_on_the_land_nearest_the_origin(tmp_path):
    save = Save()
    write_regions(tmp_path, {key: save.chunk(key) for key in [(-70, 0), (40, 3), (41, 3)]})
    (tmp_path / "r.0.0.mca").touch()
    world = World.load(tmp_path)
    assert (world.spawn, world.time) == ((648, 64, 56), 0)


@pytest.mark.parametrize("spawn", [(8, 63, 8), (-5000, 64, 8)])
def test_a_spawn_in_the_sea_or_off_the_save_moves_to_dry_ground(tmp_path, spawn):
    save = Save(keys=[(0, 0), (1, 0), (2, 0)], spawn=spawn, layers=SEA)
    save.set((20, 63, 3), "magma_block").set((21, 63, 3), "oak_leaves").set((40, 63, 3), "sand")
    assert World.load(save.set((40, 67, 3), "oak_leaves").write(tmp_path)).spawn == (40, 64, 3)


def test_with_no_land_at_all_it_starts_on_the_water(tmp_path):
    assert World.load(Save(layers=SEA).write(tmp_path)).spawn == (8, 64, 8)


def test_it_can_start_where_the_player_left_off(tmp_path):
    player = {"Pos": [2.7, 64.0, 11.2], "Dimension": "minecraft:overworld"}
    before, after = Save(), Save("26.1")
    before.level, after.level = {"Player": player}, {"singleplayer_uuid": (-1, 2, 3, 4)}
    name = uuid.UUID("ffffffff-0000-0002-0000-000300000004")
    write_dat(tmp_path / f"new/players/data/{name}.dat", player)
    for folder in before.write(tmp_path / "old"), after.write(tmp_path / "new"):
        assert World.load(folder, start="player").spawn == (2, 64, 11)


@pytest.mark.parametrize("text", ["3, 20, 4.5", "3 900 4"])
def test_a_start_in_the_ground_or_in_the_air_moves_to_the_ground(tmp_path, text):
    assert World.load(Save().write(tmp_path), start=read_start(text)).spawn == (3, 64, 4)


@pytest.mark.parametrize(
    ("start", "complaint"),
    [("player", "no single player"), ((99, 64, 0), "no saved land"), ("bed", "no start")],
)
def test_a_start_that_is_not_there_is_refused(tmp_path, start, complaint):
    assert complaint in refusal(Save().write(tmp_path), start=start)


def test_a_scene_cannot_be_set_in_the_wall(tmp_path):
    world = World.load(Save().write(tmp_path))
    for attempt in lambda: world.join("Bot", at=(40, 64, 0)), lambda: world.set_block((40, 64, 0), "stone"):
        with pytest.raises(SapwoodError, match="no land at x 40"):
            attempt()


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ([], "holds no saved land"),
        (["level.dat", "db/CURRENT"], "Bedrock"),
        (["level.dat", "region/r.0.0.mcr"], "before Minecraft 1.18"),
        (["level.dat", "region/r.0.0.linear"], "Linear"),
        (["level.dat", "DIM-1/region/r.0.0.mca"], "only the Nether"),
        (["Home/level.dat", "Away/level.dat"], "folder of worlds"),
        (["region/r.0.0.mca"], "no finished land"),
    ],
)
def test_a_folder_that_cannot_be_played_is_named_for_what_it_is(tmp_path, files, complaint):
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert complaint in refusal(tmp_path)


@pytest.mark.parametrize(("name", "complaint"), [("home.zip", "unpacked"), ("home.mcworld", "Bedrock")])
def test_an_archive_is_refused(tmp_path, name, complaint):
    (tmp_path / name).touch()
    assert complaint in refusal(tmp_path / name)


def test_an_older_save_is_refused_with_or_without_its_level_file(tmp_path):
    assert "before Minecraft 1.18" in refusal(Save("1.17").write(tmp_path))
    (tmp_path / "level.dat").unlink()
    assert "before Minecraft 1.18" in refusal(tmp_path)


@pytest.mark.parametrize("name", ["level.dat", "region/r.3.0.mca", "entities/r.0.0.mca"])
@pytest.mark.parametrize("kept", [0.01, 0.7, 0.99])
def test_a_cut_off_file_is_named_however_far_it_is_from_the_spawn(tmp_path, name, kept):
    path = Save(keys=[(0, 0), (99, 0), (100, 0)]).summon("pig", (1, 64, 1)).write(tmp_path) / name
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    assert f"{path} is cut off" in refusal(tmp_path)


def test_an_old_or_damaged_chunk_further_out_is_a_wall_with_a_warning(tmp_path, caplog):
    save = Save(keys=[(0, 0), (1, 0), (2, 0)])
    save.extra[1, 0], save.extra[2, 0] = {"DataVersion": 2730}, {"xPos": 9}
    world = World.load(save.write(tmp_path))
    assert world.block((20, 63, 0)) == world.block((40, 63, 0)) == "barrier"
    old, damaged = caplog.messages
    assert "x 16, z 0" in old and "before Minecraft 1.18" in old
    assert "x 32, z 0" in damaged and "damaged" in damaged


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.randoms(use_true_random=False), st.sampled_from([ZLIB, UNCOMPRESSED, UNCOMPRESSED, LZ4]))
def test_whatever_bytes_are_damaged_it_plays_or_is_refused_in_one_line(tmp_path_factory, rng, compression):
    item = {"id": "minecraft:bow", "count": 1, "Slot": 0, "components": {"minecraft:custom_name": '"Twang"'}}
    save = Save().set((1, 64, 1), "chest", [item], facing="west").summon("sheep", (3, 64, 3), Color=3, Age=0)
    folder = save.write(tmp_path_factory.mktemp("save"), compression=compression)
    path = folder / rng.choice(["region", "entities"]) / "r.0.0.mca"
    data = bytearray(path.read_bytes())
    places = [*range(4), *(place for place in range(8192, len(data)) if any(data[place : place + 4]))]
    data[rng.choice(places)] = rng.randrange(256)
    path.write_bytes(data)
    try:
        world = World.load(folder)
    except SapwoodError as error:
        assert "\n" not in str(error)
    else:
        world.join("Bot")
        world.step(3)
