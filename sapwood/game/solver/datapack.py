"""Reads crafting and smelting recipes and item tags from a data pack, in the formats of 1.13 to 1.21."""

from pathlib import Path
from typing import Annotated, TypeVar

import msgspec

from sapwood.errors import SapwoodError
from sapwood.game.recipes import Ingredient, Recipe

LARGEST_FILE = 1_000_000
DEEPEST_TAG = 32
_GRID_SIZE = 3
T = TypeVar("T")


class BadDatapack(SapwoodError, ValueError):
    """A recipe or tag that the game would not load either."""


class _Entry(msgspec.Struct):
    item: str = ""
    id: str = ""
    tag: str = ""
    count: Annotated[int, msgspec.Meta(ge=1)] = 1
    required: bool = True


_Choice = str | _Entry | list[str | _Entry]


class _Tag(msgspec.Struct):
    values: list[str | _Entry]


class _Typed(msgspec.Struct):
    type: str


class _RecipeFile(msgspec.Struct):
    result: str | _Entry
    pattern: list[str] = []
    key: dict[str, _Choice] = {}
    ingredients: list[_Choice] = []
    ingredient: _Choice = []
    input: _Choice = []
    material: _Choice = []


def _plain(name: str) -> str:
    return name.removeprefix("minecraft:")


def _name(entry: str | _Entry) -> str:
    """An item's name, or a tag's after a #."""
    if isinstance(entry, str):
        return _plain(entry)
    return f"#{entry.tag}" if entry.tag else _plain(entry.item or entry.id)


def _files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise BadDatapack(f"{folder} is not a folder; give the one that holds the pack's .json files.")
    return sorted(path for path in folder.rglob("*.json") if not path.name.startswith("."))


def _read(path: Path, shape: type[T]) -> T:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError(f"it is over {LARGEST_FILE:,} bytes")
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=shape)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
        raise BadDatapack(f"Cannot read {path}: {error}. Fix or remove that file.") from error


class _Tags:
    """A folder of item tags, each read when first asked for."""

    def __init__(self, folder: Path | None) -> None:
        self._paths: dict[str, Path] = {}
        self._items: dict[str, Ingredient] = {}
        if folder is not None:
            folder = next((folder / sub for sub in ("item", "items") if (folder / sub).is_dir()), folder)
            self._paths = {
                path.relative_to(folder).with_suffix("").as_posix(): path for path in _files(folder)
            }

    def items(self, choice: _Choice, user: Path, depth: int = 0) -> Ingredient:
        """The items that an ingredient, as written in the file `user`, stands for."""
        found: list[str] = []
        for entry in choice if isinstance(choice, list) else [choice]:
            name = _name(entry)
            tag = name[1:].rpartition(":")[2]
            if not name.startswith("#"):
                found.append(name)
            elif tag in self._paths:
                found += self._expand(tag, depth + 1)
            elif isinstance(entry, str) or entry.required:
                raise BadDatapack(
                    f"{user} uses the tag {name}, which is not in the tags folder; add it there."
                )
        return tuple(dict.fromkeys(filter(None, found)))

    def _expand(self, tag: str, depth: int) -> Ingredient:
        path = self._paths[tag]
        if depth > DEEPEST_TAG:
            raise BadDatapack(f"{path} includes itself, or tags nest over {DEEPEST_TAG} deep; untangle them.")
        if tag not in self._items:
            self._items[tag] = self.items(_read(path, _Tag).values, path, depth)
        return self._items[tag]


def _recipe(path: Path, tags: _Tags) -> Recipe | None:
    kind = _plain(_read(path, _Typed).type)
    if kind not in ("crafting_shaped", "crafting_shapeless", "crafting_transmute", "smelting"):
        return None
    file = _read(path, _RecipeFile)

    def ingredient(choice: _Choice) -> Ingredient:
        if items := tags.items(choice, path):
            return items
        raise BadDatapack(f"{path} has an ingredient that is missing or names no item; fill it in.")

    width = max(map(len, file.pattern), default=0)
    if kind == "crafting_shaped":
        symbols = "".join(row.ljust(width) for row in file.pattern)
        cells = [() if symbol == " " else ingredient(file.key.get(symbol, [])) for symbol in symbols]
    else:
        listed = {"smelting": [file.ingredient], "crafting_transmute": [file.input, file.material]}
        cells = [ingredient(choice) for choice in listed.get(kind, file.ingredients)]
    item = _name(file.result)
    if not item or not any(cells) or len(cells) > _GRID_SIZE**2 or max(width, len(file.pattern)) > _GRID_SIZE:
        raise BadDatapack(f"{path} needs a result and ingredients that fit a 3x3 grid; fix or remove it.")
    count = 1 if isinstance(file.result, str) else file.result.count
    return Recipe(item, count, tuple(cells), width, "smelt" if kind == "smelting" else "craft")


def read_recipes(recipes: Path, tags: Path | None) -> list[Recipe]:
    """The crafting and smelting recipes under a folder. Others, such as stonecutting, are passed over."""
    known = _Tags(tags)
    found = [recipe for path in _files(recipes) if (recipe := _recipe(path, known))]
    if not found:
        raise BadDatapack(
            f"{recipes} holds no crafting or smelting recipe; give a data pack's recipe folder."
        )
    return found
