"""Pieces of the endgame, for flat worlds."""

from sapwood.game.end import bowl, disc, frame_ring

KIT = {
    **dict.fromkeys(
        ("iron_helmet", "iron_chestplate", "iron_leggings", "iron_boots", "iron_sword", "bow", "stone_axe"), 1
    ),
    "iron_pickaxe": 2,
    "water_bucket": 1,
    "arrow": 32,
    "cooked_beef": 32,
    "cobblestone": 64,
}


def portal(world, middle, eyes=0):
    for index, (at, facing) in enumerate(frame_ring(middle)):
        world.set_block(at, "end_portal_frame", facing=facing, eye=index < eyes)


def lit_fountain(end):
    for at in disc((0, 63, 0), 3.5):
        end.set_block(at, "end_portal" if at in bowl((0, 63, 0)) else "bedrock")
