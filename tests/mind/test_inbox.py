import asyncio
import threading
import time

import msgspec
from pydantic import BaseModel

from sapwood.errors import SapwoodError
from sapwood.mind import Failure, Inbox, Message, Mind
from sapwood.mind.inbox import DELIVERED_PER_TICK, WAITING_PER_TOPIC


def tick_until(mind, done):
    deadline = time.monotonic() + 60
    while not done():
        assert time.monotonic() < deadline
        mind.tick(mind.journal.tick + 1)
        time.sleep(0.002)


def test_a_message_waits_for_the_tick_and_is_stamped_with_it():
    class Order(BaseModel):
        text: str

    inbox, orders, recorded = Inbox(), [], []
    inbox.on("order", Order, orders.append)
    inbox.listeners.append(recorded.append)
    inbox.post("order", Order(text="come"))
    assert not orders
    inbox.drain(7)
    assert orders == [Order(text="come")]
    assert recorded == [Message(7, "order", '{"text":"come"}')]


def test_a_flood_is_refused_and_spread_over_ticks_without_shutting_out_other_topics():
    inbox, heard = Inbox(), []
    inbox.on("flood", int, heard.append)
    assert sum(inbox.post("flood", n) for n in range(5000)) == WAITING_PER_TOPIC
    assert inbox.post("order", "stop")
    inbox.drain(1)
    assert heard == list(range(DELIVERED_PER_TICK))
    assert inbox.post("flood", 0)


def test_a_payload_of_the_wrong_shape_is_dropped_with_a_reason(caplog):
    inbox, heard = Inbox(), []
    inbox.on("count", int, heard.append)
    inbox.post("count", "three")
    inbox.post("count", 3)
    inbox.drain(1)
    assert heard == [3]
    assert "Expected `int`" in caplog.text


def test_in_lockstep_local_work_arrives_on_the_next_tick_with_no_thread():
    mind, results = Mind(), []
    mind.jobs.run(mind.jobs.expect("where", str, results.append), lambda: threading.current_thread().name)
    assert not results
    mind.tick(1)
    assert results == [threading.current_thread().name]


def test_in_real_time_slow_local_work_holds_up_no_tick_and_keeps_its_order():
    mind, results, disk = Mind(lockstep=False), [], threading.Event()
    mind.jobs.run(mind.jobs.expect("slow", bool, results.append), lambda: disk.wait(60))
    mind.jobs.run(mind.jobs.expect("quick", str, results.append), lambda: "second")
    for tick in range(100):
        mind.tick(tick)
    assert not results
    disk.set()
    tick_until(mind, lambda: len(results) == 2)
    mind.close()
    assert results == [True, "second"]
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("sapwood-memory")]


def test_a_job_that_raises_gives_its_reason():
    async def refuse():
        raise SapwoodError("no luck")

    mind, results = Mind(), []
    mind.jobs.call(mind.jobs.expect("call", int, results.append), refuse)
    tick_until(mind, lambda: results)
    assert results == [Failure("no luck")]
    assert not mind.jobs.calling


def test_a_cancelled_job_is_never_heard_from():
    mind, results = Mind(), []
    finished, endless = (mind.jobs.expect("job", int, results.append) for _ in range(2))
    mind.jobs.run(finished, lambda: 1)
    mind.jobs.call(endless, lambda: asyncio.sleep(3600))
    mind.jobs.cancel(finished)
    mind.jobs.cancel(endless)
    mind.tick(1)
    mind.close()
    assert not results


def test_a_replay_needs_neither_the_memory_file_nor_the_jobs(tmp_path):
    def play(mind, work):
        seen = []
        mind.jobs.delay(mind.jobs.expect("late", str, seen.append), 5, work)
        mind.memory.recall("bread", lambda found: seen.append([memory.text for memory in found.memories]))
        for tick in range(1, 9):
            mind.tick(tick)
            seen.append(mind.trust("Alex"))
        mind.close()
        return seen

    earlier = Mind(memory=tmp_path / "bot.db")
    earlier.experience("gift", "Alex gave me bread", who="Alex")
    earlier.close()
    live, replayed, recorded = Mind(memory=tmp_path / "bot.db"), Mind(), []
    live.inbox.listeners.append(recorded.append)
    original = play(live, lambda: "answer")

    replayed.inbox.replay(msgspec.msgpack.decode(msgspec.msgpack.encode(recorded), type=list[Message]))
    assert play(replayed, lambda: "this must not run") == original
    assert original[:2] == [["Alex gave me bread"], 0.3]
