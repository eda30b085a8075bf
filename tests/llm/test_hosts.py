"""Default settings against stand-ins that refuse what the real hosts refuse."""

import json

import pytest

from sapwood.errors import SapwoodError
from sapwood.llm import Model
from sapwood.llm.hosts import HOSTS
from sapwood.llm.planner import Setback
from sapwood.llm.synthesiser import reflect
from sapwood.mind import Experience, Goal, Recollection
from tests.llm import hosts
from tests.llm.asking import HELLO, PLAN, ask, full_briefing, planning
from tests.llm.endpoint import Endpoint, Reply

each_host = pytest.mark.parametrize("host", hosts.ALL)
each_mode = pytest.mark.parametrize("mode", ["schema", "json", "tools", "text"])
INSIGHT = {"insights": [{"evidence": [1], "text": "Sam is rough.", "goal": ""}], "goals": []}


@pytest.fixture
def named(monkeypatch):
    """Make a model as HOST/mock, whose calls go to an endpoint on loopback."""

    def model(endpoint, **options):
        host = HOSTS[endpoint.host.__name__]
        for variable in host.key_variables:
            monkeypatch.setenv(variable, f"the {variable}")
        monkeypatch.setattr("sapwood.llm.hosts.address_of", lambda _: endpoint.url)
        return Model(f"{endpoint.host.__name__}/mock", **options)

    return model


def reflection(text="Sam hit me", count=2):
    memories = tuple(Experience("hit", f"{text} {number}", 0.8, id=number) for number in range(count))
    return reflect("You are Bot.", Recollection(memories), [Goal(1, text, text)], ["goto"])


def plan_in(answer):
    assert answer.error is None
    return json.loads(answer.text)


@each_host
def test_every_role_works_by_a_bare_base_url_and_a_refusal_is_met_once(host):
    with Endpoint(PLAN, HELLO, INSIGHT, PLAN, host=host) as endpoint:
        model = endpoint.model()
        assert plan_in(ask(model, planning())) == PLAN
        assert plan_in(ask(model)) == HELLO
        assert plan_in(ask(model, reflection())) == INSIGHT
        assert ask(model, planning()).requests == 1
    refused = any(request.refused for request in endpoint.requests)
    assert refused == (host in (hosts.openai, hosts.openrouter, hosts.deepseek))


@each_host
def test_a_named_host_gets_its_own_key_and_a_request_that_it_takes(host, named):
    with Endpoint(PLAN, host=host) as endpoint:
        model = named(endpoint)
        answer = ask(model, planning())
    assert plan_in(answer) == PLAN
    assert answer.requests == (2 if host is hosts.openrouter else 1)
    key = next((f"the {variable}" for variable in model.provider.key_variables), "none")
    sent = endpoint.requests[0]
    assert (sent.body["model"], sent.headers["authorization"]) == ("mock", f"Bearer {key}")


def test_an_unknown_host_gets_no_temperature_no_limits_and_few_unions():
    with Endpoint(PLAN, INSIGHT) as endpoint:
        ask(endpoint.model(), planning())
        ask(endpoint.model(), reflection())
        ask(endpoint.model(temperature=0), reflection())
    plan, insight, asked = endpoint.requests
    for request in plan, insight:
        assert "temperature" not in request.body
        assert "maxItems" not in json.dumps(request.body)
        assert json.dumps(request.schema).count("anyOf") <= 16
    assert asked.body["temperature"] == 0


def test_a_local_server_holds_its_model_to_the_limits(named):
    with Endpoint(PLAN, host=hosts.llamacpp) as endpoint:
        ask(named(endpoint), planning())
    assert endpoint.requests[0].schema["properties"]["steps"]["maxItems"] == 16


def test_tools_mode_offers_a_tool_with_every_step():
    with Endpoint(PLAN) as endpoint:
        ask(endpoint.model(mode="tools"), planning())
    step = endpoint.requests[0].body["tools"][0]["function"]["parameters"]["properties"]["steps"]["items"]
    assert {"bring", "stop"} <= set(step["properties"]["do"]["enum"]) and "item" in step["properties"]


