"""The review's graph with agents that do no work. The joins and the guard are the real ones."""

import sys

from tieout.hosts.bus.service import run_service
from tieout.hosts.bus.settings import Settings
from tieout_agents.aggregator.agent import complete, expire
from tieout_agents.aggregator.guard import check_current, gather
from tieout_contracts.base import Message
from tieout_contracts.events import DeadlinePassed, Finished, RunRequested


class Step(Message):
    text: str


def step(name, *to):
    return type(name, (Step,), {"to": to, "__module__": __name__})


Admitted = step("Admitted", "extractor")
Extracted = step("Extracted", "formula_auditor")
Audited = step("Audited", "validator")
Passed = step("Passed", "checklist", "unit_economics", "runway")
ANALYSES = {name: step(name.title().replace("_", ""), "aggregator") for name in Passed.to}
Composed = step("Composed", "coach")
Coached = step("Coached", "aggregator")


def answering(message):
    return lambda given, _: [message(text=given.text)]


def compose(given, run):
    if events := gather(run, *ANALYSES.values(), Passed):
        yield check_current(events, run) or Composed(text=given.text)


def finish(given, run):
    if events := gather(run, *ANALYSES.values(), Coached, Passed):
        yield from complete(check_current(events, run) or Finished(outcome="passed", result=dict(given)), run)


AGENTS = {
    "aggregator": {
        RunRequested: lambda given, _: [Admitted(text=given.request["text"])],
        DeadlinePassed: expire,
        Coached: finish,
        **dict.fromkeys(ANALYSES.values(), compose),
    },
    "extractor": {Admitted: answering(Extracted)},
    "formula_auditor": {Extracted: answering(Audited)},
    "validator": {Audited: answering(Passed)},
    "coach": {Composed: answering(Coached)},
    **{name: {Passed: answering(analysis)} for name, analysis in ANALYSES.items()},
}

if __name__ == "__main__":
    run_service(AGENTS, Settings.read(nats_url=sys.argv[1]))
