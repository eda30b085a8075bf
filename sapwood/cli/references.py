"""Finding a user's own object from `module:attribute`."""

import importlib
import runpy
import sys
from pathlib import Path

from py_trees.behaviour import Behaviour

from sapwood.errors import SapwoodError


def resolve(reference: str) -> object:
    """What `package.module:name` or `path/file.py:name` refers to. Modules are sought in this folder too."""
    home, _, name = reference.rpartition(":")
    if not home or not name.isidentifier():
        raise SapwoodError(f"{reference!r} should be module:attribute, such as my_bot:tree.")
    is_file = home.endswith(".py")
    if is_file and not Path(home).is_file():
        raise SapwoodError(f"There is no file {home}; check the path.")
    sys.path.insert(0, str(Path(home).parent if is_file else Path.cwd()))
    try:
        members = runpy.run_path(home) if is_file else vars(importlib.import_module(home))
    except Exception as error:
        raise SapwoodError(
            f"Cannot load {home} ({type(error).__name__}: {error}); mend it or its name."
        ) from error
    if name not in members:
        raise SapwoodError(f"{home} has no {name!r}; check the name after the colon.")
    return members[name]


def tree_from(reference: str) -> Behaviour:
    """The root of a node, of an executor or an agent, or of what a function returns."""
    found = resolve(reference)
    if callable(found):
        try:
            found = found()
        except Exception as error:
            raise SapwoodError(
                f"Calling {reference} with no arguments failed ({type(error).__name__}: {error}); "
                "mend it, or name a node."
            ) from error
    root = getattr(found, "root", found)
    if not isinstance(root, Behaviour):
        raise SapwoodError(
            f"{reference} is a {type(found).__name__}; name a node, or a function that makes one."
        )
    return root
