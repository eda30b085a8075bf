"""Makes docs/images/demo.gif from a run of `sapwood demo`: python -m scripts.demo_animation

It needs the DejaVu Sans Mono font.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sapwood import Agent
from sapwood.cli.demo import ORDER, OWNER, glade, tell_the_story
from sapwood.cli.terminal import view
from sapwood.game import blocks
from sapwood.game.geometry import Vec
from sapwood.game.overhead import colour_of
from sapwood.sim import World

ANIMATION = Path(__file__).parents[1] / "docs/images/demo.gif"
SIZE, PANEL = (900, 400), 470
LOW, HIGH = (-5, 63, -3), (10, 72, 8)
BLOCK = 15  # pixels
TICKS_A_FRAME, FRAME_MS = 4, 130
FONT = ImageFont.truetype("DejaVuSansMono.ttf", 12)
INK = {"●": "#ffd60a", "✓": "#5fd38d", "✗": "#ff6b6b", "○": "#7d8590", "◌": "#7d8590"}
FIGURES = {"Bot": "#4da3ff", OWNER: "#ff9f0a", "zombie": "#1f6b3a"}


def on_screen(x: float, y: float, z: float) -> tuple[float, float]:
    """Seen from the north-west and above."""
    return 235 + (z - x) * BLOCK, 240 - (x + z) * BLOCK / 2 - (y - 64) * BLOCK


def box(pen: ImageDraw.ImageDraw, low: Vec, high: Vec, colour: Any, opacity: int = 255) -> None:
    (x, y, z), (east, top, south) = low, high
    faces = {
        1.0: [(x, top, z), (east, top, z), (east, top, south), (x, top, south)],
        0.8: [(x, top, z), (east, top, z), (east, y, z), (x, y, z)],
        0.62: [(x, top, z), (x, top, south), (x, y, south), (x, y, z)],
    }
    for light, corners in faces.items():
        fill, edge = ((*(int(part * light * share) for part in colour), opacity) for share in (1, 0.92))
        pen.polygon([on_screen(*corner) for corner in corners], fill, edge)


def things(world: World, pen: ImageDraw.ImageDraw) -> Iterator[tuple[float, Any]]:
    """A way to draw each block, figure and dropped stack, and how near to the eye it is."""
    states = world.terrain.box(LOW, HIGH)
    for up, south, east in np.argwhere(states != blocks.AIR).tolist():
        x, y, z = LOW[0] + east, LOW[1] + up, LOW[2] + south
        state = int(states[up, south, east])
        opacity = 70 if blocks.name_of(state).endswith("_leaves") else 255
        draw = partial(box, pen, (x, y, z), (x + 1, y + 1, z + 1), colour_of(state), opacity)
        yield y - x - z - 1 - 1000 * (up == 0), draw  # The ground is drawn first.
    for thing in world.entities:
        x, y, z = thing.position
        half, height = (0.3, 1.8) if thing.name in FIGURES else (0.15, 0.3)
        colour = bytes.fromhex(FIGURES.get(thing.name, "#f0e0b0")[1:])
        yield (
            y - x - z,
            partial(box, pen, (x - half, y, z - half), (x + half, y + height, z + half), colour),
        )


def frame(world: World, agent: Agent) -> Image.Image:
    image = Image.new("RGB", SIZE, "#bfe1f7")
    pen = ImageDraw.Draw(image, "RGBA")
    for _, draw in sorted(things(world, pen), key=lambda each: each[0]):
        draw()
    for thing in world.entities:
        if thing.name in FIGURES:
            x, y, z = thing.position
            pen.text(
                on_screen(x, y + 2.4, z), thing.name, "white", FONT, "mm", stroke_width=2, stroke_fill="black"
            )
    pen.rectangle((PANEL, 0, *SIZE), "#161b22")
    for row, line in enumerate(view(agent).plain.splitlines()[:21]):
        pen.text((PANEL + 10, 10 + 15 * row), line, INK.get(line.strip()[:1], "white"), FONT)
    pen.rectangle((0, SIZE[1] - 58, *SIZE), "#0d1117")
    for row, (sender, text) in enumerate(world.chat[-3:]):
        pen.text((10, SIZE[1] - 52 + 16 * row), f"<{sender}> {text}", FIGURES[sender], FONT)
    return image


def main() -> None:
    world, frames = glade(), []
    with Agent(world.players["Bot"], owners=[OWNER]) as agent:
        agent.after_tick.append(lambda: world.tick % TICKS_A_FRAME or frames.append(frame(world, agent)))
        tell_the_story(world, agent, ORDER)
        frames.append(frame(world, agent))
    durations = [FRAME_MS] * (len(frames) - 1) + [3000]
    frames[0].save(ANIMATION, save_all=True, append_images=frames[1:], duration=durations, loop=0)


if __name__ == "__main__":
    main()
