"""Blocking with a shield."""

from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Look, Use
from sapwood.game.geometry import Vec
from sapwood.trees import Script


def has_shield(ctx: Context) -> bool:
    offhand = ctx.inventory.equipment.offhand
    return offhand is not None and offhand.item == "shield"


def block_with_shield(ctx: Context, toward: Vec, ticks: int) -> Script:
    ctx.start(Look(toward))
    yield from ctx.do(Use(offhand=True, hold=True), patience=ticks)
