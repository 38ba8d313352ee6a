"""A model server on loopback that gives one reply to everything."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

KEY = "sk-never-to-be-shown"


def http(status, body):
    head = f"HTTP/1.1 {status} X\r\nContent-Type: application/json\r\nConnection: close\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode()


def completion(*texts):
    choices = [
        {"message": {"role": "assistant", "content": t}, "finish_reason": "stop"} for t in texts
    ]
    return http(200, json.dumps({"choices": choices, "usage": {"total_tokens": 500}}))


@asynccontextmanager
async def model_server(monkeypatch, reply, *, slow=False):
    calls = []

    async def answer(reader, writer):
        with suppress(ConnectionError, asyncio.IncompleteReadError, asyncio.CancelledError):
            head = await reader.readuntil(b"\r\n\r\n")
            calls.append(head)
            if not head.startswith(b"POST"):
                writer.write(http(404, "{}"))
            elif slow:
                for byte in reply:
                    writer.write(bytes([byte]))
                    await asyncio.sleep(0.05)
            else:
                writer.write(reply)
            await reader.read()
        writer.close()

    server = await asyncio.start_server(answer, "127.0.0.1", 0)
    port = server.sockets[0].getsockname()[1]
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{port}/v1")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    try:
        yield calls
    finally:
        server.close()
