"""The two streams, and the durable consumers that feed the agents."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from nats.js import JetStreamContext
from nats.js.api import ConsumerConfig, DiscardPolicy, RePublish, StreamConfig
from nats.js.errors import NotFoundError

from tieout.hosts.bus.settings import Settings
from tieout.hosts.bus.subjects import INTAKE, LIVE, LOG, OUT, Address, chunk, stream_of
from tieout_contracts.events import DeadlinePassed, RunRequested
from tieout_shared.agent import Agent

ANY = Address()


@dataclass(frozen=True)
class Route:
    """One durable consumer, which all replicas of an agent share. Server 2.9 allows it a single filter."""

    agent: str
    name: str
    pattern: str

    @property
    def stream(self) -> str:
        return stream_of(self.pattern)


REQUESTS = Route("aggregator", "aggregator-requests", ANY.request)
DEADLINES = Route("aggregator", "aggregator-deadlines", ANY.request)


def route_of(agent: str, event_type: str) -> Route:
    return Route(agent, f"{agent}-{event_type}", ANY.event(event_type=event_type))


def routes_of(agents: Mapping[str, Agent]) -> list[Route]:
    routes = []
    for name, agent in agents.items():
        routes += [DEADLINES if one is DeadlinePassed else route_of(name, one.event_type()) for one in agent]
        routes += [REQUESTS] if RunRequested in agent else []
    return routes


def stream_configs(settings: Settings) -> list[StreamConfig]:
    """Only the intake has a size limit: when it is full, the runs that it accepted still have room to end."""
    shared = StreamConfig(
        max_age=settings.retention_days * 24 * 3600,
        num_replicas=settings.replicas,
        max_msgs_per_subject=1,
        discard=DiscardPolicy.NEW,
        discard_new_per_subject=True,
        allow_direct=True,
    )
    return [
        shared.evolve(name=LOG, subjects=[f"{OUT}.>"], republish=RePublish(src=f"{OUT}.>", dest=f"{LIVE}.>")),
        shared.evolve(name=INTAKE, subjects=[ANY.request, chunk(ANY.submitted)], max_bytes=int(settings.intake_bytes)),
    ]


async def provision(jetstream: JetStreamContext, settings: Settings, routes: Iterable[Route], *, update: bool) -> None:
    """Without `update`, what exists stays as it is: a service that starts must not shorten the retention."""
    for stream in stream_configs(settings):
        try:
            await (jetstream.update_stream(stream) if update else jetstream.stream_info(str(stream.name)))
        except NotFoundError:
            await jetstream.add_stream(stream)
    for route in routes:
        if update or not await exists(jetstream, route):
            # Retries and waiting deadlines count as pending, and must never hold up other runs.
            consumer = ConsumerConfig(
                durable_name=route.name, filter_subject=route.pattern, ack_wait=settings.ack_wait, max_ack_pending=-1
            )
            await jetstream.add_consumer(route.stream, consumer)


async def exists(jetstream: JetStreamContext, route: Route) -> bool:
    try:
        await jetstream.consumer_info(route.stream, route.name)
    except NotFoundError:
        return False
    return True
