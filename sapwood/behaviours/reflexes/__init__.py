"""What an agent does unasked."""

from sapwood.behaviours.reflexes.armour import WearArmour
from sapwood.behaviours.reflexes.creeper import DodgeCreeper
from sapwood.behaviours.reflexes.crouch_back import CrouchBack
from sapwood.behaviours.reflexes.danger import Danger
from sapwood.behaviours.reflexes.dodge import Dodge
from sapwood.behaviours.reflexes.drowning import Surface
from sapwood.behaviours.reflexes.eat import Eat
from sapwood.behaviours.reflexes.fight import Fight
from sapwood.behaviours.reflexes.fire import LeaveFire
from sapwood.behaviours.reflexes.flee import Flee
from sapwood.behaviours.reflexes.forage import Forage
from sapwood.behaviours.reflexes.greet import Greet
from sapwood.behaviours.reflexes.idle import idle
from sapwood.behaviours.reflexes.lava import LeaveLava
from sapwood.behaviours.reflexes.look import LookAtSpeaker
from sapwood.behaviours.reflexes.modes import Mode, Modes
from sapwood.behaviours.reflexes.shelter import Shelter
from sapwood.behaviours.reflexes.sleep import Sleep
from sapwood.behaviours.reflexes.suffocation import DigOut
from sapwood.behaviours.skills.recovery import recover
from sapwood.trees import Reflex

__all__ = [
    "CrouchBack",
    "Danger",
    "DigOut",
    "Dodge",
    "DodgeCreeper",
    "Eat",
    "Fight",
    "Flee",
    "Forage",
    "Greet",
    "LeaveFire",
    "LeaveLava",
    "LookAtSpeaker",
    "Mode",
    "Modes",
    "Shelter",
    "Sleep",
    "Surface",
    "WearArmour",
    "default_reflexes",
    "idle",
]


def default_reflexes() -> list[Reflex]:
    """A new set of the built-in reflexes, most urgent first."""
    return [
        LeaveLava(),
        LeaveFire(),
        DigOut(),
        Surface(),
        DodgeCreeper(),
        Dodge(),
        Flee(),
        Fight(),
        Eat(),
        WearArmour(),
        Forage(),
        Sleep(),
        Shelter(),
        recover(),
        Greet(),
        CrouchBack(),
        LookAtSpeaker(),
    ]
