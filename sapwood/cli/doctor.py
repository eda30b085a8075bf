"""`sapwood doctor`: check what is installed and what is configured."""

import shutil
from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

from sapwood.cli import options
from sapwood.errors import SapwoodError

if TYPE_CHECKING:
    from sapwood.cli.settings import Settings


class _NotAsked(Exception):
    """There is nothing to check; the message says how to ask for it."""


def doctor(
    host: options.Host = None,
    port: options.Port = None,
    model: options.ModelName = None,
    base_url: options.BaseUrl = None,
    airi: options.Airi = None,
    settings_file: options.SettingsFile = None,
) -> None:
    """Check Node, the npm packages, Graphviz, and the server, model and AIRI link that are configured."""
    from sapwood.cli.settings import load

    settings = load(settings_file, host=host, port=port, model=model, base_url=base_url, airi=airi)
    checks: dict[str, Callable[[Settings], str]] = {
        "Node": _node,
        "npm packages": _packages,
        "Graphviz": _graphviz,
        "server": _server,
        "model": _model,
        "AIRI": _airi,
    }
    healthy = True
    for name, check in checks.items():
        try:
            verdict, finding = typer.style("ok  ", "green"), check(settings)
        except _NotAsked as reason:
            verdict, finding = "--  ", str(reason)
        except SapwoodError as error:
            verdict, finding, healthy = typer.style("FAIL", "red"), str(error), False
        typer.echo(f"{verdict} {name:<13}{finding}")
    raise typer.Exit(0 if healthy else 1)


def _node(settings: "Settings") -> str:
    from sapwood.bridge.mineflayer import check_node

    return check_node()


def _packages(settings: "Settings") -> str:
    from sapwood.bridge.mineflayer import packages_installed

    if not packages_installed():
        raise _NotAsked("not installed yet; they install themselves when the bot first joins a server")
    return "installed"


def _graphviz(settings: "Settings") -> str:
    found = shutil.which("dot")
    if found is None:
        raise SapwoodError("There is no `dot` on PATH; to render SVG or PNG, install it from graphviz.org.")
    return found


def _server(settings: "Settings") -> str:
    from sapwood.bridge.mineflayer import ping

    if not {"host", "port"} & settings.model_fields_set:
        raise _NotAsked("none is configured (--host, --port)")
    status = ping(settings.host, settings.port)
    return f"{settings.host}:{settings.port} can be played as Minecraft {status.play_as}"


def _model(settings: "Settings") -> str:
    import asyncio

    from sapwood.llm.request import Form, Request, Turn

    class Greeting(Form):
        reply: str

    planner = settings.language_model()
    if planner is None:
        raise _NotAsked("none is configured (--model, --base-url), so only direct orders work")
    request = Request("plan", "a check", (Turn("user", 'Answer in JSON: {"reply": "hello"}'),), Greeting)
    models = [each for each in (planner, planner.chat, planner.reflect) if each]
    for each in models:
        if error := asyncio.run(each.complete(request)).error:
            raise SapwoodError(error)
    return ", ".join(f"{each.name} at {each.host} answers" for each in models)


def _airi(settings: "Settings") -> str:
    from sapwood.cli.settings import reveal
    from sapwood.spark.bus import probe

    if settings.airi is None:
        raise _NotAsked("none is configured (--airi)")
    modules = probe(settings.airi, reveal(settings.airi_token))
    return f"the bus answers; on it: {', '.join(modules) or 'nobody'}"
