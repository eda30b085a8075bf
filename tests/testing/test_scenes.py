import pytest

from sapwood import SapwoodError


def test_a_map_from_above_becomes_walls_a_door_and_a_mob(world, scene):
    hut = scene(
        """
        #####
        #@.C#   T
        ##D##
          z
        """,
        height=2,
    )
    assert [world.block((0, y, 0)) for y in (64, 65, 66)] == ["stone", "stone", "air"]
    assert [world.properties((2, y, 2))["half"] for y in (64, 65)] == ["lower", "upper"]
    assert (world.block((3, 64, 1)), world.block((3, 65, 1))) == ("chest", "air")
    assert world.block(hut["T"]) == "oak_log"
    assert hut["@"] == (1, 64, 1)
    assert [(mob.name, mob.position) for mob in hut.mobs] == [("zombie", (2.5, 64, 3.5))]


def test_layers_stack_upward_and_a_space_leaves_the_world_alone(world, scene):
    scene("~ ~", "===", at=(5, 63, 5))
    assert [world.block((x, 63, 5)) for x in (5, 6, 7)] == ["water", "grass_block", "water"]
    assert world.block((6, 64, 5)) == "oak_planks"


def test_a_map_from_the_side_stands_on_its_bottom_row(world, scene):
    cliff = scene("1..\n#H.\n#H@", side=True)
    assert (cliff["1"], cliff["@"]) == ((0, 66, 0), (2, 64, 0))
    assert world.block((1, 65, 0)) == "ladder"


def test_a_legend_adds_blocks_with_properties_trees_and_items(world, scene):
    scene(">  b  B", legend={">": "oak_stairs[facing=east, half=top]", "b": "3 bread", "B": "dark oak tree"})
    assert world.properties((0, 64, 0))["facing"] == "east"
    assert [(drop.stack.item, drop.stack.count) for drop in world.drops] == [("bread", 3)]
    assert world.block((6, 64, 0)) == "dark_oak_log"


def test_windows_line_endings_and_trailing_spaces_change_nothing(scene):
    assert scene("\r\n  #.  \r\n  .@\r\n\r\n").cells == scene("#.\n.@").cells


@pytest.mark.parametrize(
    ("legend", "complaint"),
    [
        ({}, "'q' means nothing"),
        ({"q": "zombei"}, "zombie"),
        ({"q": "2 bred"}, "bread"),
        ({"q": "brich tree"}, "birch"),
    ],
)
def test_a_wrong_symbol_or_name_is_refused_before_anything_is_built(world, scene, legend, complaint):
    with pytest.raises(SapwoodError, match=complaint):
        scene("#q", legend=legend)
    assert world.block((0, 64, 0)) == "air"
