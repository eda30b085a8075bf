"""Finding a blueprint by its name as people type it, among files as browsers and file managers name them."""

import os
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from sapwood.game.blueprints.blueprint import BadBlueprint
from sapwood.game.blueprints.loading import SUFFIXES
from sapwood.game.gradual import Gradual, at_once
from sapwood.game.spelling import either, nearest

_MOST_LISTED = 8
_MOST_COMPARED = 500
_ARCHIVES = (".zip", ".rar", ".7z", ".gz")
_FILLERS = re.compile(r"^((an?|the|me|us|my|our|another)\s+)+|\s+(blueprint|schematic|here)$")
_COPY_MARK = re.compile(r"(\s*\(\d+\)|[\s-]+copy(\s+\d+)?)+$", re.IGNORECASE)
_EDITION = re.compile(r"[\W_]*(v(?=\d))?[\d._ -]+$")


class NoSuchBlueprint(BadBlueprint):
    """No file in the folder goes by the name."""


def find_blueprint(folder: str | os.PathLike[str], name: str) -> Path:
    """The file in a folder that a typed name means. The name is only compared, never joined to the path."""
    return at_once(finding(Path(folder), name, loosely=True))


def finding(folder: Path, name: str, *, loosely: bool) -> Gradual[Path]:
    """The closest fit wins. `loosely` lets "viking house" mean viking-house1 as well."""
    try:
        everything = sorted(entry.name for entry in os.scandir(folder) if entry.is_file())
    except OSError:
        raise NoSuchBlueprint("The blueprint folder cannot be opened; create it, or set another.") from None
    everything = [file for file in everything if not file.startswith(".")]
    files = [file for file in everything if file.lower().endswith(SUFFIXES)]
    if name in files:
        return folder / name
    typed = dict.fromkeys(map(_letters, (name, _FILLERS.sub("", name.casefold()))))
    forms: list[Callable[[str], str]] = [
        str,
        _stem,
        _uncopied,
        lambda file: _uncopied(file) + Path(file).suffix,
    ]
    if loosely:
        forms.append(lambda file: _EDITION.sub("", _uncopied(file).casefold()))
    for form in forms:
        found = []
        for file in files:
            found += [file] if (letters := _letters(form(file))) and letters in typed else []
            yield 10
        if len(found) == 1:
            return folder / found[0]
        if found:
            listed = either(found[:_MOST_LISTED])
            raise BadBlueprint(f"{len(found)} files go by the name {name!r}; say which: {listed}.")
    for file in everything:
        if _letters(_uncopied(file)) in typed or _letters(file) in typed:
            fix = "unpack it" if file.lower().endswith(_ARCHIVES) else f"save it as {either(SUFFIXES)}"
            raise NoSuchBlueprint(f"{file} is not a kind of file that I can read; {fix}.")
        yield 10
    raise NoSuchBlueprint(f"There is no blueprint called {name!r}; {_hint(name, files)}.")


def title_of(name: str) -> str:
    """What to call a building whose file has this stem: "Old Mill" for Old_Mill (1)."""
    return _COPY_MARK.sub("", name).replace("_", " ").strip() or name


def _hint(name: str, files: list[str]) -> str:
    stems = {_stem(file).casefold(): _stem(file) for file in files[:_MOST_COMPARED]}
    holding = [stem for stem in stems if _letters(_FILLERS.sub("", name.casefold())) in _letters(stem)]
    choices = [stems[stem] for stem in (holding or nearest(name, stems) or list(stems))[:_MOST_LISTED]]
    return f"try {either(choices)}" if choices else "the blueprint folder is empty"


def _stem(file: str) -> str:
    return file.rpartition(".")[0]


def _uncopied(file: str) -> str:
    """The stem, less the "(1)" of a second download, and any first extension as in mill.schem.schematic."""
    stem = _COPY_MARK.sub("", _stem(file).casefold())
    return _stem(stem) if stem.endswith(SUFFIXES) else stem


def _letters(name: str) -> str:
    """In lower case, without accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
