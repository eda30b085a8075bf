"""Puts an agent on a server, or in a simulated world in real time, as the settings say."""

import hashlib
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import typer
from platformdirs import user_data_path

from sapwood.agent import Agent, play
from sapwood.bridge import Body
from sapwood.bridge.events import Disconnected
from sapwood.cli.attachments import file_of, watch
from sapwood.cli.references import skills_from, tree_from
from sapwood.cli.settings import Settings, reveal
from sapwood.errors import SapwoodError
from sapwood.llm import Model
from sapwood.pace import Pace
from sapwood.team import Team

if TYPE_CHECKING:
    from sapwood.sim import World


class Playing(NamedTuple):
    """An agent that has joined, or the first of a team. `play(until)` ticks them all.

    A simulated `world` comes with its `pace`.
    """

    agent: Agent
    play: Callable[[Callable[[], bool]], object]
    world: "World | None" = None
    pace: Pace | None = None


def playing(settings: Settings, *, directed: bool = False) -> AbstractContextManager[Playing]:
    """It is `directed` if a program is going to give the first agent its work."""
    return _in_the_simulator(settings) if settings.sim else _on_a_server(settings, directed)


@contextmanager
def _on_a_server(settings: Settings, directed: bool) -> Iterator[Playing]:
    from sapwood.bridge.mineflayer import connect

    model = settings.language_model()  # A mistake in these should not wait for the joining.
    skills_from(settings.skills)
    on_join = [command.get_secret_value() for command in settings.on_join]
    join = partial(connect, world_id=settings.world, on_join=on_join, chat_formats=settings.chat_formats)
    with ExitStack() as leaving:
        bodies = []
        for name in settings.usernames():
            bodies.append(
                body := leaving.enter_context(join(settings.host, settings.port, name, settings.auth))
            )
            typer.echo(f"Joined {settings.host}:{settings.port} (Minecraft {body.version}) as {body.name}.")
        agents = _agents(leaving, bodies, settings, settings.owner, model)
        _attach(agents[0], settings, pace=None)
        if directed or settings.airi:
            agents[0].after_tick.append(partial(_check_link, agents[0]))
        yield Playing(agents[0], lambda until: play(*agents, until=until))


def _check_link(agent: Agent) -> None:
    """A team plays on without any one member, except the one through which it is directed."""
    for event in agent.context.senses.events:
        if isinstance(event, Disconnected) and event.final:
            raise SapwoodError(event.reason)


@contextmanager
def _in_the_simulator(settings: Settings) -> Iterator[Playing]:
    from sapwood.sim import World
    from sapwood.sim.saves import read_start

    if settings.save:
        world = World.load(settings.save, start=read_start(settings.start), seed=settings.seed)
    else:
        world = World.generate(settings.seed)
    pace, owners = Pace(), settings.owner or ["Player"]
    bots = [world.join(name) for name in settings.usernames()]
    world.join(owners[0], creative=True)
    with ExitStack() as closing:
        agent, *_ = agents = _agents(closing, bots, settings, owners, settings.language_model())
        where = f"a simulation of {settings.save}" if settings.save else f"simulated world {settings.seed}"
        typer.echo(f"In {where}. You chat as its owner, {owners[0]}; try: help")
        _attach(agent, settings, pace)
        agents[-1].after_tick.append(pace.wait)
        yield Playing(agent, lambda until: world.run(*agents, ticks=sys.maxsize, until=until), world, pace)


def _agents(
    closing: ExitStack, bodies: Sequence[Body], settings: Settings, owners: list[str], model: Model | None
) -> list[Agent]:
    """Several are a team, with one model between them and so one set of caps."""
    agents: list[Agent] = []
    for body in bodies:
        # A simulated world starts afresh on each run, so what was remembered of it would be false.
        memory = settings.memory or (None if body.simulated else _memory_file(body))
        agent = Agent(
            body,
            owners=owners,
            tree=tree_from(settings.tree) if settings.tree else None,
            skills=skills_from(settings.skills),
            model=model,
            memory=file_of(body.name, settings.memory) if settings.memory and agents else memory,
            persona=settings.persona.model_copy(update={"name": None}) if agents else settings.persona,
            conduct=settings.conduct,
            strict=False,
        )
        agents.append(closing.enter_context(agent))
    if len(agents) > 1:
        Team(agents)
    return agents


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
