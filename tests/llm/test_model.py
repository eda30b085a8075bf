import logging
import socket
import subprocess
import sys
import threading
import time
from email.utils import formatdate

import pytest

from sapwood.errors import SapwoodError
from sapwood.llm import Counsel, Model
from sapwood.llm.reasoning import final_answer
from sapwood.mind import Mind
from tests.llm.asking import HELLO, ask, greeting
from tests.llm.endpoint import HANG, Endpoint, Reply

AT_ONCE = {"Retry-After": "0"}


def test_a_name_and_a_base_url_are_enough(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with Endpoint(HELLO) as endpoint:
        answer = ask(endpoint.model())
    assert (answer.text, answer.error, answer.requests) == ('{"say":"Hello!"}', None, 1)
    assert (answer.prompt_tokens, answer.completion_tokens) == (100, 20)


def test_openai_credentials_are_not_sent_to_another_host(monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "private-value")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: private-value\nauthorization: private-value")
    with Endpoint(HELLO) as endpoint:
        ask(endpoint.model())
        ask(endpoint.model(api_key="given-on-purpose\n"))
    assert "private-value" not in str(endpoint.requests)
    assert endpoint.requests[1].headers["authorization"] == "Bearer given-on-purpose"


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("https://api.openai.com/v1", "secret"),
        ("https://eu.api.openai.com/v1", "secret"),
        ("http://api.openai.com/v1", ""),
        ("https://api.openai.com.example/v1", ""),
        ("https://api.openai.com@127.0.0.1/v1", ""),
    ],
)
def test_only_openai_itself_is_given_the_key_from_the_environment(monkeypatch, url, key):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    assert Model("any", base_url=url).key == key


def test_the_key_is_in_no_message_log_or_repr(caplog):
    caplog.set_level(logging.DEBUG)
    with Endpoint(Reply("sk-very-secret is not welcome", status=400)) as endpoint:
        model = endpoint.model(api_key="sk-very-secret")
        answer = ask(model)
    assert "HTTP 400" in answer.error
    assert "sk-very-secret" not in f"{answer} {model!r} {caplog.text}"


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        (Reply(status=401), "API key (HTTP 401)", 1),
        (Reply(status=404), "'mock' (HTTP 404)", 1),
        (Reply(status=429, headers=AT_ONCE), "rate limiting me (HTTP 429)", 4),
        (Reply(status=429, headers={"Retry-After": "3600"}), "try again in 3600 s", 1),
        (Reply(status=429, body={"error": {"code": "insufficient_quota"}}), "out of credit", 1),
        (Reply("overloaded", status=503, headers=AT_ONCE), "HTTP 503 (overloaded)", 4),
        (Reply(body="<html>", headers={"Content-Type": "text/html"}), "not a chat completion", 1),
        (Reply(body={"choices": []}), "not a chat completion", 1),
        (Reply(body={"error": {"message": "upstream is down"}}), "(upstream is down)", 1),
        (Reply(status=400, body=[{"error": {"message": "API key not valid"}}]), "needs an API key", 2),
        (Reply("exceeds the available context size", status=400), "a larger context", 2),
        ("Sure, I would love to help!", "not valid JSON", 3),
        ('{"say": "Hel', "not valid JSON", 3),
        ({"speak": "Hello"}, "say: Field required", 3),
        (Reply('{"say": "la la la', finish_reason="length"), "cut off", 3),
    ],
)
def test_a_failure_names_its_cause_within_four_requests(reply, cause, requests):
    with Endpoint(reply) as endpoint:
        answer = ask(endpoint.model())
    assert cause in answer.error
    assert "\n" not in answer.error
    assert answer.requests == len(endpoint.requests) == requests


def test_retries_and_repairs_share_one_budget():
    busy = Reply(status=429, headers=AT_ONCE)
    with Endpoint(busy, "prose", busy, "more prose", HELLO) as endpoint:
        answer = ask(endpoint.model())
    assert "not valid JSON" in answer.error
    assert len(endpoint.requests) == 4


def test_a_repair_shows_the_model_its_mistake():
    with Endpoint({"speak": "Hello"}, HELLO) as endpoint:
        answer = ask(endpoint.model())
    assert (answer.error, answer.prompt_tokens) == (None, 200)
    assert "Field required" in endpoint.requests[1].prompt


