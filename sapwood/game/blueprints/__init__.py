"""What to build: blueprints from files or from a few parameters, and where they would fit.

- `.schem`: WorldEdit (Sponge versions 1 to 3).
- `.schematic`: MCEdit, and WorldEdit before 1.13. Numbered blocks get their present names.
- `.litematic`: Litematica; its regions are joined.
- `.nbt`: a structure block, or a piece of a village. In any format, a jigsaw becomes its final state.
- `.json`: layers of names, as Mindcraft writes them.

## Names

Case, spaces, punctuation, accents and the extension make no difference, and the closest fit wins.

- `build a large house`: `large_house.json`. A file comes before a design with the same words; with no such
    file, this is a design.
- `build old mill`: `Old Mill (1).schem` or `old-mill - Copy.nbt`.
- `build viking house`: `viking-house1.schematic`. A number at the end is ignored only if the words describe
    no design.
- `build house_on_a_hill`: `House on a Hill.schem`. With spaces, `on`, `by`, `over` and the like say where,
    and the line goes to the model.

If several files fit equally well, it lists them and builds none. Add the extension or the number to choose.

## Refusals

These are refused in one line before any work starts:

- a file that is cut off or damaged, or over 8 MB once unpacked;
- one that nests over 512 deep, or holds over 250,000 entries in one list, or that many values besides its
    blocks and entities;
- a block that 26.1 does not have, such as a mod's;
- a side over 128 blocks or more than 500,000 cells, and for building, more than 64 blocks across;
- a material, other than a plant, that is neither held, stored nor obtainable.
"""

from sapwood.game.blueprints.blueprint import BadBlueprint, Blueprint
from sapwood.game.blueprints.designs import Design
from sapwood.game.blueprints.loading import load_blueprint
from sapwood.game.blueprints.naming import find_blueprint

__all__ = ["BadBlueprint", "Blueprint", "Design", "find_blueprint", "load_blueprint"]
