"""What an agent does unasked, one reflex a file. Importing one here registers it, most urgent first."""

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
