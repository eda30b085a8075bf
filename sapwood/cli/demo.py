"""`sapwood demo`: a request, a plan, an interruption and a gift, in the simulator."""

import contextlib
import math
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from sapwood.cli import options
from sapwood.collector import loading

if TYPE_CHECKING:
    from sapwood.agent import Agent
    from sapwood.sim import World

OWNER = "Alex"
_REQUEST = "could you possibly whip up a wooden pickaxe for me?"
ORDER = "get 1 wooden pickaxe then give me 1 wooden pickaxe"
_TREES = (("oak", (7, 64, 2)), ("birch", (10, 64, -6)), ("oak", (-9, 64, 7)), ("spruce", (14, 64, 8)))
_LONGEST_SECONDS = 300
_WATCHABLE_SPEED = 1.5


def demo(
    model: options.ModelName = None,
    base_url: options.BaseUrl = None,
    dashboard: options.DashboardPort = None,
    record: options.Record = None,
    speed: Annotated[
        float | None,
        typer.Option(min=0.1, help="Times real time.", show_default="1.5, or flat out when piped"),
    ] = None,
    settings_file: options.SettingsFile = None,
) -> None:
    """Watch the bot make a pickaxe and fight off a zombie, with no key, server or Node."""
    with loading():
        from sapwood.agent import Agent
        from sapwood.cli.attachments import watch
        from sapwood.cli.settings import load
        from sapwood.cli.terminal import showing
        from sapwood.pace import Pace

    planner = load(settings_file, model=model, base_url=base_url).language_model()
    if planner:
        typer.echo(f"In the simulator, with {planner.name} at {planner.host} planning.")
    else:
        typer.echo("In the simulator, using direct orders: no model is set (see --model).")
    watched = sys.stdout.isatty() or dashboard is not None
    pace = Pace(speed or (_WATCHABLE_SPEED if watched else math.inf))
    world = glade()
    with Agent(world.players["Bot"], owners=[OWNER], model=planner) as agent:
        watch(agent, dashboard, record, pace)
        agent.after_tick.append(pace.wait)
        with showing(agent, trees=True):
            tell_the_story(world, agent, _REQUEST if planner else ORDER)
            if dashboard is not None:
                typer.echo("The world runs on, and takes orders from the dashboard. Ctrl-C ends it.")
                with contextlib.suppress(KeyboardInterrupt):
                    world.run(agent, ticks=sys.maxsize)
    if not world.players[OWNER].inventory["wooden_pickaxe"]:
        typer.echo(f"{OWNER} did not get the pickaxe.")
        raise typer.Exit(1)
    typer.echo(f"{OWNER} has the wooden pickaxe.")


def glade() -> "World":
    """A flat world with a few trees, the bot and its owner."""
    from sapwood.sim import World

    world = World.flat()
    for species, at in _TREES:
        world.grow_tree(species, at)
    world.join("Bot", at=(0, 64, 0), inventory={"stone_sword": 1, "dirt": 8})
    world.join(OWNER, at=(-3, 64, -2), creative=True)
    return world


def tell_the_story(world: "World", agent: "Agent", request: str) -> None:
    bot = world.players["Bot"]

    def over() -> bool:
        return world.chat[-1][0] == bot.name and not agent.busy

    def felling() -> bool:
        return any(world.block(at) == "air" for _, at in _TREES)

    world.players[OWNER].say(request)
    world.run(agent, seconds=_LONGEST_SECONDS, until=lambda: felling() or over())
    if not over():
        x, y, z = bot.position
        world.summon("zombie", at=(x - 5, y, z + 3))
        world.run(agent, seconds=_LONGEST_SECONDS, until=over)
