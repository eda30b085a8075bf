"""Breaking a fall with water."""

from sapwood.bridge.commands import BreakFall, Failure, Use
from sapwood.bridge.refusals import Refusal
from sapwood.game.falling import landing
from sapwood.game.geometry import BLOCK_REACH, EYE_HEIGHT, beside
from sapwood.sim.entities.collision import LIQUID
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.players.script import Script, land
from sapwood.sim.players.using import use


def break_fall(player: Avatar, command: BreakFall) -> Script:
    if player.pack.held != "water_bucket":
        raise Refusal(Failure.MISSING_ITEM, "there is no water bucket in the hand")
    while not (player.on_ground or player.touching & LIQUID):
        if ground := landing(player.view.terrain, player.position, BLOCK_REACH - EYE_HEIGHT):
            yield from use(player, Use(beside(ground, "up")))
            return (yield from land(player))
        yield
    raise Refusal(Failure.REFUSED, "there is no fall to break")
