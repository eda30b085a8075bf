"""Blueprints from files."""

from os import PathLike
from pathlib import Path

from sapwood.game.blueprints.blueprint import BadBlueprint, Blueprint
from sapwood.game.blueprints.layers import read_layers
from sapwood.game.blueprints.nbt_formats import LARGEST_UNPACKED, read_nbt
from sapwood.game.gradual import Gradual, at_once
from sapwood.game.spelling import UnknownName, either

SUFFIXES = (".schem", ".schematic", ".litematic", ".nbt", ".json")


def load_blueprint(path: str | PathLike[str], wood: str = "oak") -> Blueprint:
    """Read a .schem, .schematic, .litematic, structure .nbt or layered .json file.

    `wood` is the tree that generic names in JSON, such as "planks", stand for.
    """
    return at_once(loading(Path(path), wood))


def loading(path: Path, wood: str) -> Gradual[Blueprint]:
    try:
        if path.suffix.lower() not in SUFFIXES:
            raise BadBlueprint(f"its kind is unknown; give a {either(SUFFIXES)} file")
        with path.open("rb") as file:
            data = file.read(LARGEST_UNPACKED + 1)
        if len(data) > LARGEST_UNPACKED:
            raise BadBlueprint(f"it is over {LARGEST_UNPACKED // 10**6} MB; save a smaller part")
        yield len(data) // 1000
        if path.suffix.lower() == ".json":
            return (yield from read_layers(path.stem, data, wood))
        return Blueprint.of(path.stem, (yield from read_nbt(data)))
    except (OSError, BadBlueprint, UnknownName) as error:
        cause = str(error.strerror if isinstance(error, OSError) else error)
        raise BadBlueprint(
            f"Cannot use {path.name}: {cause}{'' if cause.endswith(('.', '?')) else '.'}"
        ) from error
