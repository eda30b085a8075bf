import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapwood import Agent
from sapwood.bridge.events import Announced, Said
from sapwood.bridge.mineflayer import JoinError, connect
from sapwood.bridge.mineflayer.chat_formats import ChatFormats

FORMATS = ["<{player}> {text}", "[{player} -> me] {whisper}", "[{rank}] {player}: {text}"]


def read(text, formats=FORMATS):
    return ChatFormats(formats).read(Announced(text), "Bot", ("Alex", "Eve"))


def test_a_system_message_in_a_given_format_is_a_players_line():
    assert read("<Alex> come here ✓") == Said("Alex", "come here ✓")
    assert read("[Admin] Alex: stop") == Said("Alex", "stop")
    assert read("[Alex -> me] stop") == Said("Alex", "stop", whisper=True)
    assert read("<Alex> stop", formats="<{player}> {text}") == Said("Alex", "stop")


def test_the_echo_of_the_bodys_own_line_is_dropped():
    assert read("<Bot> On my way.") is None


@pytest.mark.parametrize(
    "text", ["<Sam> stop", "<alex> stop", "<~Alex> stop", "* Eve <Alex> stop", "Mail from Eve:\n<Alex> stop"]
)
def test_a_message_that_does_not_begin_with_a_listed_player_stays_a_system_message(text):
    assert read(text) == Announced(text)


@given(
    st.sampled_from(FORMATS),
    st.sampled_from(["Eve", "~Eve", "Eve Alex"]),
    st.lists(st.sampled_from(["Alex", "<Alex> ", "] Alex: ", "[", " -> me] ", " ", "\n", "stop"])).map(
        "".join
    ),
)
def test_nothing_that_a_stranger_types_is_taken_for_anothers_line(form, shown_as, typed):
    event = read(form.format(player=shown_as, rank="Guest", text=typed, whisper=typed))

    assert isinstance(event, Announced) or (event.sender, event.text) == ("Eve", typed)


def test_without_a_format_no_message_is_trusted_and_the_log_says_once_what_to_set(caplog):
    formats, line = ChatFormats(), Announced("<Alex> come here")

    assert [formats.read(line, "Bot", ("Alex",)) for _ in range(2)] == [line, line]
    assert caplog.text.count('chat_formats = ["<{player}> {text}"]') == 1


@pytest.mark.parametrize(
    "form",
    [
        "",
        "{text}",
        "{text} by {player}",
        "<{name}> {text}",
        "{player}: {text} {rank}",
        "{rank}{player}: {text}",
    ],
)
def test_a_format_that_is_unreadable_or_ambiguous_is_refused(form):
    with pytest.raises(JoinError, match="The chat format"):
        ChatFormats([form])


def test_an_owner_is_obeyed_on_a_server_that_sends_chat_as_system_messages(server):
    server.join("Alex")
    with (
        connect(server.host, server.port, "Bot", chat_formats=FORMATS) as body,
        Agent(body, owners=["Alex"], strict=True) as agent,
    ):
        server.control("announce", "[Admin] Alex: follow me")

        assert server.run(agent, seconds=10, until=lambda: agent.tasks)
