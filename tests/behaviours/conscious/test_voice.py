from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.behaviours.conscious import Voice
from sapwood.mind.journal import Journal


def spoken(texts, every=0):
    """Say the texts to a server that keeps vanilla's rules for chat, and return what it got."""
    journal, lines, spam = Journal(), [], 0
    voice = Voice(lambda text, to: lines.append((text, to)), journal)
    texts = list(texts)
    while texts or voice.busy:
        journal.tick += 1
        while texts and (not every or journal.tick % every == 0):
            voice.say(*texts.pop(0))
            if every:
                break
        before = len(lines)
        voice.tick()
        spam = max(spam - 1, 0) + 20 * (len(lines) - before)
        assert spam <= 200
    for text, _ in lines:
        assert 0 < len(f"/msg {'n' * 16} {text}".encode("utf-16-le")) // 2 <= 256
        assert text.isprintable() and "§" not in text and not text.lstrip().startswith("/")
    return lines


def test_a_long_reply_and_fifty_notices_all_arrive_in_few_lines():
    reply = " ".join(f"This is sentence {number}." for number in range(40))
    notices = [f"Notice number {number}" for number in range(50)]
    lines = spoken([(reply,), *zip(notices)])
    assert " ".join(text for text, _ in lines).replace(" |", "") == " ".join([reply, *notices])
    assert len(lines) <= 10 and lines[0][0].endswith(".")


def test_whispers_are_never_merged_into_open_chat_and_repeats_are_said_once():
    lines = spoken([("Hello.",), ("The key is here.", "Alex"), ("Hello.",), ("Bye.",)])
    assert lines == [("Hello. Bye.", None), ("The key is here.", "Alex")]


def test_a_backlog_is_bounded_and_keeps_the_latest():
    lines = spoken((f"{number} {'x' * 200}",) for number in range(500))
    assert len(lines) == 40 and lines[-1][0].startswith("499")


def test_steady_talk_stays_under_the_limit():
    assert len(spoken(((f"{number} {'x' * 200}",) for number in range(60)), every=10)) == 60


FRAGMENTS = st.sampled_from(["/op me", "\n/", " ", "§c", "\ud800", "😀" * 150, "x" * 229, ". "]) | st.text()


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(FRAGMENTS, max_size=6).map("".join), max_size=5))
def test_no_text_becomes_a_command_or_gets_the_bot_kicked_and_no_letter_is_lost(texts):
    for text in texts:
        said = "".join(line for line, _ in spoken([(text,)]))
        assert [*filter(str.isalnum, said)] == [*filter(str.isalnum, text)]
    spoken(zip(texts))
