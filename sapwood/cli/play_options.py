"""The options that `run` and `mcp` share."""

import contextlib
import signal
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sapwood.cli import options
from sapwood.errors import SapwoodError

if TYPE_CHECKING:
    from sapwood.cli.settings import Settings


def with_play_options(play: Callable[["Settings"], None]) -> Callable[..., None]:
    """Make a command of a function of the settings. Ctrl-C and SIGTERM end it quietly."""

    def command(
        host: options.Host = None,
        port: options.Port = None,
        username: Annotated[
            str | None,
            typer.Option(help="The bot's name, or a team's with commas between.", show_default="Sapwood"),
        ] = None,
        bots: Annotated[
            int | None, typer.Option(help="How many bots play, as one team.", show_default="1")
        ] = None,
        auth: Annotated[
            str | None, typer.Option(help="offline or microsoft.", show_default="offline")
        ] = None,
        owner: Annotated[
            list[str] | None, typer.Option(help="A player whom it obeys. Repeat for more.")
        ] = None,
        model: options.ModelName = None,
        base_url: options.BaseUrl = None,
        airi: options.Airi = None,
        dashboard: options.DashboardPort = None,
        record: options.Record = None,
        memory: Annotated[
            Path | None,
            typer.Option(metavar="FILE", help="Its memory.", show_default="one in your data folder"),
        ] = None,
        world: Annotated[
            str | None,
            typer.Option(help="A name to remember the world by, if its address changes as on a LAN."),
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
        seed: Annotated[
            int | None, typer.Option(help="The simulated world's seed.", show_default="7")
        ] = None,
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
        flags = {name: value for name, value in locals().items() if name != "play"}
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
            play(settings)

    command.__name__, command.__doc__ = play.__name__, play.__doc__
    return command
