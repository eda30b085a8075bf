"""Finding a user's own objects from `module:attribute`."""

import hashlib
import importlib
import importlib.util
import inspect
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from py_trees.behaviour import Behaviour

from sapwood.errors import SapwoodError

if TYPE_CHECKING:
    from sapwood.behaviours.conscious import Step
    from sapwood.debug import Game


def resolve(reference: str) -> object:
    """What `package.module:name` or `path/file.py:name` refers to. Modules are sought in this folder too."""
    home, _, name = reference.rpartition(":")
    if not home or not name.isidentifier():
        raise SapwoodError(f"{reference!r} should be module:attribute, such as my_bot:tree.")
    members = vars(_module(home))
    if name not in members:
        raise SapwoodError(f"{home} has no {name!r}; check the name after the colon.")
    return members[name]


def skills_from(references: Iterable[str]) -> list[type["Step"]]:
    """Each reference names a skill, a list of skills, or a module or `.py` file that defines some."""
    from sapwood.behaviours.conscious import Step

    def is_skill(found: object) -> bool:
        return isinstance(found, type) and issubclass(found, Step)

    skills: list[Any] = []
    for reference in references:
        found = (
            _module(reference) if reference.endswith(".py") or ":" not in reference else resolve(reference)
        )
        if isinstance(found, ModuleType):
            found = [each for each in _own(found) if is_skill(each) and not inspect.isabstract(each)]
        named = list(found) if isinstance(found, list | tuple) else [found]
        if not named or not all(map(is_skill, named)):
            raise SapwoodError(
                f"{reference} holds no skill; name a subclass of Step with a `run` method, "
                "a list of them, or a module that defines some."
            )
        skills += named
    return list(dict.fromkeys(skills))


def tree_from(reference: str) -> Behaviour:
    """The root of a node, of an executor or an agent, or of what a function returns."""
    found = resolve(reference)
    if callable(found):
        try:
            found = found()
        except Exception as error:
            raise SapwoodError(
                f"Calling {reference} with no arguments failed ({type(error).__name__}: {error}); "
                "fix it, or name a node."
            ) from error
    root = getattr(found, "root", found)
    if not isinstance(root, Behaviour):
        raise SapwoodError(
            f"{reference} is a {type(found).__name__}; name a node, or a function that makes one."
        )
    return root


def game_from(reference: str) -> "Game":
    from sapwood.debug import Game

    if not isinstance(found := resolve(reference), Game):
        raise SapwoodError(
            f"{reference} is a {type(found).__name__}; name an instance of sapwood.debug.Game."
        )
    return found


def _own(module: ModuleType) -> list[object]:
    """What a module exports in `__all__`, or else the public things that it or its submodules define."""
    if hasattr(module, "__all__"):
        return [getattr(module, name, None) for name in module.__all__]
    return [
        member
        for name, member in vars(module).items()
        if not name.startswith("_")
        and f"{getattr(member, '__module__', '')}.".startswith(f"{module.__name__}.")
    ]


def _module(home: str) -> ModuleType:
    is_file = home.endswith(".py")
    if is_file and not Path(home).is_file():
        raise SapwoodError(f"There is no file {home}; check the path.")
    sys.path.insert(0, str(Path(home).parent if is_file else Path.cwd()))
    try:
        return _run_once(Path(home).resolve()) if is_file else importlib.import_module(home)
    except Exception as error:
        raise SapwoodError(
            f"Cannot load {home} ({type(error).__name__}: {error}); fix it or its name."
        ) from error


def _run_once(file: Path) -> ModuleType:
    """A tree and its skills may share a file, and pydantic looks a class's annotations up in its module."""
    name = f"{file.stem}_{hashlib.sha256(bytes(file)).hexdigest()[:8]}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, file)
        assert spec and spec.loader
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
        # An evaluation's workers cannot import it by that name, so what it defines is sent to them whole.
        with suppress(ImportError):  # Without the `eval` extra there are no workers.
            import cloudpickle

            cloudpickle.register_pickle_by_value(sys.modules[name])
    return sys.modules[name]
