"""`sapwood run`: play on a server, or in a simulated world in real time."""

import contextlib
import hashlib
import re
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sapwood.cli import options
from sapwood.errors import SapwoodError

if TYPE_CHECKING:
    from sapwood.agent import Agent
    from sapwood.bridge import Body
    from sapwood.cli.settings import Settings
    from sapwood.pace import Pace


def run(
    host: options.Host = None,
    port: options.Port = None,
    username: Annotated[str | None, typer.Option(help="The bot's name.", show_default="Sapwood")] = None,
    auth: Annotated[str | None, typer.Option(help="offline or microsoft.", show_default="offline")] = None,
    owner: Annotated[list[str] | None, typer.Option(help="A player whom it obeys. Repeat for more.")] = None,
    model: options.ModelName = None,
    base_url: options.BaseUrl = None,
    airi: options.Airi = None,
    dashboard: options.DashboardPort = None,
    record: options.Record = None,
    memory: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Its memory.", show_default="one in your data folder")
    ] = None,
    world: Annotated[
        str | None, typer.Option(help="A name to remember the world by, if its address changes as on a LAN.")
    ] = None,
    tree: Annotated[str | None, typer.Option(help="Your own tree, as module:attribute.")] = None,
    skills: options.Skills = None,
    blueprints: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="The files that `build NAME` may use.")
    ] = None,
    sim: Annotated[
        bool | None,
        typer.Option("--sim/--no-sim", help="Play in a simulated world; type to chat as its owner."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="The simulated world's seed.", show_default="7")] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Simulate a world that the game saved. It is only read."),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(metavar="WHERE", help="Where in the save: spawn, player, anywhere or X,Y,Z."),
    ] = None,
    settings_file: options.SettingsFile = None,
) -> None:
    """Join a Minecraft server and play. Ctrl-C leaves it."""
    flags = dict(locals())
    from sapwood.cli.settings import load

    if flags.pop("blueprints"):
        flags["conduct"] = {"blueprints": blueprints}
    if save and sim is False:
        raise SapwoodError("A save is played in the simulator; leave out --no-sim or --save.")
    settings = load(flags.pop("settings_file"), **flags | ({"sim": True} if save else {}))
    if start and not settings.save:
        raise SapwoodError("--start is a place in a saved world; name the world with --save.")
    if (folder := settings.conduct.blueprints) and not Path(folder).is_dir():
        raise SapwoodError(f"There is no folder {folder} to take blueprints from; check the path.")
    for stop in signal.SIGINT, signal.SIGTERM:  # A shell's background job starts with SIGINT ignored.
        signal.signal(stop, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        (_in_the_simulator if settings.sim else _on_a_server)(settings)


def _on_a_server(settings: "Settings") -> None:
    from sapwood.agent import play
    from sapwood.bridge.mineflayer import connect
    from sapwood.cli.references import skills_from
    from sapwood.cli.terminal import showing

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
        with showing(agent):
            play(agent)


def _in_the_simulator(settings: "Settings") -> None:
    from sapwood.cli.keyboard import Keyboard
    from sapwood.pace import Pace
    from sapwood.sim import World
    from sapwood.sim.saves import read_start

    if settings.save:
        world = World.load(settings.save, start=read_start(settings.start), seed=settings.seed)
    else:
        world = World.generate(settings.seed)
    pace, keyboard = Pace(), Keyboard()
    owners = settings.owner or ["Player"]
    bot, player = world.join(settings.username), world.join(owners[0], creative=True)

    def finished() -> bool:
        """Pass on a typed line. Piped orders end the run once they are carried out."""
        if not keyboard.lines.empty():
            if line := keyboard.lines.get():
                player.say(line)
            return False
        answered = world.chat and world.chat[-1][0] == bot.name
        return bool(
            keyboard.ended
            and answered
            and not agent.busy
            and settings.dashboard is None
            and not settings.airi
        )

    with _agent(bot, settings, owners) as agent:
        where = f"a simulation of {settings.save}" if settings.save else f"simulated world {settings.seed}"
        typer.echo(f"In {where}. You chat as its owner, {player.name}; try: help")
        _attach(agent, settings, pace)
        agent.after_tick.append(pace.wait)
        with keyboard.reading(agent, player.name):
            world.run(agent, ticks=sys.maxsize, until=finished)


def _agent(body: "Body", settings: "Settings", owners: list[str]) -> "Agent":
    from sapwood.agent import Agent
    from sapwood.cli.references import skills_from, tree_from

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


def _memory_file(body: "Body") -> Path:
    from platformdirs import user_data_path

    readable = re.sub(r"\W+", "-", f"{body.name} {body.world_id}", flags=re.ASCII)[:60]
    digest = hashlib.sha256(body.world_id.encode()).hexdigest()[:8]
    return user_data_path("sapwood") / "memory" / f"{readable}-{digest}.db"


def _attach(agent: "Agent", settings: "Settings", pace: "Pace | None") -> None:
    from sapwood.cli.extras import watch
    from sapwood.cli.settings import reveal
    from sapwood.llm import Model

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
