"""What the bot can be ordered to do, one skill a file. Importing one here registers it."""

# isort: skip_file

from sapwood.behaviours.conscious import Step as Step

from sapwood.behaviours.skills.obtain import Obtain as Obtain
from sapwood.behaviours.skills.give import Give as Give
from sapwood.behaviours.skills.bring import Bring as Bring
from sapwood.behaviours.skills.goto import GoTo as GoTo
from sapwood.behaviours.skills.come import Come as Come
from sapwood.behaviours.skills.follow import Follow as Follow
from sapwood.behaviours.skills.find_stronghold import FindStronghold as FindStronghold
from sapwood.behaviours.skills.find_village import FindVillage as FindVillage
from sapwood.behaviours.skills.beat_game import SlayDragon as SlayDragon
from sapwood.behaviours.skills.beat_game import BeatGame as BeatGame
from sapwood.behaviours.skills.explore import Explore as Explore
from sapwood.behaviours.skills.mine import Mine as Mine
from sapwood.behaviours.skills.craft import Craft as Craft
from sapwood.behaviours.skills.smelt import Smelt as Smelt
from sapwood.behaviours.skills.hunt import Hunt as Hunt
from sapwood.behaviours.skills.harvest import Harvest as Harvest
from sapwood.behaviours.skills.make_portal import MakePortal as MakePortal
from sapwood.behaviours.skills.make_farm import MakeFarm as MakeFarm
from sapwood.behaviours.skills.tend import Tend as Tend
from sapwood.behaviours.skills.plant import Plant as Plant
from sapwood.behaviours.skills.make_pen import MakePen as MakePen
from sapwood.behaviours.skills.breed import Breed as Breed
from sapwood.behaviours.skills.cull import Cull as Cull
from sapwood.behaviours.skills.shear import ShearSheep as ShearSheep
from sapwood.behaviours.skills.milk import Milk as Milk
from sapwood.behaviours.skills.building import Build as Build
from sapwood.behaviours.skills.sketch import Sketch as Sketch
from sapwood.behaviours.skills.break_ import Break as Break
from sapwood.behaviours.skills.clear import Clear as Clear
from sapwood.behaviours.skills.flatten import Flatten as Flatten
from sapwood.behaviours.skills.pit import Pit as Pit
from sapwood.behaviours.skills.fill import Fill as Fill
from sapwood.behaviours.skills.tunnel import Tunnel as Tunnel
from sapwood.behaviours.skills.stairs import Stairs as Stairs
from sapwood.behaviours.skills.bridge import Bridge as Bridge
from sapwood.behaviours.skills.demolish import Demolish as Demolish
from sapwood.behaviours.skills.place import Place as Place
from sapwood.behaviours.skills.light import Light as Light
from sapwood.behaviours.skills.use import Use as Use
from sapwood.behaviours.skills.open import Open as Open
from sapwood.behaviours.skills.close import Close as Close
from sapwood.behaviours.skills.drop import Drop as Drop
from sapwood.behaviours.skills.deposit import Deposit as Deposit
from sapwood.behaviours.skills.withdraw import Withdraw as Withdraw
from sapwood.behaviours.skills.empty import Empty as Empty
from sapwood.behaviours.skills.look_in import LookIn as LookIn
from sapwood.behaviours.skills.take_stock import TakeStock as TakeStock
from sapwood.behaviours.skills.protect import Protect as Protect
from sapwood.behaviours.skills.attack import Attack as Attack
from sapwood.behaviours.skills.shoot import ShootDown as ShootDown
from sapwood.behaviours.skills.guard import Guard as Guard
from sapwood.behaviours.skills.stance import Stance as Stance
from sapwood.behaviours.skills.retreat import Retreat as Retreat
from sapwood.behaviours.skills.heal import Heal as Heal
from sapwood.behaviours.skills.equip import Equip as Equip
from sapwood.behaviours.skills.unequip import Unequip as Unequip
from sapwood.behaviours.skills.eat import Eat as Eat
from sapwood.behaviours.skills.sleep import Sleep as Sleep
from sapwood.behaviours.skills.pillar_up import PillarUp as PillarUp
from sapwood.behaviours.skills.wall_in import WallIn as WallIn
from sapwood.behaviours.skills.remember import Remember as Remember
from sapwood.behaviours.skills.stay import Stay as Stay
from sapwood.behaviours.skills.walk import Walk as Walk
from sapwood.behaviours.skills.face import Face as Face
from sapwood.behaviours.skills.pick_up import PickUp as PickUp
from sapwood.behaviours.skills.give_all import GiveAll as GiveAll
from sapwood.behaviours.skills.fell import Fell as Fell
from sapwood.behaviours.skills.sort import Sort as Sort
from sapwood.behaviours.skills.where_is import WhereIs as WhereIs
from sapwood.behaviours.skills.fish import Fish as Fish
from sapwood.behaviours.skills.sail import Sail as Sail
from sapwood.behaviours.skills.disembark import Disembark as Disembark
from sapwood.behaviours.skills.tame import Tame as Tame
from sapwood.behaviours.skills.heel import Heel as Heel
from sapwood.behaviours.skills.enchant import Enchant as Enchant
from sapwood.behaviours.skills.repair import Repair as Repair
from sapwood.behaviours.skills.combine import Combine as Combine
from sapwood.behaviours.skills.rename import Rename as Rename
from sapwood.behaviours.skills.upgrade import Upgrade as Upgrade
from sapwood.behaviours.skills.brew import Brew as Brew
from sapwood.behaviours.skills.drink import Drink as Drink
from sapwood.behaviours.skills.buy import Buy as Buy
from sapwood.behaviours.skills.sell import Sell as Sell
from sapwood.behaviours.skills.offers import Offers as Offers
from sapwood.behaviours.skills.keep import Keep as Keep
from sapwood.behaviours.skills.restock import Restock as Restock
from sapwood.behaviours.skills.every import Every as Every
from sapwood.behaviours.skills.when import When as When
from sapwood.behaviours.skills.if_ import If as If
from sapwood.behaviours.skills.if_ import Unless as Unless
from sapwood.behaviours.skills.jobs import ListJobs as ListJobs
from sapwood.behaviours.skills.cancel import CancelJob as CancelJob
from sapwood.behaviours.skills.learn import Learn as Learn
from sapwood.behaviours.skills.say import Say as Say

SKILLS: tuple[type[Step], ...] = tuple(
    each for each in globals().values() if isinstance(each, type) and each is not Step
)
"""The default repertoire. Of two that read an order equally well, the earlier wins."""
