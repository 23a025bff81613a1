"""Hosts agents on the bus: a durable consumer for each message that an agent handles."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable, Mapping
from datetime import UTC, datetime
from functools import partial

from faststream import AckPolicy
from faststream.nats import JStream, NatsBroker, NatsMessage, PullSub
from nats.aio.msg import Msg
from nats.js.api import ConsumerConfig

from tieout.hosts.bus.log import STREAM, StreamLog, subject
from tieout.hosts.runtime import deliver, give_up
from tieout_contracts.events import DeadlinePassed, RunCompleted, RunRequested
from tieout_shared.agent import Agent

logger = logging.getLogger(__name__)

ACK_WAIT_SECONDS = 30


async def serve(url: str, agents: Mapping[str, Agent], deadline: float) -> None:
    broker = NatsBroker(url, max_reconnect_attempts=-1, logger=None)
    log = await StreamLog.open(await broker.connect())
    for name, agent in agents.items():
        for message in agent:
            if message is DeadlinePassed:
                subscribe(broker, "deadlines", RunRequested.event_type(), partial(watch, agent, deadline, log))
            else:
                event_type = message.event_type()
                subscribe(broker, f"{name}-{event_type}", event_type, partial(work, name, agent, log))
    stopping = asyncio.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(stop, stopping.set)
    await broker.start()
    logger.info("Serving %s", ", ".join(agents))
    await stopping.wait()
    await broker.stop()


def subscribe(broker: NatsBroker, durable: str, event_type: str, handle: Callable[[Msg], Awaitable[None]]) -> None:
    async def on_message(message: NatsMessage) -> None:
        await handle(message.raw_message)

    broker.subscriber(
        subject(event_type=event_type),
        stream=JStream(STREAM, declare=False),
        durable=durable,
        pull_sub=PullSub(batch_size=1),
        # Every waiting deadline holds one pending slot.
        config=ConsumerConfig(ack_wait=ACK_WAIT_SECONDS, max_ack_pending=100_000),
        ack_policy=AckPolicy.MANUAL,
        no_reply=True,
    )(on_message)


async def work(name: str, agent: Agent, log: StreamLog, message: Msg) -> None:
    event = await log.decode(message.data)
    delivery = asyncio.create_task(deliver(name, agent, event, log))
    while (await asyncio.wait([delivery], timeout=ACK_WAIT_SECONDS / 3))[1]:
        await message.in_progress()
    if error := delivery.exception():
        logger.error("%s crashed on run %s", name, event.run_id, exc_info=error)
        await give_up(name, event, error, log)
    await message.ack()


async def watch(aggregator: Agent, deadline: float, log: StreamLog, message: Msg) -> None:
    """The request's own redelivery is the timer."""
    left = deadline - (datetime.now(UTC) - message.metadata.timestamp).total_seconds()
    if left > 0:
        return await message.nak(delay=left)
    event = await log.decode(message.data)
    if not await log.read(event.run_id, RunCompleted.event_type()):
        await deliver("aggregator", aggregator, event.followed_by(DeadlinePassed(), "host"), log)
    return await message.ack()
