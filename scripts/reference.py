"""Adds the reference pages as MkDocs builds the manual. Being drawn from the code, they cannot drift."""

import importlib
import inspect
from collections.abc import Callable, Iterator
from typing import Any

import typer.main
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from sapwood.behaviours.conscious import Repertoire
from sapwood.behaviours.reflexes import default_reflexes
from sapwood.behaviours.skills import SKILLS
from sapwood.behaviours.sources import SOURCES
from sapwood.cli import app

MODULES = (
    "sapwood",
    "sapwood.trees",
    "sapwood.behaviours.conscious",
    "sapwood.behaviours.actions",
    "sapwood.bridge",
    "sapwood.sim",
    "sapwood.testing",
    "sapwood.debug",
)


def orders() -> Iterator[str]:
    yield "# Orders\n\nEach is a chat order, a step for a model, and a class in `sapwood.behaviours.skills`."
    for skill in SKILLS:
        yield f"## {skill.verb}\n\n{_docstring(skill)}"
        yield "\n".join(f"- `{usage}`" for usage in dict.fromkeys(map(str, skill.patterns)))
        fields = (
            name if field.is_required() else f"{name}={field.get_default(call_default_factory=True)!r}"
            for name, field in skill.model_fields.items()
        )
        yield f"```python\n{skill.__name__}({', '.join(fields)})\n```"
    yield f"## All in one table\n\n{Repertoire(SKILLS).table()}"


def reflexes() -> Iterator[str]:
    yield "# Reflexes\n\nThese are in `sapwood.behaviours.reflexes`. The most urgent comes first."
    package = vars(importlib.import_module("sapwood.behaviours.reflexes"))
    for reflex in default_reflexes():
        kind = type(reflex)
        maker = kind if kind.__name__ in package and kind.__name__ != "Reflex" else None
        maker = maker or package[reflex.name.replace(" ", "_")]
        options = inspect.signature(maker).parameters.values()
        call = f"{maker.__name__}({', '.join(f'{each.name}={each.default!r}' for each in options)})"
        yield f"## {reflex.name}\n\n{_docstring(maker)}\n\n```python\n{call}\n```"


def sources() -> Iterator[str]:
    yield "# Sources\n\nThe ways in which `get` comes by an item, from `sapwood.behaviours.sources`."
    yield from (f"## {source.kind}\n\n{_docstring(source)}" for source in SOURCES)


def commands() -> Iterator[str]:
    yield "# Commands"
    group: Any = typer.main.get_command(app)
    for name, command in group.commands.items():
        rows = (
            f"| `{' '.join(each.opts)}` | {(each.help or '').replace('|', '&#124;')} |"
            for each in command.params
        )
        yield f"## sapwood {name}\n\n{command.help}"
        yield "\n".join(["| Option | |", "| --- | --- |", *rows])


def python() -> Iterator[str]:
    yield "# Python"
    for name in MODULES:
        module = importlib.import_module(name)
        yield f"## {name}"
        for member in (getattr(module, each) for each in module.__all__):
            if (
                callable(member)
                and member.__module__.startswith("sapwood")
                and hasattr(member, "__qualname__")
            ):
                yield f"::: {member.__module__}.{member.__qualname__}"


PAGES: tuple[Callable[[], Iterator[str]], ...] = orders, reflexes, sources, commands, python


def on_files(files: Files, config: MkDocsConfig) -> None:
    for page in PAGES:
        files.append(File.generated(config, f"reference/{page.__name__}.md", content="\n\n".join(page())))


def _docstring(thing: object) -> str:
    """Its own, or else that of its file."""
    return inspect.cleandoc(thing.__doc__ or inspect.getmodule(thing).__doc__ or "")
