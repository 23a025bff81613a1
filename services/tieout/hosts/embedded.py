"""Runs the agents in this process, with no server."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

import tieout_agents
from tieout.hosts.runtime import DEFAULT_DEADLINE_SECONDS, Progress, crashed, deliver, give_up
from tieout_contracts.base import Reply
from tieout_contracts.events import DeadlinePassed, Event, RunCompleted
from tieout_shared.agent import Agent

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class EmbeddedHost:
    deadline: float = DEFAULT_DEADLINE_SECONDS
    agents: Mapping[str, Agent] = field(default_factory=dict)
    """Used in place of the shipped agents of the same names."""

    async def run(self, opening: Event, blobs: Mapping[str, bytes], progress: Progress | None = None) -> Reply:
        log = MemoryLog(self.agents, dict(blobs), progress)
        try:
            await log.write(opening)
            await log.settle(self.deadline)
            if not await log.read(opening.run_id, RunCompleted.event_type()):
                await log.call("aggregator", opening.followed_by(DeadlinePassed(), "host"))
        finally:
            for task in log.working:
                task.cancel()
        return log.runs[opening.run_id][RunCompleted.event_type(), 0].open(RunCompleted).reply

    async def close(self) -> None:
        """Nothing outlives a run."""


class MemoryLog:
    """The log of one run and its children. Writing an event starts the agents that it awaits."""

    def __init__(self, agents: Mapping[str, Agent], blobs: dict[str, bytes], progress: Progress | None) -> None:
        self.agents, self.blobs, self.progress = agents, blobs, progress
        self.runs: defaultdict[str, dict[tuple[str, int], Event]] = defaultdict(dict)
        self.working: set[asyncio.Task[None]] = set()

    async def write(self, event: Event) -> bool:
        if self.runs[event.run_id].setdefault((event.type, event.attempt), event) is not event:
            return False
        if self.progress:
            self.progress(event)
        self.working |= {asyncio.create_task(self.call(name, event)) for name in event.awaits}
        return True

    async def read(self, run_id: str, event_type: str, attempt: int = 0) -> Event | None:
        return self.recall(run_id, event_type, attempt)

    def recall(self, run_id: str, event_type: str, attempt: int = 0) -> Event | None:
        return self.runs[run_id].get((event_type, attempt))

    async def history(self, run_id: str) -> list[Event]:
        return list(self.runs[run_id].values())

    async def put_blob(self, run_id: str, digest: str, content: bytes) -> None:
        self.blobs[digest] = content

    async def get_blob(self, run_id: str, digest: str) -> bytes | None:
        return self.blobs.get(digest)

    async def call(self, name: str, event: Event) -> None:
        try:
            agent = self.agents.get(name) or tieout_agents.load(name, event.kind)
            await deliver(name, agent, event, self, claude_allowed=True)
        except Exception as error:
            logger.debug("%s crashed", name, exc_info=True)
            await give_up(name, event, crashed(name, error), self)

    async def settle(self, seconds: float) -> None:
        """Wait until no agent is at work, since nothing more can happen then, or until the deadline."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while self.working and loop.time() < deadline:
            done, _ = await asyncio.wait(self.working, timeout=deadline - loop.time())
            self.working -= done
