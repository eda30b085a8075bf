"""Raw events -> attention -> percepts, and the threats of the moment.

## Reading it

- `new`, `noticed(kind)`: this tick's percepts; the first of a kind, or `None`.
- `recent(*kinds, seconds=30)`: the window, oldest first. It holds the last 512 vital percepts and the last
    512 others.
- `threats`: hostile mobs in view within 20 blocks, and whoever hurt the bot in the last 15 s. Each has
    `entity`, `distance`, `visible` and `provoked`. Nearest first, 16 at most.
- `around`: the same, with hidden ones too.
- `missiles`: arrows and potions on course to hit, with the `ticks` left.
- `still`: whether this tick is like the last, but for the time, animals, items and what is far off.
- `unanswered`: salient percepts (0.5 and up) that no reflex has `settle`d in the 2 s since. Apart from chat,
    only these can wake the model.

A `Percept` has `kind`, `text`, `salience`, `urgent`, `tick`, `who`, `player`, `entity`, `position`, and the
raw `event`.

## The percepts

- `chat`, `system`: every line, and every system message. Vital.
- `greeting`: a line that is only a greeting, beside its `chat`. Vital.
- `damage`: every hurt, with who or what dealt it. Urgent and vital.
- `death`, `kill`: the bot dies; something that it hurt dies. Vital.
- `threat`: a hostile mob comes into view within 16 blocks. Urgent.
- `low_health`, `low_food`: 8 health (urgent) or 6 food, and not again before 14.
- `nightfall`: dusk.
- `sound`: an explosion, a fuse, thunder, a bell, glass, or someone else's door or chest.
- `pickup`, `gift`, `theft`: the bot picks something up; a player had thrown it (vital); a player takes what
    the bot dug or killed for.
- `joined`, `left`: a player enters or leaves the server.
- `arrived`, `departed`: a player comes within 16 blocks, or then goes beyond 32.
- `movement`: a player in sight keeps moving for 3 s.
- `punching`: 5 swings in 2 s, in sight within 10 blocks.
- `teabag`: 6 crouch changes in 2 s, in sight within 16 blocks.
- `stare`: a player within 12 blocks looks at the bot for about 1.5 s.

A server does not say whose a dropped stack is, so gifts and thefts are inferred from where it first shows. A
stack that two players could have dug counts as nobody's.

## Attention and salience

A counted detector keeps a leaky bucket for each source. It fires when the level crosses its threshold, and
re-arms once the level has fallen to 30% of it: one bout of teabagging is one percept, however long it lasts.
Movement and gazes are sampled every 5 ticks, to 32 blocks, for every player and up to 256 mobs.

Salience, from 0 to 1, is the detector's own weight times three factors:

- Nearness: 1 at arm's length, down to 0.5 at 32 blocks.
- Novelty: 1, 1/2, 1/3... for each repeat from one source; the count halves every 2 minutes.
- Who: 1.25 for an owner.

A repeat that falls below 0.08 is not emitted. A tick attends to 1,024 of the server's events and as many from
a glance, and counts the rest in `dropped_count`. Vital percepts are exempt from both limits.

## Adding a percept

Adding one of an existing kind replaces it, and `perception.remove(kind)` takes one out. A `Detector` takes:

- `on`: a class from `sapwood.bridge.events`, or `Moved`, `Stared`, `Arrived`, `Departed`, `Appeared` or
    `Killed` from `sapwood.perception`.
- `text`: a format with `{who}`, `{distance}` and `{event}`, or a function of the signal.
- `where`: a filter. A signal has `event`, `source`, `who`, `from_player`, `about_me`, `distance`, `visible`
    and `senses`.
- `count`, `seconds`: the threshold. With no `count`, every event is a percept.
- `within`, `in_sight`: the range, 32 by default, and whether a line of sight is needed.
- `per`: what tells sources apart, if not the entity.
- `salience`, `urgent`, `vital`: the weight (0.5, or a function of the signal); whether it is an alarm;
    whether it is never dropped.

A `Watch` takes `when`, `text`, `salience`, `urgent`, and `until`, the state that re-arms it.
"""

from sapwood.perception.attention import Detector, Watch
from sapwood.perception.catalogue import default_detectors
from sapwood.perception.percept import Percept
from sapwood.perception.pipeline import Perception
from sapwood.perception.signals import Appeared, Arrived, Departed, Killed, Moved, Signal, Stared
from sapwood.perception.threats import Missile, Threat

__all__ = [
    "Appeared",
    "Arrived",
    "Departed",
    "Detector",
    "Killed",
    "Missile",
    "Moved",
    "Percept",
    "Perception",
    "Signal",
    "Stared",
    "Threat",
    "Watch",
    "default_detectors",
]
