"""Pulls from one durable consumer."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import nats.errors
from nats.aio.client import Client
from nats.aio.msg import Msg

from tieout.hosts.bus.streams import Route

logger = logging.getLogger(__name__)

PULL_SECONDS, TICK_SECONDS = 3, 1
PULL_EXPIRED = "408"


class Puller:
    """Holds no more messages than it works on, and sends heartbeats for each.

    It asks for one message at a time, so that replicas take turns, and for more only while there is a backlog.
    """

    def __init__(self, connection: Client, route: Route, slots: int, handle: Callable[[Msg], Awaitable[None]]) -> None:
        self.connection, self.route, self.slots, self.handle = connection, route, slots, handle
        self.inbox = connection.new_inbox()
        self.held: dict[asyncio.Task[None], Msg] = {}
        self.asked, self.backlog, self.ask_again_at = 0, 0, 0.0

    async def start(self) -> asyncio.Task[None]:
        self.subscription = await self.connection.subscribe(self.inbox, cb=self.receive)
        return asyncio.create_task(self.tick())

    async def tick(self) -> None:
        while True:
            if time.monotonic() >= self.ask_again_at:
                self.asked = 0
            with suppress(nats.errors.Error):
                await self.ask()
                for message in list(self.held.values()):
                    await message.in_progress()
            await asyncio.sleep(TICK_SECONDS)

    async def ask(self) -> None:
        wanted = min(self.slots - len(self.held), max(1, self.backlog))
        if wanted > 0 and self.asked <= 0 and self.connection.is_connected:
            self.asked, self.ask_again_at = wanted, time.monotonic() + PULL_SECONDS + TICK_SECONDS
            request = b'{"batch":%d,"expires":%d}' % (wanted, PULL_SECONDS * 10**9)
            at = f"$JS.API.CONSUMER.MSG.NEXT.{self.route.stream}.{self.route.name}"
            await self.connection.publish(at, request, reply=self.inbox)

    async def receive(self, message: Msg) -> None:
        if message.reply:
            self.asked, self.backlog = self.asked - 1, message.metadata.num_pending
            self.held[asyncio.create_task(self.work(message))] = message
        elif (message.headers or {}).get("Status") == PULL_EXPIRED:
            self.asked = self.backlog = 0
        else:
            self.ask_again_at = 0
        await self.ask()

    async def work(self, message: Msg) -> None:
        try:
            await self.handle(message)
        except Exception:
            logger.exception("%s could not settle a message, which will be delivered again", self.route.name)
        finally:
            del self.held[asyncio.current_task()]  # type: ignore[arg-type]
        await self.ask()

    async def drain(self, seconds: float) -> None:
        """Take no more, finish what is held, and hand back what that time is too short for."""
        self.slots = 0
        with suppress(TimeoutError, nats.errors.Error):
            async with asyncio.timeout(seconds):
                await self.subscription.drain()  # type: ignore[no-untyped-call]
                if self.held:
                    await asyncio.wait(list(self.held))
        for task, message in list(self.held.items()):
            task.cancel()
            with suppress(nats.errors.Error):
                await message.nak()
