"""Generic names of building materials, such as "planks" or "door", made definite by the wood at hand."""

from sapwood.game.blocks import BLOCKS
from sapwood.game.names import read_blocks


def read_material(text: str, wood: str = "oak") -> str:
    """The block that a typed name means: birch_door for "door" among birches, white_bed for "bed"."""
    choices = read_blocks(text)
    return next((block for block in choices if block.startswith(f"{wood}_")), choices[0])


def stairs_of(material: str) -> str | None:
    """The stairs that are made of a block, if there are any."""
    stem = material.removesuffix("_planks").removesuffix("_log").removesuffix("_block").removesuffix("s")
    return next((name for name in (f"{material}_stairs", f"{stem}_stairs") if name in BLOCKS), None)