def test_a_plan_past_the_limit_that_was_not_sent_is_still_refused():
    with Endpoint({**PLAN, "steps": PLAN["steps"] * 17}) as endpoint:
        assert "at most 16" in ask(endpoint.model(), planning()).error


def test_a_refused_temperature_that_the_user_asked_for_is_named():
    with Endpoint(HELLO, host=hosts.anthropic) as endpoint:
        assert "`temperature` is deprecated" in ask(endpoint.model(temperature=0.5)).error


def test_a_refusal_that_had_nothing_to_do_with_the_schema_does_not_cost_it():
    with Endpoint(Reply(status=400), Reply(status=400), HELLO) as endpoint:
        model = endpoint.model()
        assert "HTTP 400" in ask(model).error
        assert ask(model).error is None
    assert endpoint.requests[-1].schema


@each_host
@each_mode
def test_every_mode_works_on_every_host(host, mode):
    with Endpoint(PLAN, host=host) as endpoint:
        assert plan_in(ask(endpoint.model(mode=mode), planning())) == PLAN


@each_mode
@pytest.mark.parametrize(
    "filler",
    ["a chest at -1204 64 3877 holds 17 polished_deepslate", "箱子里有石头" * 9],
    ids=["numbers", "Chinese"],
)
def test_a_full_briefing_and_two_repairs_fit_a_small_context_with_room_to_answer(mode, filler):
    wish = "please get me " + "some oak logs and " * 60
    request = planning(wish, full_briefing(filler), Setback(["get 3 oak_log"] * 8, "it was too far " * 30))
    junk = {"steps": [{"do": "obtain", "item": "x1_" * 300}] * 9, "say": ""}
    with Endpoint(junk, junk, PLAN) as endpoint:
        answer = ask(endpoint.model(mode=mode), request)
    assert (plan_in(answer), answer.requests) == (PLAN, 3)
    for sent in endpoint.requests:
        assert hosts.prompt_tokens(sent.body) + hosts.cap(sent.body) <= hosts.SMALL_CONTEXT
        assert hosts.cap(sent.body) >= 200
        assert "please get me" in sent.prompt
    assert "world 0" in endpoint.requests[0].prompt


@each_mode
def test_ollama_is_never_made_to_drop_the_briefing(mode):
    with Endpoint(PLAN, host=hosts.ollama) as endpoint:
        ask(endpoint.model(mode=mode), planning(briefing=full_briefing()))
    assert "world 0" in endpoint.requests[-1].prompt


def test_a_larger_context_is_given_the_whole_briefing_and_a_shortened_prompt_is_reported():
    request = planning(briefing=full_briefing("箱子里有石头" * 9))
    with Endpoint(PLAN) as endpoint:
        whole, cut = ask(endpoint.model(context=16_000), request), ask(endpoint.model(context=2600), request)
    assert request.turns[1].content in endpoint.requests[0].prompt and not whole.prompt
    assert endpoint.requests[1].body["messages"][1]["content"] in cut.prompt != request.prompt


def test_a_long_reflection_fits_and_keeps_every_memory_that_may_be_cited():
    with Endpoint(INSIGHT, host=hosts.vllm) as endpoint:
        assert ask(endpoint.model(), reflection("at -1204 64 3877 " * 11, count=40)).requests == 1
    assert all(f"- {number}. " in endpoint.requests[0].prompt for number in range(1, 41))


@each_host
def test_a_model_that_thinks_past_the_cap_is_given_more_room_and_keeps_it(host):
    with Endpoint(PLAN, host=host, thinking=2500) as endpoint:
        model = endpoint.model()
        assert plan_in(ask(model, planning())) == PLAN
        assert ask(model, planning()).requests == 1


def test_a_model_that_never_stops_thinking_is_told_not_to():
    with Endpoint(HELLO, host=hosts.ollama, thinking=10**6) as endpoint:
        assert ask(endpoint.model()).error is None
    assert [request.body.get("reasoning_effort") for request in endpoint.requests] == [None, None, "none"]


