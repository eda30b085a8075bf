"""The settings of `run`: flags over the environment over a TOML file."""

import json
import logging
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource, NoDecode, SettingsConfigDict, SettingsError

from sapwood.behaviours.conduct import Conduct
from sapwood.errors import SapwoodError
from sapwood.llm import Model
from sapwood.llm.hosts import Mode, named_in
from sapwood.mind import Persona
from sapwood.team import MOST_MEMBERS

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

log = logging.getLogger(__name__)

VERSION = 1
DEFAULT_FILE = Path("sapwood.toml")
LARGEST_FILE = 1 << 20
_LONGEST_NAME = 16
_AIRI_VARIABLES = {"airi": "AIRI_WS_BASEURL", "airi_token": "AIRI_WS_TOKEN", "airi_name": "AIRI_CLIENT_NAME"}
_HOST_AND_PORT = re.compile(r"\s*([^:/]+):(\d{1,5})\s*")
_PASTED = {  # What comes along with text from a web page, a chat or a word processor, and how to fix it.
    r"^ *```": "Remove the ``` lines.",
    "[\u00a0\u200b\u202f\u3000]": "It holds a non-breaking or invisible space; type its spaces again.",
}


def _names(given: Any) -> Any:
    """Players' names as a list, also from "Alex, Sam"."""
    names = [given] if isinstance(given, str) else given
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        return given
    return [name for group in names for name in group.replace(",", " ").split()]


def _listed(given: Any) -> Any:
    """One text is a list of one, unless it is a list in JSON, as a variable holds it."""
    if not isinstance(given, str):
        return given
    return json.loads(given) if re.match(r'\s*\[\s*["\]]', given) else [given]


def _keyword(given: Any) -> Any:
    return given.strip().lower() if isinstance(given, str) else given


def _port_or_switch(given: Any) -> Any:
    """`true` is any free port and `false` none, where pydantic would read 1 and 0."""
    return (0 if given else None) if isinstance(given, bool) else given


