"""The scripts that reflexes, skills and sources are made of. Call each with `yield from`."""

from sapwood.behaviours.actions.containers import look_in, put_in, take_out
from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.drops import collect_drops, lying
from sapwood.behaviours.actions.gather import dig_next, gather
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.holes import dig_through
from sapwood.behaviours.actions.hunt import kill_next
from sapwood.behaviours.actions.inventory import hold, make_room
from sapwood.behaviours.actions.move.reach import Beside, reach
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.move.visit import go_to, go_to_player
from sapwood.behaviours.actions.place import place_block, place_for_now
from sapwood.behaviours.actions.search import NotFound, easiest_source, searching
from sapwood.behaviours.actions.tidy import tidy_up
from sapwood.behaviours.actions.use import use_on

__all__ = [
    "Beside",
    "NotFound",
    "break_block",
    "collect_drops",
    "dig_next",
    "dig_through",
    "easiest_source",
    "gather",
    "go_to",
    "go_to_player",
    "hold",
    "kill_next",
    "look_in",
    "lying",
    "make_room",
    "obtain",
    "place_block",
    "place_for_now",
    "put_in",
    "reach",
    "searching",
    "standpoint",
    "take_out",
    "tidy_up",
    "travel",
    "trek",
    "use_on",
]
