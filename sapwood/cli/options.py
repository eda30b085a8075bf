"""The flags that several commands share. One that is left out falls back on the environment and the file."""

from pathlib import Path
from typing import Annotated

from typer import Option

SettingsFile = Annotated[
    Path | None,
    Option("--settings", help="A TOML settings file.", show_default="sapwood.toml, if it is here"),
]
Host = Annotated[str | None, Option(help="The Minecraft server.", show_default="localhost")]
Port = Annotated[int | None, Option(help="The server's port.", show_default="25565")]
ModelName = Annotated[
    str | None,
    Option(
        "--model",
        help="HOST/NAME, such as ollama/qwen3:8b, or a name at --base-url. Direct orders need none.",
    ),
]
BaseUrl = Annotated[
    str | None,
    Option(help="An OpenAI-compatible endpoint. Its key goes in SAPWOOD_API_KEY.", show_default="the host's"),
]
Airi = Annotated[
    str | None,
    Option(metavar="URL", help="An AIRI server to take commands from. Its token goes in AIRI_WS_TOKEN."),
]
DashboardPort = Annotated[
    int | None,
    Option("--dashboard", metavar="PORT", help="Serve the dashboard on loopback; 0 takes any free port."),
]
Skills = Annotated[
    list[str] | None,
    Option("--skill", help="Your own skills, as module:attribute, a module or a .py file. Repeat for more."),
]
Record = Annotated[Path | None, Option(metavar="FILE", help="Record the run, for `sapwood replay`.")]