class Endpoint(BaseModel):
    """A model for one role. Without a host or `base_url` it shares the planner's endpoint and key."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    model: str
    base_url: str | None = None
    api_key: SecretStr | None = None


class Limits(BaseModel):
    """What `Model` takes besides its address. What is left out keeps `Model`'s default."""

    model_config = ConfigDict(extra="forbid")

    mode: Annotated[Mode | None, BeforeValidator(_keyword)] = None
    deadline: float | None = None
    context: int | None = None
    requests: int | None = None
    max_tokens: int | None = None
    temperature: float | None = None
    calls_per_hour: int | None = None
    tokens_per_hour: int | None = None
    strangers_share: float | None = None
    chat: Endpoint | None = None
    reflect: Endpoint | None = None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SAPWOOD_",
        env_nested_delimiter="__",
        env_ignore_empty=True,
        extra="forbid",
        str_strip_whitespace=True,
        hide_input_in_errors=True,
    )

    version: int = VERSION
    """Of the settings file."""
    host: str = "localhost"
    """The server, as "localhost" or "localhost:25565"."""
    port: int = Field(25565, ge=1, le=65535)
    username: str = "Sapwood"
    """The bot's name, or a team's names, as in "Logger,Miner"."""
    bots: int = Field(1, ge=1, le=MOST_MEMBERS)
    """How many bots play, as a team."""
    auth: Annotated[Literal["offline", "microsoft"], BeforeValidator(_keyword)] = "offline"
    """"offline" or "microsoft"."""
    owner: Annotated[list[str], NoDecode, BeforeValidator(_names)] = []
    """The players whom it obeys."""
    world: str | None = None
    """A name to remember the world by. Set it for a LAN game, whose port changes."""
    on_join: Annotated[list[SecretStr], NoDecode, BeforeValidator(_listed)] = []
    """Commands to send on joining. They have no flag, and go only to the `host` that is set beside them."""
    chat_formats: Annotated[list[str], NoDecode, BeforeValidator(_listed)] = []
    """How a chat plugin writes players' lines, as in "<{player}> {text}"."""
    model: str | None = None
    """HOST/NAME, or a name together with `base_url`."""
    base_url: str | None = None
    """An OpenAI-compatible endpoint."""
    api_key: SecretStr | None = None
    """The endpoint's key; better kept in SAPWOOD_API_KEY. Without it, a known host gets its own variable."""
    airi: str | None = None
    """The address of an AIRI bus. AIRI_WS_BASEURL sets it too."""
    airi_token: SecretStr | None = None
    """AIRI_WS_TOKEN sets it too."""
    airi_name: str = "minecraft-bot"
    """Its name on that bus. AIRI_CLIENT_NAME sets it too."""
    dashboard: Annotated[int | None, Field(ge=0, le=65535), BeforeValidator(_port_or_switch)] = None
    """The dashboard's port; true or 0 for any free one."""
    record: Path | None = None
    """A file to record to."""
    memory: Path | None = None
    """The memory file. By default, one in your data folder on a server, and none in the simulator."""
    tree: str | None = None
    """Your own tree, as module:attribute. That module is run."""
    skills: Annotated[list[str], NoDecode, BeforeValidator(_listed)] = []
    """Your own, each as module:attribute, a module or a .py file. They are run. The flag is --skill."""
    sim: bool = False
    """Play in the simulator."""
    seed: int = 7
    """Of the simulator's world."""
    save: Path | None = None
    """Play in the simulator, on a world that the game saved in this folder."""
    start: str = "spawn"
    """Where in that save: spawn, player, anywhere or X,Y,Z."""
    llm: Limits = Limits()
    """A table of `Model`'s options. `chat` and `reflect` take `model`, `base_url` and `api_key`."""
    persona: Persona = Persona()
    """A table of `Persona`'s fields."""
    conduct: Conduct = Conduct()
    """A table of `Conduct`'s fields."""

    @classmethod
    def settings_customise_sources(cls, settings_cls: Any, init_settings: Any, *_: Any, **__: Any) -> Any:
        return (init_settings,)  # `load` has layered them already

    def usernames(self) -> list[str]:
        """One for each bot: those in `username`, and then the first of them with a number."""
        names = [name.strip() for name in self.username.split(",")]
        if self.bots > 1 and len(names) > self.bots:
            raise SapwoodError(
                f"{len(names)} names are given for {self.bots} bots; leave out --bots or a name."
            )
        numbers = map(str, range(len(names) + 1, self.bots + 1))
        names += [names[0][: _LONGEST_NAME - len(number)] + number for number in numbers]
        if len(names) > MOST_MEMBERS or len({name.casefold() for name in names}) < len(names):
            raise SapwoodError(f"A team takes up to {MOST_MEMBERS} bots, each with a name of its own.")
        return names

    def language_model(self) -> Model | None:
        if self.model is None:
            if self.base_url:
                raise SapwoodError("A base URL is set but no model; name one with --model.")
            return None
        limits = self.llm.model_dump(exclude_none=True, exclude={"chat", "reflect"})

        key = reveal(self.api_key)
        planner = Model(self.model, self.base_url, key, **limits)

        def for_role(role: Endpoint | None) -> Model | None:
            """The planner's key goes only where the planner's calls go."""
            if role is None:
                return None
            name, own_key = role.model, reveal(role.api_key)
            if role.base_url:
                return Model(name, role.base_url, own_key, **limits)
            if not named_in(name):
                name = planner.name.removesuffix(planner.remote_name) + name  # the planner's HOST/, if any
            beside = Model(name, self.base_url, own_key or key, **limits)
            return beside if beside.url == planner.url else Model(name, None, own_key, **limits)

        return replace(planner, chat=for_role(self.llm.chat), reflect=for_role(self.llm.reflect))


