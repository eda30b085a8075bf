"""What a model is told about the moment. Each section has a size that it never passes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from sapwood.mind import Experience, Persona, Recollection
from sapwood.mind.experiences import one_line
from sapwood.mind.relationships import Relationship

MOST_PEOPLE = 4
LONGEST_LINE = 300
SHORTEST_LINE = 20  # that is worth cutting a longer one to


@dataclass(frozen=True)
class Briefing:
    """`percepts` and `talk` are oldest first. In the other lists, what matters most comes first."""

    world: Sequence[str] = ()
    percepts: Sequence[str] = ()
    hints: Sequence[str] = ()
    people: Mapping[str, Relationship] = field(default_factory=dict)
    recollection: Recollection = field(default_factory=Recollection)
    talk: Sequence[str] = ()

    def __str__(self) -> str:
        return self.text(1)

    def text(self, share: float) -> str:
        """With that share of each section's size. The world now is the last to shrink."""
        found = self.recollection
        people = list(self.people.items())[:MOST_PEOPLE]
        told = {memory.id for name, _ in people for memory in found.about.get(name, ())}
        sections = [
            section("World now", self.world, 1500 * min(1, 4 * share)),
            section("Recent percepts", self.percepts, 300 * share, latest=True),
            section("Hints", self.hints, 600 * share),
            section("Insights", [insight.text for insight in found.insights], 400 * share),
            section(
                "Memories", [memory.text for memory in found.memories if memory.id not in told], 450 * share
            ),
            *(_about(name, relationship, found.about.get(name, ()), share) for name, relationship in people),
            section("Conversation", self.talk, 450 * share, latest=True),
        ]
        return "\n".join(filter(None, sections))


def section(title: str, lines: Sequence[str], room: float, *, latest: bool = False) -> str:
    """As many lines as fit in `room` characters. Each is flattened, so no text can forge a heading."""
    kept = []
    for line in dict.fromkeys(reversed(lines) if latest else lines):
        item = f"- {one_line(line, max(SHORTEST_LINE, min(int(room), LONGEST_LINE)))}"
        if room < len(item) - 2:
            break
        room -= len(item)
        kept.append(item)
    return "\n".join([f"## {title}", *(reversed(kept) if latest else kept)]) if kept else ""


def character(name: str, persona: Persona, setting: str) -> str:
    """The opening of every prompt."""
    traits = [
        *_trait(persona.bravery, "timid", "bold"),
        *_trait(persona.sociability, "reserved", "outgoing"),
    ]
    nature = f" You are {' and '.join(traits)}." if traits else ""
    return f"You are {persona.name or name}, {setting}.{nature} Your voice: {one_line(persona.voice, 240)}."


def _trait(level: float, low: str, high: str) -> list[str]:
    return [low] if level < 0.35 else [high] if level > 0.65 else []


def _about(name: str, relationship: Relationship, memories: Iterable[Experience], share: float) -> str:
    dealings = "".join(
        f", {kind} x{count}" for kind, count in relationship.dealings.items() if kind != "hearsay"
    )
    standing = f"{relationship.standing} (trust {relationship.trust:+.1f}){dealings}"
    return section(
        f"About {one_line(name, 32)}", [standing, *(memory.text for memory in memories)], 300 * share
    )
