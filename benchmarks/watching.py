"""What an open dashboard and a recorder add to real-time play, as a share of one core.

The same minute of work is played at each level. Another process asks for frames as the page does.
"""

import json
import multiprocessing
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from sapwood import Agent
from sapwood.debug import Dashboard, Recorder
from sapwood.pace import Pace
from sapwood.sim import World

SECONDS = 60
LEVELS = ("no dashboard", "a dashboard that no page is watching", "a page open", "and a recording too")


def browse(url: str) -> None:
    opener, since, held = build_opener(ProxyHandler({})), 0, ""
    for _ in range(SECONDS * 4):
        address = f"{url.replace('/?', '/api/frame?')}&since={since}&map={held}"
        frame = json.loads(opener.open(address).read())
        since = frame["entries"][0]["id"] if frame.get("entries") else since
        held = frame["map"]["stamp"] if frame["map"] else held
        time.sleep(0.25)


def share_of_a_core(level: int, folder: Path) -> float:
    world = World.generate(seed=1)
    with Agent(world.join("Bot"), owners=["Alex"]) as agent:
        url, watched = Dashboard(agent).url if level else "", level >= 2
        page = multiprocessing.get_context("spawn").Process(target=browse, args=(url,))
        if level == 3:
            Recorder(agent, folder / "run.rec")
        agent.after_tick.append(Pace().wait)
        agent.order("get 1 iron pickaxe")
        world.run(agent, seconds=1)
        if watched:
            page.start()
        start = time.process_time()
        world.run(agent, seconds=SECONDS)
        share = (time.process_time() - start) / SECONDS
        if watched:
            page.terminate()
    return share


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for level, name in enumerate(LEVELS):
            print(f"{name}: {share_of_a_core(level, Path(scratch)):.2%} of a core")
