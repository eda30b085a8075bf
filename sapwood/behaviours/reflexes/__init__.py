"""What an agent does unasked, one reflex a file. Importing one here registers it, most urgent first.

The built-in ones doze through a *lull*: a tick with no event, result, percept or journal entry, no monster
within 20 blocks, and no change to the body, its inventory or anything near it but animals and items. They are
still asked on every tenth tick, so one that waits on the clock, or on something that your program changes,
may be up to half a second late. Your own reflex is asked on every tick unless you set `reflex.dozes = True`,
and so is every reflex below it.

The social reflexes never interrupt an order, except that it greets and crouches back while following or
guarding. No planning call starts while a reflex holds the body.

`agent.mode` is one of five states, and `agent.modes` holds the thresholds. The first two last 3 s past their
cause.

- `emergency`: in lava, alight, at 60 air, or hurt or beset at 6 health. It ends above 200 air and 10 health,
    or out of danger.
- `alert`: a threat within 12 blocks, or any damage. It ends with no threat within 18.
- `working`: a task or a branch of your own has the body.
- `social`: a player speaks, arrives, stares, gives or teabags. It ends after 8 s.
- `idle`: otherwise.
"""

# isort: skip_file

from sapwood.behaviours.actions.fight.danger import Danger as Danger
from sapwood.behaviours.reflexes.idle import idle as idle
from sapwood.trees import Reflex

from sapwood.behaviours.reflexes.cushion import Cushion as Cushion
from sapwood.behaviours.reflexes.cling import Cling as Cling
from sapwood.behaviours.reflexes.leave_lava import LeaveLava as LeaveLava
from sapwood.behaviours.reflexes.leave_fire import LeaveFire as LeaveFire
from sapwood.behaviours.reflexes.dig_out import DigOut as DigOut
from sapwood.behaviours.reflexes.surface import Surface as Surface
from sapwood.behaviours.reflexes.leave_breath import LeaveBreath as LeaveBreath
from sapwood.behaviours.reflexes.dodge_creeper import DodgeCreeper as DodgeCreeper
from sapwood.behaviours.reflexes.dodge import Dodge as Dodge
from sapwood.behaviours.reflexes.leave_portal import LeavePortal as LeavePortal
from sapwood.behaviours.reflexes.shut_doors import ShutDoors as ShutDoors
from sapwood.behaviours.reflexes.drink import DrinkPotion as DrinkPotion
from sapwood.behaviours.reflexes.flee import Flee as Flee
from sapwood.behaviours.reflexes.fight import Fight as Fight
from sapwood.behaviours.reflexes.look_away import LookAway as LookAway
from sapwood.behaviours.reflexes.eat import Eat as Eat
from sapwood.behaviours.reflexes.wear_armour import WearArmour as WearArmour
from sapwood.behaviours.reflexes.forage import Forage as Forage
from sapwood.behaviours.reflexes.sleep import Sleep as Sleep
from sapwood.behaviours.reflexes.shelter import Shelter as Shelter
from sapwood.behaviours.reflexes.recover import recover as recover
from sapwood.behaviours.reflexes.sow import sow as sow
from sapwood.behaviours.reflexes.give_back import GiveBack as GiveBack
from sapwood.behaviours.reflexes.break_camp import break_camp as break_camp
from sapwood.behaviours.reflexes.greet import Greet as Greet
from sapwood.behaviours.reflexes.crouch_back import CrouchBack as CrouchBack
from sapwood.behaviours.reflexes.look import LookAtSpeaker as LookAtSpeaker

_REFLEXES = [each for each in globals().values() if callable(each) and each not in (Danger, idle, Reflex)]


def default_reflexes() -> list[Reflex]:
    """A new set of the built-in reflexes, most urgent first. They doze through a lull."""
    reflexes = [make() for make in _REFLEXES]
    for reflex in reflexes:
        reflex.dozes = True
    return reflexes
