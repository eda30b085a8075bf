"""Drawing a bow, and throwing."""

from sapwood.bridge.commands import Failure, Shoot
from sapwood.bridge.refusals import Refusal, check_shot
from sapwood.game.ballistics import ARROWS, draw_power
from sapwood.game.stacks import level_of
from sapwood.sim.end.eye import Eye
from sapwood.sim.entities.shots import BowShot, Pearl, Snowball, ThrownEgg
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.players.pack import OFFHAND
from sapwood.sim.players.script import Script

PEARL_COOLDOWN = 20
_STRONGHOLD_RANGE = 2_000_000  # chunks, which is the whole world


def shoot(player: Avatar, command: Shoot) -> Script:
    check_shot(command, player.pack.snapshot(), creative=player.creative)
    player.take_aim(command.toward)
    if player.pack.held == "bow":
        yield from _draw(player, command.draw)
    else:
        _throw(player)


def _draw(player: Avatar, ticks: int) -> Script:
    pack, hand = player.pack, player.pack.selected
    player.using, player.using_since = hand, player.level.clock.tick
    try:
        for _ in range(ticks):
            yield
    finally:
        player.using = None
    bow = pack.in_hand
    quiver = next((slot for slot in (OFFHAND, *pack.storage) if pack.item_in(slot) in ARROWS), None)
    if bow is None or bow.item != "bow" or (quiver is None and not player.creative):
        raise Refusal(Failure.MISSING_ITEM, "the bow or its arrows are gone")
    free = (
        player.creative or quiver is None or (level_of(bow, "infinity") and pack.item_in(quiver) == "arrow")
    )
    player.face(player.aim)
    BowShot(player, bow, draw_power(ticks), None if free or quiver is None else pack.item_in(quiver))
    player.level.sound("entity.arrow.shoot", player.position)
    pack.wear_out(hand, 1)
    if not free and quiver is not None:
        pack.use_up(quiver)


def _throw(player: Avatar) -> None:
    level, item = player.level, player.pack.held
    if item == "ender_eye":
        start = level.generator.structures.nearest("stronghold", player.position, _STRONGHOLD_RANGE)
        if start is None:
            raise Refusal(Failure.REFUSED, "nothing flew")
        Eye(player, start)
    elif item == "ender_pearl":
        if level.clock.tick < player.threw_pearl_at + PEARL_COOLDOWN:
            raise Refusal(Failure.REFUSED, "nothing flew")
        player.threw_pearl_at = level.clock.tick
        Pearl(player)
    else:
        (Snowball if item == "snowball" else ThrownEgg)(player)
    player.swing_arm()
    player.pack.use_up(player.pack.selected)
