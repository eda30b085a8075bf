import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from sapwood.llm import Model
from sapwood.llm.budget import HOUR, Budget, OverBudget
from sapwood.llm.ledger import Ledger
from tests.llm.asking import HELLO, ask
from tests.llm.endpoint import HANG, Endpoint, Reply


@pytest.fixture
def file(tmp_path):
    return tmp_path / "spending.json"


def budget_in(file, calls=2, **options):
    return Budget(calls, 1000, 0.1, ledger=Ledger(file, "account"), **options)


def test_strangers_can_use_only_their_share_however_often_it_restarts(file):
    with Endpoint(HELLO) as endpoint:
        errors = [ask(endpoint.model(calls_per_hour=20, ledger=file), stranger=True).error for _ in range(3)]
        assert errors[:2] == [None, None]
        assert "strangers' share" in errors[2]
        assert ask(endpoint.model(calls_per_hour=20, ledger=file)).error is None
    assert len(endpoint.requests) == 3


def test_the_cap_on_tokens_lifts_as_the_hour_passes(file):
    now = 0.0
    budget = budget_in(file, clock=lambda: now)
    budget.bill(budget.admit(for_stranger=False), 1000)
    now = HOUR - 120
    with pytest.raises(OverBudget, match="wait 2 min, or raise tokens_per_hour"):
        budget_in(file, clock=lambda: now).admit(for_stranger=False)
    now = HOUR
    budget.admit(for_stranger=False)
    assert budget.spent == (1, 0)


def test_caps_hold_over_a_restart_by_default_and_for_that_model_alone(tmp_path):
    with Endpoint(HELLO) as endpoint:
        assert ask(Model("mock", endpoint.url, "sk-very-secret", calls_per_hour=1)).error is None
        assert "raise calls_per_hour" in ask(Model("mock", endpoint.url, calls_per_hour=1)).error
        assert Model("other", endpoint.url).budget.spent == (0, 0)
    stored = (tmp_path / "data/sapwood/spending.json").read_text()
    assert json.loads(stored)["version"] == 1 and "secret" not in stored


def test_a_call_is_paid_for_though_the_program_is_killed_in_the_middle_of_it():
    with Endpoint(HANG) as endpoint:
        code = (
            f"from tests.llm.asking import ask; from sapwood import Model; ask(Model('m', '{endpoint.url}'))"
        )
        with subprocess.Popen([sys.executable, "-c", code]) as program:
            asked = endpoint.asked.wait(120)
            program.kill()
    calls, tokens = Model("m", endpoint.url).budget.spent
    assert (asked, calls, tokens > 50) == (True, 1, True)


def test_a_refused_request_costs_no_tokens():
    with Endpoint(Reply(status=401)) as endpoint:
        ask(model := endpoint.model())
    assert model.budget.spent == (1, 0)


def test_making_a_model_touches_no_file(tmp_path):
    Model("m", "http://127.0.0.1:1")
    assert not (tmp_path / "data").exists()


def test_programs_that_run_at_once_share_one_cap(file):
    def admitted(_):
        with suppress(OverBudget):
            return budget_in(file, calls=7).admit(for_stranger=False)

    with ThreadPoolExecutor(4) as threads:
        assert len(list(filter(None, threads.map(admitted, range(12))))) == 7


def test_a_clock_that_is_put_back_holds_a_charge_for_an_hour_and_no_longer(file):
    budget_in(file, clock=lambda: 100 * HOUR).admit(for_stranger=False)
    assert budget_in(file, clock=lambda: 0).spent == (1, 0)
    assert budget_in(file, clock=lambda: HOUR).spent == (0, 0)


def test_a_file_of_format_1_is_read(file):
    charge = '{"id":"0123456789abcdef","at":10.5,"for_stranger":false,"tokens":120}'
    file.write_text('{"version":1,"accounts":{"account":[' + charge + "]}}")
    assert budget_in(file, clock=lambda: 20).spent == (1, 120)


@pytest.mark.parametrize("damage", [b"", b'{"version":1,"acc', b"\xff\x00", b'{"version":1,"accounts":[]}'])
def test_a_damaged_file_is_set_aside_and_this_runs_spending_is_kept(file, damage, caplog):
    budget = budget_in(file)
    budget.admit(for_stranger=False)
    file.write_bytes(damage)
    budget.admit(for_stranger=False)
    assert budget_in(file).spent == (2, 0)
    assert "damaged" in caplog.text


@pytest.mark.parametrize(("inside", "warning"), [("", "newer format"), ("no-folder", "cannot be opened")])
def test_without_a_usable_file_the_caps_hold_in_memory_after_one_warning(file, inside, warning, caplog):
    file.write_text('{"version": 2}')
    budget = budget_in(file / inside, calls=1)
    budget.admit(for_stranger=False)
    with pytest.raises(OverBudget):
        budget.admit(for_stranger=False)
    assert (caplog.text.count(warning), file.read_text()) == (1, '{"version": 2}')
