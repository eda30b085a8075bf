from pathlib import Path

import pytest

from sapwood.cli.settings import load
from sapwood.errors import SapwoodError


def saved(text, encoding="utf-8"):
    Path("sapwood.toml").write_bytes(text.encode(encoding))


def test_flags_win_over_the_environment_and_that_over_the_file(monkeypatch):
    saved('host = "file"\nport = 1\nusername = "File"\n[persona]\nbravery = 0.9\nvoice = "gruff"')
    monkeypatch.setenv("SAPWOOD_HOST", "environment")
    monkeypatch.setenv("SAPWOOD_PORT", "2")
    monkeypatch.setenv("SAPWOOD_PERSONA__VOICE", "cheery")

    settings = load(port=3, host=None)

    assert (settings.username, settings.host, settings.port) == ("File", "environment", 3)
    assert (settings.persona.bravery, settings.persona.voice) == (0.9, "cheery")


def test_a_file_saved_by_notepad_reads_like_a_clean_one():
    saved('owner = "Alex, Sam"\r\nport = "25566"\r\nbase-url = " http://127.0.0.1:1/v1 "\r\n', "utf-8-sig")
    settings = load()
    assert (settings.owner, settings.port, settings.base_url) == (
        ["Alex", "Sam"],
        25566,
        "http://127.0.0.1:1/v1",
    )


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('ownr = "Alex"', "no setting 'ownr'; did you mean 'owner'"),
        ("[persona]\nbravry = 1", "did you mean 'persona.bravery'"),
        ("[conduct]\nattack_player = true", "did you mean 'conduct.attack_players'"),
        ("[persona]\nport = 1", "no setting 'persona.port'; move 'port' above"),
        ("```toml\nport = 1\n```", "Remove the ``` lines"),
        ("port\u00a0= 1", "non-breaking"),
        (r'memory = "C:\new\bot.db"', "single quotes"),
        ('_env_file = "x"', "no setting 'env_file'"),
        ("port = 99999", "The setting port is wrong"),
        ("host = localhost", "not valid TOML"),
        ("version = 2", "is version 2"),
    ],
)
def test_a_mistake_is_named(text, complaint):
    saved(text)
    with pytest.raises(SapwoodError, match=complaint) as error:
        load()
    assert str(error.value).startswith("sapwood.toml")


def test_airis_own_variables_work_and_its_token_stays_hidden(monkeypatch):
    monkeypatch.setenv("AIRI_WS_BASEURL", "ws://127.0.0.1:1/ws")
    monkeypatch.setenv("AIRI_WS_TOKEN", "hunter2")
    settings = load()
    assert settings.airi == "ws://127.0.0.1:1/ws"
    assert settings.airi_token.get_secret_value() == "hunter2"
    assert "hunter2" not in repr(settings)


def test_a_role_on_another_endpoint_is_not_given_the_planners_key():
    saved(
        'model = "big"\nbase_url = "http://127.0.0.1:1/v1"\napi_key = "secret"\n'
        '[llm]\ndeadline = 5\nchat = {model = "small"}\n'
        'reflect = {model = "other", base_url = "http://127.0.0.1:2/v1"}'
    )
    model = load().language_model()
    assert (model.deadline, model.chat.key, model.reflect.key) == (5, "secret", "")


def test_keys_and_keywords_may_be_in_any_case_and_empty_text_is_left_out():
    saved('version = "1"\nAuth = "Microsoft"\nmodel = ""\nmemory = ""\n[Conduct]\nexposed-only = true')
    settings = load()
    assert (settings.auth, settings.model, settings.memory) == ("microsoft", None, None)
    assert settings.conduct.exposed_only


@pytest.mark.parametrize(("written", "port"), [("true", 0), ("false", None), ("8765", 8765)])
def test_the_dashboard_may_be_switched_on_or_off(written, port):
    saved(f"dashboard = {written}")
    assert load().dashboard == port


def test_a_host_may_carry_its_port():
    saved('host = "127.0.0.1:25570"')
    assert (load().host, load().port, load(port=1).port) == ("127.0.0.1", 25570, 1)
    assert load(host="::1").host == "::1"
    with pytest.raises(SapwoodError, match="give one"):
        load(host="127.0.0.1:2", port=3)


def test_paths_are_relative_to_the_file():
    Path("bots").mkdir()
    Path("bots/one.toml").write_text('memory = "one.db"\n[conduct]\nblueprints = "plans"')
    settings = load(Path("bots/one.toml"))
    assert (settings.memory, Path(settings.conduct.blueprints)) == (Path("bots/one.db"), Path("bots/plans"))


@pytest.mark.parametrize(("name", "value"), [("SAPWOOD_LLM", "fast"), ("SAPWOOD_PORT", "abc")])
def test_a_wrong_variable_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SapwoodError, match=name.removeprefix("SAPWOOD_").lower()):
        load()


def test_conduct_can_be_set_from_the_environment(monkeypatch):
    monkeypatch.setenv("SAPWOOD_CONDUCT__EXPOSED_ONLY", "true")
    assert load().conduct.exposed_only


@pytest.mark.parametrize(
    ("role", "host", "key"),
    [
        ("haiku", "api.anthropic.com", "secret"),
        ("anthropic/haiku", "api.anthropic.com", "secret"),
        ("lmstudio/small", "localhost:1234", ""),
    ],
)
def test_a_role_shares_the_planners_host_and_key_unless_it_names_another_host(monkeypatch, role, host, key):
    for variable in "OPENAI_BASE_URL", "LM_API_TOKEN":
        monkeypatch.delenv(variable, raising=False)
    saved(f'model = "anthropic/big"\napi_key = "secret"\n[llm]\nchat = {{model = "{role}"}}')
    chat = load().language_model().chat
    assert (chat.host, chat.remote_name, chat.key) == (host, role.rpartition("/")[2], key)


def commands(settings):
    return [command.get_secret_value() for command in settings.on_join]


@pytest.mark.parametrize("written", ['["/login hunter2"]', '"/login hunter2"'])
def test_commands_for_joining_come_from_the_file_or_a_variable_and_stay_hidden(monkeypatch, written):
    saved(f"on_join = {written}")
    from_file = load()
    saved("")
    monkeypatch.setenv("SAPWOOD_ON_JOIN", written.strip('"'))
    assert commands(from_file) == commands(load()) == ["/login hunter2"]
    assert "hunter2" not in repr(from_file) + from_file.model_dump_json()


@pytest.mark.parametrize(
    "text",
    [
        "on_join = [/login hunter2]",
        'on_join = [["/login", "hunter2"]]',
        'on_join = {login = "hunter2"}',
        "on_join = '[\"/login hunter2\"'",
        'onjoin = ["/login hunter2"]',
        '[llm]\non_join = ["/login hunter2"]',
    ],
)
def test_no_complaint_about_the_commands_shows_them(text):
    saved(text)
    with pytest.raises(SapwoodError) as error:
        load()
    assert "hunter2" not in str(error.value)


def test_a_servers_password_is_not_sent_to_another_that_a_flag_names(caplog):
    saved('host = "127.0.0.1:25570"\non_join = ["/login hunter2"]')
    assert commands(load(host="localhost", port=1)) == ["/login hunter2"]
    assert commands(load(host="127.0.0.2")) == []
    assert "not sent here" in caplog.text


def test_a_save_means_the_simulator_unless_that_is_turned_off():
    saved('save = "world"')
    assert (load().sim, load(sim=False).sim) == (True, False)
