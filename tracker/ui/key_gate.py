"""Keys that arrive together, as they do over SSH, act as if they had been typed one by one.

Textual hands a key to the widget that has the focus at that moment, even if the key before it is about to
move the focus. The gate holds each key back until all that the last one began is done. It does not wait
for threads or timers, so those must never move the focus.
"""

import asyncio
import selectors
from contextlib import suppress

from textual import events
from textual.app import App
from textual.command import CommandPalette
from textual.worker import WorkerCancelled

Typed = events.Key | events.Paste


class IdleSelector(selectors.DefaultSelector):
    """Tells when the event loop is about to sleep, that is, when no task can run."""

    def __init__(self) -> None:
        super().__init__()
        self._idle = asyncio.Event()
        self._idle.set()

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout != 0 and not self._idle.is_set():
            self._idle.set()
            timeout = 0
        return super().select(timeout)

    async def wait_until_idle(self) -> None:
        self._idle.clear()
        await self._idle.wait()


class GatedApp(App[None]):
    """An app with the gate. That needs its own event loop, so it is open under `run_test`."""

    _held: asyncio.Queue[Typed] | None = None
    _released: Typed | None = None

    def gated_loop(self) -> asyncio.AbstractEventLoop:
        """Close the gate, and return the event loop to pass to `run`."""
        self._selector, self._held = IdleSelector(), asyncio.Queue()
        return asyncio.SelectorEventLoop(self._selector)

    async def admit(self, event: events.InputEvent | events.Paste) -> events.Event | None:
        """Return the event that the screen gets for what the user has just done, if any."""
        return event

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif self._held and isinstance(event, Typed) and event is not self._released:
            self._held.put_nowait(event)
        elif admitted := await self.admit(event):
            await super().on_event(admitted)

    def on_ready(self) -> None:
        if self._held:
            self.run_worker(self._release_keys(self._held), group="keys")

    async def _release_keys(self, held: asyncio.Queue[Typed]) -> None:
        while True:
            event = await held.get()
            await self._selector.wait_until_idle()
            if not (isinstance(event, events.Key) and event.is_printable):
                await self._palette_filled()
            drawn = asyncio.Event()
            self.call_after_refresh(drawn.set)
            await drawn.wait()
            await self._selector.wait_until_idle()
            self._released = event
            self.post_message(event)

    async def _palette_filled(self) -> None:
        """Wait for the command palette, which sleeps while it searches, so that enter finds a full list."""
        for worker in list(self.workers):
            if isinstance(worker.node, CommandPalette):
                with suppress(WorkerCancelled):
                    await worker.wait()
