"""What to show when a test fails: the last events, the tree, and a map around the bot."""

from collections.abc import Iterator

from sapwood.agent import Agent
from sapwood.game import blocks
from sapwood.game.geometry import Pos, feet_cell
from sapwood.mind.experiences import one_line
from sapwood.mind.journal import Entry
from sapwood.sim.players.player import Player
from sapwood.sim.world import World
from sapwood.testing.scenes import LEGEND
from sapwood.trees import to_text

EVENTS = 25
_ACROSS, _ALONG, _UP = 12, 6, 6
"""How far the maps reach from the bot: east and west, north and south, and up and down."""
_MOST_SHOWN = 3
_TREE_LINES = 80
_LONGEST_ENTRY = 500
_SPARE_SYMBOLS = "abdefghijlmnopqrtuvwxyABEGIJKLMNPQRSUVYZ"


def describe_world(world: World) -> str:
    """A world and the agents that it last ran, as text."""
    agents = [agent for agent in world.agents if isinstance(agent, Agent)][:_MOST_SHOWN]
    lines = [f"{world.id}, seed {world.seed}, tick {world.tick}, time of day {world.time}"]
    for agent in agents:
        lines += ["", *_agent(agent)]
    if not agents:
        lines += ["", "Last events:", *(f"{tick:>7} {event}" for tick, event in list(world.log)[-EVENTS:])]
    players = world.players
    for name in [agent.name for agent in agents] or list(players)[:_MOST_SHOWN]:
        if name in players:
            lines += ["", *_player(players[name]), "", surroundings(world, players[name])]
    return "\n".join(lines)


def surroundings(world: World, player: Player) -> str:
    """The level of a player's feet from above, beside the upright slice that they stand in."""
    x, y, z = middle = feet_cell(player.position)
    standing = {feet_cell(thing.position): thing.name for thing in world.entities} | {middle: player.name}
    usual = {name: symbol for symbol, name in LEGEND.items()} | {player.name: "@", "air above a drop": " "}
    spare, used = iter(_SPARE_SYMBOLS), dict[str, str]()

    def symbol(pos: Pos, from_above: bool) -> str:
        name = standing.get(pos) or world.block(pos)
        if name == "air" and from_above and not blocks.SOLID[world.terrain.state(pos[0], pos[1] - 1, pos[2])]:
            name = world.block((pos[0], pos[1] - 1, pos[2]))
            name = name if name in ("water", "lava") else "air above a drop"
        if name not in used:
            used[name] = usual.get(name) or next(spare, "?")
        return used[name]

    xs = range(x - _ACROSS, x + _ACROSS + 1)
    above = ["".join(symbol((at, y, z + dz), True) for at in xs) for dz in range(-_ALONG, _ALONG + 1)]
    beside = ["".join(symbol((at, y - dy, z), False) for at in xs) for dy in range(-_UP, _UP + 1)]
    heading = f"From above, y={y}".ljust(len(xs)), f"From the south, z={z}"
    rows = ("    ".join(pair).rstrip() for pair in (heading, *zip(above, beside, strict=True)))
    key = ", ".join(f"{mark if mark.strip() else 'blank:'} {name}" for name, mark in used.items())
    return "\n".join([*rows, key])


def entry_line(entry: Entry) -> str:
    why = (entry.detail or {}).get("why")
    text = f"{entry.text}: {why}" if why else entry.text
    return f"{entry.tick:>7} {entry.kind:<8} {one_line(text, _LONGEST_ENTRY)}"


def _agent(agent: Agent) -> Iterator[str]:
    yield f"Last events of {agent.name}:"
    yield from map(entry_line, list(agent.journal)[-EVENTS:])
    yield ""
    tree = (agent.last_tree or to_text(agent.root, fold=True)).splitlines()
    if len(tree) > _TREE_LINES:
        yield "Its tree, less the nodes that were not ticked:"
        tree = [line for line in tree if "─ ○ " not in line][-_TREE_LINES:]
    yield from tree


def _player(player: Player) -> Iterator[str]:
    place = " ".join(f"{value:.1f}" for value in player.position)
    yield f"{player.name} at {place}: health {player.health:g}, food {player.food}, deaths {player.deaths}"
    yield "Carrying " + (
        ", ".join(f"{count} {item}" for item, count in player.inventory.items()) or "nothing"
    )
