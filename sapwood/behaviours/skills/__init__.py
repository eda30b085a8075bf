"""What the bot can do when asked. Each skill is one `Step`; the scripts behind them are in `labour`."""

from sapwood.behaviours.conscious import Step
from sapwood.behaviours.skills.attack import Attack
from sapwood.behaviours.skills.building import Build
from sapwood.behaviours.skills.eat import Eat
from sapwood.behaviours.skills.equip import Equip
from sapwood.behaviours.skills.gathering import Harvest, Hunt, Mine
from sapwood.behaviours.skills.giving import Bring, Drop, Give
from sapwood.behaviours.skills.going import Come, Explore, Follow, GoTo
from sapwood.behaviours.skills.guard import Guard
from sapwood.behaviours.skills.heal import Heal
from sapwood.behaviours.skills.making import Craft, Smelt
from sapwood.behaviours.skills.noting import Protect, Remember, Say
from sapwood.behaviours.skills.obtain import Obtain
from sapwood.behaviours.skills.pillar_up import PillarUp
from sapwood.behaviours.skills.placing import Light, Place
from sapwood.behaviours.skills.retreat import Retreat
from sapwood.behaviours.skills.sleep import Sleep
from sapwood.behaviours.skills.stance import Stance
from sapwood.behaviours.skills.storing import Deposit, LookIn, Withdraw
from sapwood.behaviours.skills.using import Close, Open, Use
from sapwood.behaviours.skills.wall_in import WallIn

SKILLS: tuple[type[Step], ...] = (
    Obtain,
    Give,
    Bring,
    GoTo,
    Come,
    Follow,
    Explore,
    Mine,
    Craft,
    Smelt,
    Hunt,
    Harvest,
    Build,
    Place,
    Light,
    Use,
    Open,
    Close,
    Drop,
    Deposit,
    Withdraw,
    LookIn,
    Protect,
    Attack,
    Guard,
    Stance,
    Retreat,
    Heal,
    Equip,
    Eat,
    Sleep,
    PillarUp,
    WallIn,
    Remember,
    Say,
)
"""The default repertoire. Of two that read an order equally well, the earlier wins."""
