"""Carries news to open sockets. It knows no poker.

News is only a nudge that a topic changed. Each process holds one subscription for all of its
listeners to a topic, and writes to their sockets itself: a channel-layer group member for each
socket would take ten times as long.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from uuid import uuid4

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

THIS_PROCESS = uuid4().hex
PUBLISH_SECONDS = 1
RETRY_SECONDS = 2
REJOIN_SECONDS = 6 * 60 * 60  # Groups expire after a day.

_local: defaultdict[str, set[Callable[[], object]]] = defaultdict(set)


def announce(topic: str) -> None:
    """Once the transaction commits, tell every process. The write stands even if this fails."""
    transaction.on_commit(partial(_announce, topic))


def _announce(topic: str) -> None:
    for nudge in tuple(_local.get(topic, ())):
        nudge()
    try:
        async_to_sync(_publish)(topic)
    except Exception as error:
        logger.warning("News could not reach other processes: %r", error)


async def _publish(topic: str) -> None:
    if layer := get_channel_layer():
        message = {"type": "news", "from": THIS_PROCESS}
        await asyncio.wait_for(layer.group_send(topic, message), PUBLISH_SECONDS)


async def follow(topic: str, on_news: Callable[[], None]) -> None:
    """Call `on_news` on this event loop for each announcement of the topic, until cancelled."""
    nudge = partial(asyncio.get_running_loop().call_soon_threadsafe, on_news)
    _local[topic].add(nudge)
    try:
        while True:
            try:
                async with asyncio.timeout(REJOIN_SECONDS):
                    await _listen(topic, on_news)
            except TimeoutError:
                on_news()  # Something may be announced while we rejoin.
            except Exception as error:
                logger.warning("Lost the news from other processes: %r", error)
                await asyncio.sleep(RETRY_SECONDS)
    finally:
        _local[topic].discard(nudge)
        if not _local[topic]:
            del _local[topic]


async def _listen(topic: str, on_news: Callable[[], None]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    channel = await layer.new_channel()
    await layer.group_add(topic, channel)
    try:
        while True:
            if (await layer.receive(channel))["from"] != THIS_PROCESS:
                on_news()
    finally:
        await layer.group_discard(topic, channel)
