"""Adds the reference pages as MkDocs builds the manual. Being drawn from the code, they cannot drift."""

import importlib
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer.main
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from sapwood.behaviours.reflexes import default_reflexes, idle
from sapwood.behaviours.skills import SKILLS
from sapwood.behaviours.sources import SOURCES
from sapwood.cli import app

EXAMPLES = Path(__file__).parents[1] / "examples"
MODULES = (
    "sapwood",
    "sapwood.trees",
    "sapwood.behaviours.conscious",
    "sapwood.behaviours.actions",
    "sapwood.perception",
    "sapwood.mind",
    "sapwood.bridge",
    "sapwood.bridge.commands",
    "sapwood.bridge.events",
    "sapwood.bridge.senses",
    "sapwood.bridge.mineflayer",
    "sapwood.game",
    "sapwood.game.solver",
    "sapwood.game.routing",
    "sapwood.game.blueprints",
    "sapwood.sim",
    "sapwood.testing",
    "sapwood.debug",
    "sapwood.spark",
)


def orders() -> Iterator[str]:
    yield "# Orders\n\nEach is a chat order, a step for a model, and a class in `sapwood.behaviours.skills`."
    yield f"## How a line is read\n\n{_details(importlib.import_module('sapwood.behaviours.talk'))}"
    for skill in SKILLS:
        fields = (
            name if field.is_required() else f"{name}={field.get_default(call_default_factory=True)!r}"
            for name, field in skill.model_fields.items()
        )
        yield f"## {skill.verb}\n\n{_docstring(skill)}"
        yield "\n".join(f"- `{usage}`" for usage in dict.fromkeys(map(str, skill.patterns)))
        yield f"```python\n{skill.__name__}({', '.join(fields)})\n```\n\n{_details(skill)}"


def reflexes() -> Iterator[str]:
    package = importlib.import_module("sapwood.behaviours.reflexes")
    yield f"# Reflexes\n\nThese are in `{package.__name__}`, the most urgent first.\n\n{_details(package)}"
    for reflex in [*default_reflexes(), idle()]:
        kind = type(reflex)
        has_a_class = kind.__module__.startswith(package.__name__)
        maker = kind if has_a_class else getattr(package, reflex.name.replace(" ", "_"))
        options = inspect.signature(maker).parameters.values()
        call = f"{maker.__name__}({', '.join(f'{each.name}={each.default!r}' for each in options)})"
        yield f"## {reflex.name}\n\n{_of_its_file(maker)[0]} {inspect.cleandoc(maker.__doc__ or '')}"
        yield f"```python\n{call}\n```\n\n{_details(maker)}"


def sources() -> Iterator[str]:
    yield "# Sources\n\nThe ways in which `get` comes by an item, from `sapwood.behaviours.sources`."
    yield from (f"## {source.kind}\n\n{_docstring(source)}\n\n{_details(source)}" for source in SOURCES)


def commands() -> Iterator[str]:
    yield "# Commands and settings"
    group: Any = typer.main.get_command(app)
    for name, command in group.commands.items():
        rows = (
            f"| `{' '.join(each.opts)}` | {(each.help or '').replace('|', '&#124;')} |"
            for each in command.params
        )
        yield f"## sapwood {name}\n\n{command.help}"
        yield "\n".join(["| Option | |", "| --- | --- |", *rows])
    yield "## Settings\n\n::: sapwood.cli.settings.Settings"


def python(name: str) -> Iterator[str]:
    """A name that two modules export is described on the later one's page."""
    yield f"# {name}\n\n{inspect.getdoc(importlib.import_module(name))}\n\n## Classes and functions"
    later = {path for other in MODULES[MODULES.index(name) + 1 :] for path in _exports(other)}
    paths = list(_exports(name))
    yield ", ".join(f"[`{path.rpartition('.')[2]}`][{path}]" for path in paths)
    yield from (f"::: {path}" for path in paths if path not in later)


def examples() -> Iterator[str]:
    yield "# Examples\n\nEach is a file in `examples/`, and runs as it is."
    for file in sorted(EXAMPLES.glob("*.py")):
        yield f"## {file.stem}\n\n````python\n{file.read_text(encoding='utf-8')}````"


PAGES = orders, reflexes, sources, commands, examples


def on_config(config: MkDocsConfig) -> None:
    pages = [*(page.__name__ for page in PAGES), *MODULES]
    config.nav = [*(config.nav or ()), {"Reference": [f"reference/{page}.md" for page in pages]}]


def on_files(files: Files, config: MkDocsConfig) -> None:
    pages = {page.__name__: page() for page in PAGES} | {name: python(name) for name in MODULES}
    for name, parts in pages.items():
        files.append(File.generated(config, f"reference/{name}.md", content="\n\n".join(parts)))


def on_page_markdown(markdown: str, **_: object) -> str:
    """A link to an example names its file, which is right on GitHub but is not in the site."""
    return re.sub(r"\]\(\.\./examples/(\w+)\.py\)", r"](reference/examples.md#\1)", markdown)


def _exports(name: str) -> Iterator[str]:
    """Where each of a module's public classes and functions is defined."""
    module = importlib.import_module(name)
    own = [key for key, each in vars(module).items() if getattr(each, "__module__", None) == name]
    for key in getattr(module, "__all__", own):
        member = getattr(module, key)
        is_definition = inspect.isclass(member) or inspect.isfunction(member)
        if is_definition and member.__module__.startswith("sapwood") and not key.startswith("_"):
            yield f"{member.__module__}.{member.__qualname__}"


def _docstring(thing: object) -> str:
    """Its own, or else the first paragraph of its file's."""
    return inspect.cleandoc(thing.__doc__ or _of_its_file(thing)[0])


def _details(thing: object) -> str:
    """What the docstring of its file says after the first paragraph."""
    return _of_its_file(thing)[2]


def _of_its_file(thing: object) -> tuple[str, str, str]:
    return (inspect.getdoc(inspect.getmodule(thing)) or "").partition("\n\n")
