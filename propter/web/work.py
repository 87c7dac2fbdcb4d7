"""Runs the API's blocking calls beside the server, only so many at once."""

import asyncio
import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, TypeVar

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from propter.api import KnowledgeBase
from propter.kb.sandbox import Limits, Query, QueryPool, Written
from propter.web.settings import MOST_WAITING, Settings

Result = TypeVar("Result")
KEPT = 8


class Lane:
    """Those that wait hold no thread, so a full lane never slows another."""

    def __init__(self, width: int, patience: float) -> None:
        self._free = asyncio.Semaphore(width)
        self._patience = patience
        self._waiting = 0

    async def run(self, job: Callable[[], Result]) -> Result:
        try:
            return await self._in_turn(job)
        except asyncio.CancelledError:  # only a shutdown cancels a request
            raise HTTPException(503, "The server is stopping.") from None

    async def _in_turn(self, job: Callable[[], Result]) -> Result:
        busy = HTTPException(503, "The server is busy. Try again soon.", {"Retry-After": "5"})
        if self._waiting >= MOST_WAITING:
            raise busy
        self._waiting += 1
        try:
            async with asyncio.timeout(self._patience):
                await self._free.acquire()
        except TimeoutError:
            raise busy from None
        finally:
            self._waiting -= 1
        try:
            return await run_in_threadpool(job)
        finally:
            self._free.release()


class Work:
    """The knowledge base, with a lane for each kind of call."""

    def __init__(self, kb: KnowledgeBase, settings: Settings) -> None:
        self.kb, self.settings = kb, settings
        self.pool = QueryPool(Limits(settings.timeout, settings.max_memory, settings.max_result))
        patience = max(settings.timeout, Settings.timeout)
        self.queries = Lane(settings.max_queries, patience)
        self.reading, self.layers = Lane(2, patience), Lane(2, patience)
        self.questions, self.findings, self.writing = (Lane(1, patience) for _ in range(3))
        self._slot: Callable[[str, str], list[bytes]] = lru_cache(KEPT)(lambda _state, _key: [])

    def recall(self, key: str, make: Callable[[], bytes]) -> bytes:
        """Keeps the last few things made, for as long as the knowledge base stays as it is."""
        slot = self._slot(self.kb.state(), key)
        if not slot:
            slot.append(make())
        return slot[0]

    async def sparql(self, query: Query, request: Request) -> Written:
        """The query ends when its client leaves."""
        abandoned = threading.Event()

        async def watch() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            abandoned.set()

        watcher = asyncio.create_task(watch())
        try:
            return await self.queries.run(lambda: self.kb.sparql(query, self.pool, abandoned))
        finally:
            abandoned.set()
            watcher.cancel()


async def _work(request: Request) -> Work:
    work: Work = request.app.state.work
    return work


Shared = Annotated[Work, Depends(_work)]
