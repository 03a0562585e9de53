"""A relay on this machine that makes a local server seem far away."""

import asyncio
import contextlib
import threading
from collections.abc import Iterator


async def _carry(
    source: asyncio.StreamReader, sink: asyncio.StreamWriter, delay: float
) -> None:
    def deliver(chunk: bytes) -> None:
        if not sink.is_closing():
            sink.write(chunk)

    loop = asyncio.get_running_loop()
    with contextlib.suppress(ConnectionError):
        while chunk := await source.read(2**18):
            loop.call_later(delay, deliver, chunk)
    await asyncio.sleep(delay)
    sink.close()


@contextlib.contextmanager
def delayed(port: int, round_trip: float) -> Iterator[int]:
    """Yield another port, which leads to this one and back in so many seconds."""

    async def connect(near_in: asyncio.StreamReader, near_out: asyncio.StreamWriter) -> None:
        far_in, far_out = await asyncio.open_connection("127.0.0.1", port)
        half = round_trip / 2
        await asyncio.gather(_carry(near_in, far_out, half), _carry(far_in, near_out, half))

    async def stop() -> None:
        server.close()
        open_lines = asyncio.all_tasks() - {asyncio.current_task()}
        if open_lines:
            await asyncio.wait(open_lines, timeout=2)

    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    starting = asyncio.start_server(connect, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        asyncio.run_coroutine_threadsafe(stop(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
