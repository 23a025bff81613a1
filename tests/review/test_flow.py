"""The guarantees of a run, with one agent at a time made to misbehave."""

import time

import pytest

import tieout_agents
from support.files import EXAMPLE, review_request
from tieout import AsyncClient
from tieout.hosts.embedded import EmbeddedHost, MemoryLog
from tieout_contracts.audits.review import CoachingPayload, GatePassed, ReviewRequest


async def review(request=None, deadline=60, **agents):
    events = []
    client = AsyncClient(host=EmbeddedHost(deadline, agents))
    return await client.audit(request or review_request(), events.append), events


def altered(name, message, change):
    handle = tieout_agents.load(name)[message]
    return {message: lambda given, run: [change(result) for result in handle(given, run)]}


async def test_the_example_gets_a_whole_report_and_one_completion():
    reply, events = await review()

    assert reply.outcome == "failed"
    assert len({item["id"] for item in reply.result["checklist"]["items"]}) == 46
    assert len(reply.result["unit_economics"]["metrics"]) == 11
    assert [case["name"] for case in reply.result["runway"]["scenarios"]] == ["base", "slow", "crisis", "plan"]
    assert ["Model!T9"] in [finding["cells"] for finding in reply.result["findings"]]
    assert [event.type for event in events].count("run_completed") == 1


@pytest.mark.parametrize("stamp", [{"run_id": "another"}, {"inputs_digest": "0" * 64}])
async def test_a_stale_artifact_is_refused(stamp):
    def restamp(runway):
        return runway.model_copy(update={"stamp": runway.stamp.model_copy(update=stamp)})

    reply, _ = await review(runway=altered("runway", GatePassed, restamp))

    assert (reply.outcome, reply.result) == ("incomplete", None)
    assert "STALE_ARTIFACT: the result of runway" in reply.error


async def test_an_event_computed_from_another_request_is_refused(monkeypatch):
    write = MemoryLog.write

    async def mixing(log, event):
        return await write(
            log, event.model_copy(update={"input_digest": "0" * 64}) if event.type == "runway" else event
        )

    monkeypatch.setattr(MemoryLog, "write", mixing)
    reply, _ = await review()

    assert reply.outcome == "incomplete"
    assert "STALE_ARTIFACT" in reply.error


@pytest.mark.parametrize("handle", [lambda *_: [], lambda *_: [1 / 0]], ids=["silent", "crashed"])
async def test_an_analyst_with_no_result_is_named(handle):
    reply, _ = await review(unit_economics={GatePassed: handle})

    assert (reply.outcome, reply.result) == ("incomplete", None)
    assert "unit_economics" in reply.error
    assert "runway" not in reply.error


async def test_an_agent_that_misses_the_deadline_is_named():
    reply, _ = await review(deadline=1, extractor={ReviewRequest: lambda *_: time.sleep(2) or []})

    assert (reply.outcome, reply.error) == ("incomplete", "No result came from extractor.")


async def test_an_invented_number_fails_gate_2():
    def boast(coaching):
        return coaching.model_copy(update={"strengths": ("ARR has reached $7.77M.",)})

    reply, _ = await review(coach=altered("coach", CoachingPayload, boast))

    assert reply.outcome == "incomplete"
    assert "Gate 2: coach quoted 7.77M" in reply.error


def three_percent_off(series):
    series["revenue"]["points"][5]["value"] *= 1.03


def cash_as_revenue(series):
    series["revenue"]["points"] = series["cash"]["points"]


def forecast_as_actual(series):
    series["revenue"]["points"][20]["actual"] = True


@pytest.mark.parametrize("tamper", [three_percent_off, cash_as_revenue, forecast_as_actual])
async def test_nothing_runs_past_a_closed_gate(tamper):
    inputs = (await AsyncClient().audit({"kind": "extract", "model": EXAMPLE})).result
    tamper(inputs["series"])

    reply, events = await review(review_request(inputs=inputs))

    assert reply.outcome == "needs_input"
    assert reply.result["gate"]["issues"][0]["field"] == "series.revenue"
    assert not {"checklist", "unit_economics", "runway", "coach"} & {event.producer for event in events}


async def test_a_founder_who_contradicts_the_model_is_stopped():
    reply, _ = await review(review_request(company={"cash": 5_000_000}))

    assert reply.outcome == "needs_input"
    assert "FOUNDER_DISAGREES" in [issue["code"] for issue in reply.result["gate"]["issues"]]


def test_each_agent_is_awaited_for_every_message_that_it_handles():
    for name in tieout_agents.names():
        assert all(name in message.to for message in tieout_agents.load(name)), name
