"""Having its pets sit, or follow."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from sapwood.behaviours.actions.pets import own_pets, set_posture
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.tame import PetKind
from sapwood.trees import Script

_POSTURES = {
    **dict.fromkeys(("sit down", "stay", "wait", "stay here", "sit here"), "sit"),
    **dict.fromkeys(("stand", "stand up", "get up", "come", "heel", "follow you", "come along"), "follow"),
}
Posture = Annotated[Literal["sit", "follow"], BeforeValidator(lambda text: _POSTURES.get(str(text), text))]


class Heel(Step):
    """Have your pets sit or follow."""

    orders = (
        "tell|make|have the|your|that {pet} [to] {posture}",
        "tell|make|have [all] [the|your] pet|pets [to] {posture}",
        "call [the|your] pet|pets",
        "call the|your {pet}",
    )
    posture: Posture = "follow"
    pet: PetKind | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        if not (pets := own_pets(ctx, self.pet)):
            raise Impossible(f"I see no {self.pet or 'pet'} that I have tamed, and no other obeys me")
        yield from set_posture(ctx, pets, sitting=self.posture == "sit")

    def done(self, ctx: Context, job: Job) -> bool:
        pets = own_pets(ctx, self.pet)
        return bool(pets) and all(pet.sitting == (self.posture == "sit") for pet in pets)

    def __str__(self) -> str:
        return f"have the {self.pet or 'pets'} {self.posture}"
