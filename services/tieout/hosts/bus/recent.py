"""The latest events that this process has seen. An event never changes, so one that is here needs no read."""

from collections import deque

from tieout_contracts.events import Event


class Recent:
    MAX_BYTES, MAX_EVENTS = 4 * 2**20, 4096

    def __init__(self) -> None:
        self.events: dict[tuple[str, str], Event] = {}
        self.sizes: deque[tuple[tuple[str, str], int]] = deque()
        self.size = 0

    def add(self, key: tuple[str, str], event: Event, size: int) -> None:
        if key not in self.events:
            self.events[key] = event
            self.sizes.append((key, size))
            self.size += size
        while self.size > self.MAX_BYTES or len(self.events) > self.MAX_EVENTS:
            oldest, freed = self.sizes.popleft()
            del self.events[oldest]
            self.size -= freed
