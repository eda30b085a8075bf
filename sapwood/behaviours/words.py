"""Names and positions as they are said in chat."""

from sapwood.game.geometry import Pos


def spoken(name: str) -> str:
    """An item's, block's or mob's name as it is said."""
    return name.replace("_", " ")


def spoken_dimension(name: str) -> str:
    """Such as "the overworld" or "the nether"."""
    return f"the {spoken(name).removeprefix('the ')}"


def written(pos: Pos) -> str:
    return f"{pos[0]} {pos[1]} {pos[2]}"
