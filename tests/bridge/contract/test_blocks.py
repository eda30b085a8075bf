from sapwood.bridge.commands import Close, Dig, Equip, Failure, Move, Place, Use
from sapwood.bridge.events import BlockChanged, Collected
from sapwood.bridge.senses import Stack
from sapwood.game import blocks
from sapwood.game.geometry import feet_cell


def test_a_dig_breaks_the_block_wears_the_tool_and_leaves_a_drop_to_pick_up(stage, bot):
    stage.put((1, 64, 0), "iron_ore")
    stage.give(stone_pickaxe=1)
    bot.do(Equip("stone_pickaxe"))

    bot.do(Dig((1, 64, 0)))

    assert stage.world.block((1, 64, 0)) == bot.body.terrain.name((1, 64, 0)) == "air"
    bot.notices(BlockChanged, at=(1, 64, 0), before=blocks.state("iron_ore"), after=blocks.AIR)
    bot.do(Move(((1, 64, 0),)))
    bot.notices(Collected, entity=bot.me.id, item="raw_iron", count=1)
    stage.until(lambda: bot.inventory["raw_iron"])
    assert bot.inventory.equipment.hand == Stack("stone_pickaxe", wear=1)


def test_a_dig_needs_a_breakable_block_in_reach_and_in_sight(stage, bot):
    stage.put((7, 64, 0), "dirt")
    stage.put((1, 64, 0), "bedrock")

    assert bot.attempt(Dig((0, 64, 2))) is Failure.NO_TARGET
    assert bot.attempt(Dig((7, 64, 0))) is Failure.OUT_OF_REACH
    assert bot.attempt(Dig((0, 61, 0))) is Failure.OUT_OF_REACH
    assert bot.attempt(Dig((1, 64, 0))) is Failure.REFUSED


def test_a_cancelled_dig_leaves_the_block(stage, bot):
    stage.put((1, 64, 0), "clay")  # 18 ticks by hand.
    handle = bot.body.start(Dig((1, 64, 0)))
    stage.wait(1)

    bot.body.cancel(handle)

    assert bot.finish(handle) is Failure.CANCELLED
    stage.wait(20)
    assert stage.world.block((1, 64, 0)) == "clay"


def test_a_placed_block_leaves_the_hand_and_takes_its_axis_from_its_support(stage, bot):
    stage.give(oak_log=3)

    bot.do(Equip("oak_log"), Place((2, 64, 0)), Place((2, 64, 1), against="north"))

    assert stage.world.properties((2, 64, 0)) == {"axis": "y"}
    assert stage.world.properties((2, 64, 1)) == {"axis": "z"}
    assert bot.body.terrain.name((2, 64, 1)) == "oak_log"
    assert bot.inventory["oak_log"] == stage.carried()["oak_log"] == 1


def test_stairs_take_their_facing_and_half_and_a_torch_hangs_on_a_wall(stage, bot):
    stage.fill((3, 64, -1), (3, 65, 1), "stone")
    stage.give(oak_stairs=1, torch=1)

    bot.do(Equip("oak_stairs"), Place((2, 64, 1), against="east", looking="south", top=True))
    bot.do(Equip("torch"), Place((2, 65, -1), against="east"))

    assert stage.world.properties((2, 64, 1)).items() >= {("facing", "south"), ("half", "top")}
    assert stage.world.block((2, 65, -1)) == "wall_torch"
    assert stage.world.properties((2, 65, -1)) == {"facing": "west"}


def test_a_second_slab_doubles_the_first(stage, bot):
    stage.give(oak_slab=2)

    bot.do(Equip("oak_slab"), Place((2, 64, 0)), Place((2, 64, 0)))

    assert stage.world.properties((2, 64, 0))["type"] == "double"


def test_placing_needs_an_item_a_free_cell_a_support_and_reach(stage, bot):
    assert bot.attempt(Place((1, 64, 0))) is Failure.MISSING_ITEM
    stage.give(dirt=1, stick=1)
    bot.do(Equip("dirt"))

    assert bot.attempt(Place((1, 63, 0))) is Failure.BLOCKED
    assert bot.attempt(Place((2, 66, 0))) is Failure.NO_TARGET
    assert bot.attempt(Place((7, 64, 0))) is Failure.OUT_OF_REACH
    stage.teleport(stage.alex, (2, 64, 0))
    stage.until(lambda: bot.senses.player("Alex").position[0] == 2.5)
    assert bot.attempt(Place((2, 64, 0))) is Failure.BLOCKED
    bot.do(Equip("stick"))
    assert bot.attempt(Place((0, 64, 2))) is Failure.REFUSED
    assert stage.carried() == {"dirt": 1, "stick": 1}


def test_placing_against_a_chest_does_not_open_it(stage, bot):
    stage.put((2, 64, 0), "chest")
    stage.give(dirt=1)

    bot.do(Equip("dirt"), Place((2, 65, 0), against="down"))

    assert stage.world.block((2, 65, 0)) == "dirt"
    assert bot.senses.window is None
    assert not bot.me.sneaking


def test_placing_where_the_feet_are_pillars_up(stage, bot):
    stage.give(dirt=2)

    bot.do(Equip("dirt"), Place((0, 64, 0)))
    stage.until(lambda: bot.me.on_ground)
    bot.do(Place((0, 65, 0)))

    stage.until(lambda: bot.me.on_ground)
    assert bot.me.position[1] == 66
    assert stage.world.block((0, 65, 0)) == "dirt"


def test_a_door_is_placed_opened_and_walked_through(stage, bot):
    stage.fill((2, 64, -1), (2, 65, -1), "stone")
    stage.fill((2, 64, 1), (2, 65, 1), "stone")
    stage.give(oak_door=1)
    bot.do(Equip("oak_door"), Place((2, 64, 0), looking="east"))

    bot.do(Use((2, 64, 0)))
    assert stage.world.properties((2, 65, 0)).items() >= {("open", "true"), ("facing", "east")}
    bot.do(Move(((1, 64, 0), (2, 64, 0), (3, 64, 0))))

    assert feet_cell(bot.me.position) == (3, 64, 0)


def test_a_bucket_empties_into_a_cell_and_fills_from_it(stage, bot):
    stage.put((1, 63, 0), "air")
    stage.give(water_bucket=1)

    bot.do(Equip("water_bucket"), Use((1, 63, 0)))
    assert (stage.world.block((1, 63, 0)), bot.inventory["bucket"]) == ("water", 1)
    bot.do(Use((1, 63, 0)))
    assert (stage.world.block((1, 63, 0)), bot.inventory["water_bucket"]) == ("air", 1)


def test_a_hoe_tills_and_a_bare_hand_does_nothing(stage, bot):
    assert bot.attempt(Use((1, 63, 0))) is Failure.REFUSED
    assert bot.attempt(Use((8, 63, 0))) is Failure.OUT_OF_REACH
    stage.give(wooden_hoe=1)

    bot.do(Equip("wooden_hoe"), Use((1, 63, 0)))

    assert stage.world.block((1, 63, 0)) == "farmland"


def test_a_bed_is_slept_in_only_at_night_and_left_to_do_anything_else(stage, bot):
    stage.give(red_bed=1)
    bot.do(Equip("red_bed"), Place((1, 64, 0), looking="east"))
    assert bot.attempt(Use((1, 64, 0))) is Failure.REFUSED

    stage.world.time = "midnight"
    stage.until(lambda: bot.senses.night)
    bot.do(Use((1, 64, 0)))
    assert bot.me.sleeping

    bot.do(Close())
    stage.until(lambda: not bot.me.sleeping)