def test_ollama_by_name_is_told_not_to_think_from_the_start(monkeypatch):
    with Endpoint(HELLO, host=hosts.ollama, thinking=10**6) as endpoint:
        monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{endpoint.server_port}")
        assert ask(Model("ollama/mock")).requests == 1


def test_a_cap_that_the_user_set_is_kept_and_not_tried_twice():
    with Endpoint(HELLO, thinking=500) as endpoint:
        answer = ask(endpoint.model(max_tokens=300))
    assert ("cut off at 300 tokens" in answer.error, answer.requests) == (True, 1)


def test_a_model_that_rambles_is_asked_again_and_given_no_more_room():
    with Endpoint(Reply('{"say": "' + "la " * 2000, finish_reason="length"), HELLO) as endpoint:
        assert ask(endpoint.model()).error is None
    assert [hosts.cap(request.body) for request in endpoint.requests] == [2000, 2000]


def test_a_model_that_a_grammar_keeps_in_its_reasoning_is_asked_without_one():
    stuck = {"choices": [{"message": {"role": "assistant", "content": "", "reasoning_content": "{}"}}]}
    with Endpoint(lambda sent: Reply(body=stuck) if "response_format" in sent.body else HELLO) as endpoint:
        assert plan_in(ask(endpoint.model())) == HELLO


@pytest.mark.parametrize(
    ("name", "base_url", "host", "remote_name", "key"),
    [
        ("gpt-5", None, "api.openai.com", "gpt-5", "OPENAI"),
        ("anthropic/claude", None, "api.anthropic.com", "claude", "ANTHROPIC"),
        ("Gemini/flash", None, "generativelanguage.googleapis.com", "flash", "GOOGLE"),
        ("openrouter/anthropic/claude", None, "openrouter.ai", "anthropic/claude", "OPENROUTER"),
        ("ollama/hf.co/a/b:q4", None, "localhost:11434", "hf.co/a/b:q4", ""),
        ("llama.cpp/any", None, "localhost:8080", "any", ""),
        (
            "anthropic/claude",
            "https://openrouter.ai/api/v1",
            "openrouter.ai",
            "anthropic/claude",
            "OPENROUTER",
        ),
        ("anthropic/claude", "http://127.0.0.1:1/v1", "127.0.0.1:1", "anthropic/claude", ""),
        ("claude", "http://api.anthropic.com/v1", "api.anthropic.com", "claude", ""),
        ("Qwen/Qwen3-8B", "http://127.0.0.1:1/v1", "127.0.0.1:1", "Qwen/Qwen3-8B", ""),
    ],
)
def test_a_name_decides_the_address_and_the_address_the_key(
    monkeypatch, name, base_url, host, remote_name, key
):
    monkeypatch.delenv("OLLAMA_HOST", raising=False)
    for owner in "OPENAI", "ANTHROPIC", "GOOGLE", "OPENROUTER":
        monkeypatch.setenv(f"{owner}_API_KEY", owner)
    model = Model(name, base_url)
    assert (model.host, model.remote_name, model.key) == (host, remote_name, key)


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ("0.0.0.0", "http://localhost:11434/v1"),
        (":9", "http://localhost:9/v1"),
        ("[::1]", "http://[::1]:11434/v1"),
        ("https://127.0.0.1/llm/", "https://127.0.0.1/llm/v1"),
        ("http://127.0.0.1:9/v1", "http://127.0.0.1:9/v1"),
    ],
)
def test_ollamas_variable_is_read_as_ollama_reads_it(monkeypatch, given, url):
    monkeypatch.setenv("OLLAMA_HOST", given)
    assert Model("ollama/any").url == url


def test_a_gateway_in_the_environment_keeps_its_key_and_its_names(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1")
    through = Model("anthropic/claude", api_key="the gateway's")
    assert (through.host, through.remote_name) == ("127.0.0.1:1", "anthropic/claude")
    assert Model("lmstudio/any").host == "localhost:1234"


def test_an_unknown_host_and_a_missing_key_are_named():
    with pytest.raises(SapwoodError, match=r"no model host called 'olama'.*ollama"):
        Model("olama/any")
    assert "set DEEPSEEK_API_KEY" in Model("deepseek/any").missing_key
