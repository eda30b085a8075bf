"""Puts an agent on a server, or in a simulated world in real time, as the settings say."""

import hashlib
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import typer
from platformdirs import user_data_path

from sapwood.agent import Agent, play
from sapwood.bridge import Body
from sapwood.cli.extras import watch
from sapwood.cli.references import skills_from, tree_from
from sapwood.cli.settings import Settings, reveal
from sapwood.llm import Model
from sapwood.pace import Pace

if TYPE_CHECKING:
    from sapwood.sim import World


class Playing(NamedTuple):
    """An agent that has joined. `play(until)` ticks it. A simulated `world` comes with its `pace`."""

    agent: Agent
    play: Callable[[Callable[[], bool]], object]
    world: "World | None" = None
    pace: Pace | None = None


def playing(settings: Settings) -> AbstractContextManager[Playing]:
    return _in_the_simulator(settings) if settings.sim else _on_a_server(settings)


@contextmanager
def _on_a_server(settings: Settings) -> Iterator[Playing]:
    from sapwood.bridge.mineflayer import connect

    settings.language_model()  # A mistake in these should not wait for the joining.
    skills_from(settings.skills)
    login = settings.host, settings.port, settings.username, settings.auth
    on_join = [command.get_secret_value() for command in settings.on_join]
    with (
        connect(*login, world_id=settings.world, on_join=on_join, chat_formats=settings.chat_formats) as body,
        _agent(body, settings, settings.owner) as agent,
    ):
        typer.echo(f"Joined {settings.host}:{settings.port} (Minecraft {body.version}) as {body.name}.")
        _attach(agent, settings, pace=None)
        yield Playing(agent, lambda until: play(agent, until=until))


@contextmanager
def _in_the_simulator(settings: Settings) -> Iterator[Playing]:
    from sapwood.sim import World
    from sapwood.sim.saves import read_start

    if settings.save:
        world = World.load(settings.save, start=read_start(settings.start), seed=settings.seed)
    else:
        world = World.generate(settings.seed)
    pace, owners = Pace(), settings.owner or ["Player"]
    bot, _ = world.join(settings.username), world.join(owners[0], creative=True)
    with _agent(bot, settings, owners) as agent:
        where = f"a simulation of {settings.save}" if settings.save else f"simulated world {settings.seed}"
        typer.echo(f"In {where}. You chat as its owner, {owners[0]}; try: help")
        _attach(agent, settings, pace)
        agent.after_tick.append(pace.wait)
        yield Playing(agent, lambda until: world.run(agent, ticks=sys.maxsize, until=until), world, pace)


def _agent(body: Body, settings: Settings, owners: list[str]) -> Agent:
    # A simulated world starts afresh on each run, so what was remembered of it would be false.
    memory = settings.memory or (None if body.simulated else _memory_file(body))
    return Agent(
        body,
        owners=owners,
        tree=tree_from(settings.tree) if settings.tree else None,
        skills=skills_from(settings.skills),
        model=settings.language_model(),
        memory=memory,
        persona=settings.persona,
        conduct=settings.conduct,
        strict=False,
    )


def _memory_file(body: Body) -> Path:
    readable = re.sub(r"\W+", "-", f"{body.name} {body.world_id}", flags=re.ASCII)[:60]
    digest = hashlib.sha256(body.world_id.encode()).hexdigest()[:8]
    return user_data_path("sapwood") / "memory" / f"{readable}-{digest}.db"


def _attach(agent: Agent, settings: Settings, pace: Pace | None) -> None:
    if not agent.owners:
        typer.echo("It has no owner, so it takes no orders in chat; name yourself with --owner.")
    if agent.model is None:
        typer.echo("No model is set, so it takes direct orders only (see --model).")
    elif isinstance(agent.model, Model) and agent.model.missing_key:
        typer.echo(f"{agent.model.missing_key} Until then it takes direct orders only.")
    watch(agent, settings.dashboard, settings.record, pace)
    if settings.airi:
        from sapwood.spark import Link

        Link(agent, settings.airi, reveal(settings.airi_token) or "", settings.airi_name)
