"""Blueprints from files."""

import re
from os import PathLike
from pathlib import Path

from sapwood.game.blueprints.blueprint import BadBlueprint, Blueprint
from sapwood.game.blueprints.layers import read_layers
from sapwood.game.blueprints.nbt_formats import LARGEST_UNPACKED, read_nbt
from sapwood.game.spelling import UnknownName, either, nearest

SUFFIXES = (".schem", ".litematic", ".nbt", ".json", ".schematic")
_MOST_LISTED = 8


def load_blueprint(path: str | PathLike[str], wood: str = "oak") -> Blueprint:
    """Read a .schem, .litematic, structure .nbt or layered .json file.

    `wood` is the tree that generic names in JSON, such as "planks", stand for.
    """
    path = Path(path)
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_UNPACKED + 1)
        if len(data) > LARGEST_UNPACKED:
            raise BadBlueprint(f"it is over {LARGEST_UNPACKED // 10**6} MB; save a smaller part")
        if path.suffix.lower() == ".json":
            return read_layers(path.stem, data, wood)
        if path.suffix.lower() in SUFFIXES:
            return Blueprint.of(path.stem, read_nbt(data))
        raise BadBlueprint(f"its kind is unknown; give a {either(SUFFIXES[:-1])} file")
    except (OSError, BadBlueprint, UnknownName) as error:
        cause = str(error.strerror if isinstance(error, OSError) else error)
        raise BadBlueprint(
            f"Cannot use {path.name}: {cause}{'' if cause.endswith(('.', '?')) else '.'}"
        ) from error


def find_blueprint(folder: str | PathLike[str], name: str) -> Path:
    """The file in a folder that a typed name means. The name is only compared, never joined to the path."""
    if not Path(folder).is_dir():
        raise BadBlueprint("The blueprint folder does not exist; create it, or set another.")
    files = sorted(
        path for path in Path(folder).iterdir() if path.suffix.lower() in SUFFIXES and path.is_file()
    )
    typed = _squashed(name)
    found = [path for path in files if path.name == name]
    found = found or [path for path in files if typed in (_squashed(path.name), _squashed(path.stem))]
    if len(found) == 1:
        return found[0]
    if found:
        raise BadBlueprint(f"By {name!r}, do you mean {either([path.name for path in found])}?")
    stems = [path.stem for path in files]
    choices = nearest(name, stems) or stems[:_MOST_LISTED]
    hint = f"try {either(choices)}" if choices else "the blueprint folder is empty"
    raise BadBlueprint(f"There is no blueprint called {name!r}; {hint}.")


def _squashed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())