def reveal(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None


def load(file: Path | None = None, **flags: Any) -> Settings:
    """Flags that are None were not given."""
    file = file or (DEFAULT_FILE if DEFAULT_FILE.is_file() else None)
    try:
        environment = EnvSettingsSource(Settings)()
    except SettingsError as error:
        raise SapwoodError(
            f"A SAPWOOD_ variable is wrong ({error}); write a table or a list as JSON."
        ) from None
    layers = [
        _read(file) if file else {},
        {key: value for key, name in _AIRI_VARIABLES.items() if (value := os.environ.get(name))},
        environment,
        {key: value for key, value in flags.items() if value is not None},
    ]
    merged: dict[str, Any] = {}
    for layer in layers:
        if address := _HOST_AND_PORT.fullmatch(str(layer.get("host"))):  # as the game's server list has it
            layer |= {"host": address[1], "port": layer.get("port", address[2])}
            if str(layer["port"]) != address[2]:
                raise SapwoodError(
                    f"The host names port {address[2]}, but port is {layer['port']}; give one."
                )
        merged = _overlay(merged, layer)
    _keep_passwords_home(layers, merged)
    merged.setdefault("sim", "save" in merged)
    try:
        return Settings.model_validate(merged)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        in_file = first["loc"][0] in layers[0] and not any(first["loc"][0] in layer for layer in layers[1:])
        raise SapwoodError((f"{file}: " if in_file else "") + _complaint(first)) from None


def _keep_passwords_home(layers: list[dict[str, Any]], merged: dict[str, Any]) -> None:
    """Commands that were set beside a host are not sent to another host that a flag names."""
    source: dict[str, Any] = next((layer for layer in reversed(layers) if "on_join" in layer), {})
    if "host" in source:
        named = (str(each["host"]).strip().lower() for each in (source, merged))
        if len({host.replace("127.0.0.1", "localhost") for host in named}) > 1:
            log.warning("The on_join commands are for %s, so they are not sent here.", source["host"])
            del merged["on_join"]


def _read(file: Path) -> dict[str, Any]:
    try:
        if file.stat().st_size > LARGEST_FILE:
            raise SapwoodError(
                f"{file} is over {LARGEST_FILE >> 20} MB, so it is no settings file; check the path."
            )
        text = file.read_text("utf-8-sig")
        table = _tidy(tomllib.loads(text))
    except OSError as error:
        raise SapwoodError(f"Cannot read {file}: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError:
        raise SapwoodError(f"{file} is not UTF-8, as TOML must be; save it again as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        fixes = (fix for sign, fix in _PASTED.items() if re.search(sign, text, re.MULTILINE))
        fix = next(fixes, "Text needs straight quotes, and a Windows path single ones.")
        raise SapwoodError(f"{file} is not valid TOML: {error}. {fix}") from None
    if str(table.get("version", VERSION)) != str(VERSION):
        raise SapwoodError(
            f"{file} is version {table['version']}, and this Sapwood reads {VERSION}; upgrade it."
        )
    for home, key in (
        (table, "record"),
        (table, "memory"),
        (table, "save"),
        (table.get("conduct"), "blueprints"),
    ):
        if isinstance(home, dict) and isinstance(path := home.get(key), str):
            home[key] = _beside(file, key, path)
    if isinstance(skills := table.get("skills"), str | list):
        table["skills"] = [
            _beside(file, "skills", each) if isinstance(each, str) and re.search(r"\.py(:|$)", each) else each
            for each in ([skills] if isinstance(skills, str) else skills)
        ]
    return table


def _beside(file: Path, key: str, path: str) -> str:
    if re.search(r"[\x00-\x1f]", path):  # In "C:\new\bot.db", TOML reads \n and \b as escapes.
        raise SapwoodError(f"{file}: {key} holds a backslash escape; put the path in single quotes.")
    return str(file.parent / Path(path.strip()).expanduser())


def _tidy(table: dict[str, Any]) -> dict[str, Any]:
    """Keys in any case or with hyphens. An empty text is a setting left out, as in the environment."""
    tidied: dict[str, Any] = {}
    for typed, value in table.items():
        # pydantic-settings would take a key such as `_env_file` for an instruction.
        key = typed.lower().replace("-", "_").lstrip("_")
        if key in tidied:
            raise SapwoodError(f"The setting {key} is given twice, once as {typed!r}; keep one.")
        if value != "":
            tidied[key] = _tidy(value) if isinstance(value, dict) else value
    return tidied


def _overlay(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = _overlay(under[key], value) if both else value
    return merged


def _complaint(error: "ErrorDetails") -> str:
    key = ".".join(map(str, error["loc"]))
    if error["type"] not in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"The setting {key} is wrong: {error['msg']}."
    tables = {"llm": Limits.model_fields, "persona": Persona.model_fields, "conduct": Conduct.__annotations__}
    known = [
        *Settings.model_fields,
        *(f"{table}.{name}" for table, names in tables.items() for name in names),
    ]
    nearest = [name for name in known if name.rpartition(".")[2] == error["loc"][-1]]
    if nearest and nearest[0] in Settings.model_fields:
        return f"There is no setting {key!r}; move {nearest[0]!r} above the first [table]."
    nearest += get_close_matches(key, known, 1)
    return f"There is no setting {key!r}; " + (f"did you mean {nearest[0]!r}?" if nearest else "remove it.")
