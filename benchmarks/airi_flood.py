"""What a flood on AIRI's bus does to a bot's tick and memory. Run as `python -m benchmarks.airi_flood`.

A simulated bot plays in real time while another process sends it waves of 10,000 events.
A tenth of them are commands.
"""

import multiprocessing
import resource
import statistics
import time
from multiprocessing.connection import Connection

from sapwood import Agent
from sapwood.pace import Pace
from sapwood.sim import World
from sapwood.spark import Character, Emit, Link, LocalBus

BOT = "minecraft-bot"
EVENTS = 10_000
WAVES = 4


def flood(pipe: Connection) -> None:
    with LocalBus() as bus, Character(bus.url) as character:
        answered: set[str | None] = set()
        character.listeners.append(
            lambda bot, event: isinstance(event, Emit) and answered.add(event.event_id)
        )
        pipe.send(bus.url)
        character.wait(lambda: BOT in character.bots)
        while pipe.recv():
            commands = set()
            for number in range(EVENTS):
                if number % 10:
                    character.tell(BOT, f"tip {number}")
                else:
                    commands.add(character.command(BOT, f"go to {number % 7} 64 0"))
            character.wait(lambda commands=commands: commands <= answered, timeout=300)
            pipe.send(len(commands & answered))


def main() -> None:
    pipe, far_end = multiprocessing.Pipe()
    sender = multiprocessing.Process(target=flood, args=(far_end,), daemon=True)
    sender.start()
    world, pace = World.flat(), Pace()
    with Agent(world.join("Bot")) as agent:
        Link(agent, pipe.recv(), token="", name=BOT)
        for wave in range(1, WAVES + 1):
            pipe.send(True)
            ticks = []
            while not pipe.poll():
                start = time.thread_time()
                world.run(agent, ticks=1)
                ticks.append(1000 * (time.thread_time() - start))
                pace.wait()
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(
                f"wave {wave}: {pipe.recv()} commands answered over {len(ticks)} ticks; CPU a tick: median "
                f"{statistics.median(ticks):.1f} ms, worst {max(ticks):.1f} ms; peak memory {peak:.0f} MiB"
            )
    pipe.send(False)
    sender.join()


if __name__ == "__main__":
    main()