@pytest.mark.parametrize("header", [lambda: "1", lambda: formatdate(time.time() + 2.1, usegmt=True)])
def test_a_retry_waits_as_long_as_the_endpoint_asks(header):
    times = []

    def busy_once(_):
        times.append(time.monotonic())
        return HELLO if len(times) > 1 else Reply(status=429, headers={"Retry-After": header()})

    with Endpoint(busy_once) as endpoint:
        assert ask(endpoint.model()).error is None
    assert times[1] - times[0] >= 1


def test_an_endpoint_that_never_answers_meets_the_deadline():
    with Endpoint(HANG) as endpoint:
        assert "no answer in 0.3 s" in ask(endpoint.model(deadline=0.3)).error


def test_a_closed_port_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{unused.getsockname()[1]}"
        assert f"cannot connect to the model at {host}" in ask(Model("m", f"http://{host}", requests=1)).error


def test_closing_the_mind_hangs_up_and_leaves_no_thread():
    with Endpoint(HANG) as endpoint:
        mind, answers = Mind(), []
        Counsel(mind, endpoint.model()).ask(greeting(), answers.append)
        assert endpoint.asked.wait(60)
        mind.tick(1)
        assert mind.jobs.calling
        mind.close()
        assert endpoint.hung_up.wait(60)
    assert not answers
    assert not [thread for thread in threading.enumerate() if thread.name == "sapwood-call"]


@pytest.mark.parametrize("mode", ["schema", "json", "text"])
def test_a_players_words_reach_the_model_as_they_were_typed(mode):
    with Endpoint(HELLO) as endpoint:
        assert ask(endpoint.model(mode=mode), line="{{ 7 * 7 }} {% x %}").error is None
    assert "Alex: {{ 7 * 7 }} {% x %}" in endpoint.requests[0].prompt


def test_a_tool_call_is_an_answer_in_tools_mode():
    call = {"id": "1", "type": "function", "function": {"name": "Remark", "arguments": '{"say": "Hi"}'}}
    message = {"role": "assistant", "content": None, "tool_calls": [call]}
    with Endpoint(Reply(body={"choices": [{"message": message, "finish_reason": "tool_calls"}]})) as endpoint:
        assert ask(endpoint.model(mode="tools")).text == '{"say":"Hi"}'


def test_a_role_can_have_a_model_of_its_own():
    with Endpoint(HELLO) as big, Endpoint(HELLO) as small:
        model = big.model(chat=small.model())
        ask(model)
    assert (len(big.requests), len(small.requests), model.budget.spent) == (0, 1, (1, 120))


@pytest.mark.parametrize(
    ("content", "answer"),
    [
        ('<think>{"n": 1}</think>{"n": 2}', '{"n": 2}'),
        ('perhaps {"n": 1}</think>\n```json\n{"n": 2}\n```', '{"n": 2}'),
        ('<THINKING>{"n": 1}</THINKING> Here: {"n": 2} Enjoy!', '{"n": 2}'),
        ('{"n": 2}<think>or {"n": 1}</think>', '{"n": 2}'),
        ('<|channel|>analysis<|message|>{"n": 1}<|channel|>final<|message|>{"n": 2}', '{"n": 2}'),
        ('Here:\n```json\n[{"n": 1}, {"n": 2}]\n```', '[{"n": 1}, {"n": 2}]'),
        ('<think>{"n": 1} or maybe', ""),
        ('<think>{"n": 1}</think>', ""),
        ('{"say": "</think> is a tag"}', '{"say": "</think> is a tag"}'),
    ],
)
def test_only_what_lies_outside_the_reasoning_is_the_answer(content, answer):
    assert final_answer(content) == answer


@pytest.mark.parametrize(
    "wrong",
    [{"base_url": "localhost:11434"}, {"mode": "xml"}, {"requests": 9}, {"context": 9}, {"api_key": "“key”"}],
)
def test_a_wrong_setting_is_named(wrong):
    with pytest.raises(SapwoodError, match=next(iter(wrong))):
        Model("any", **{"base_url": "http://127.0.0.1:1", **wrong})


def test_making_a_model_loads_no_client_library():
    code = "import sys, sapwood.llm as llm; llm.Model('m', 'http://127.0.0.1:1'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"openai", "instructor"} & set(loaded.split())
