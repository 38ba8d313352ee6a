"""The embedded server's life, with the real 135M model."""

import asyncio
import os
import sys

import httpx2
import psutil
import pytest

from stoppress.models.embedded.catalogue import SMALLEST, choose
from stoppress.models.embedded.notice import is_alive, read_notice
from stoppress.models.llm import Message, ModelUnavailable, Request
from stoppress.models.source import ModelSource

WORKER = """
import asyncio, sys
from stoppress.models.source import ModelSource

async def main():
    async with ModelSource(sys.argv[1]) as source:
        await source.wait_ready()
        print("ready", flush=True)
        await asyncio.Event().wait()

asyncio.run(main())
"""
SPEC = f"local:{SMALLEST}"
CAPITAL = Request((Message("user", "What is the capital of France?"),), temperature=0)


@pytest.fixture
def folder(tiny_gguf, tmp_path, monkeypatch):
    """A cache of its own that holds the model, and no hub."""
    monkeypatch.setenv("STOPPRESS_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_ENDPOINT", "http://127.0.0.1:9")
    weights = choose(SMALLEST)
    weights.folder.mkdir(parents=True)
    weights.gguf.symlink_to(tiny_gguf)
    return weights.folder


@pytest.fixture
async def worker(folder):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", WORKER, SPEC, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert await asyncio.wait_for(process.stdout.readline(), 60) == b"ready\n"
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def until(condition):
    for _ in range(1200):
        if condition():
            return
        await asyncio.sleep(0.05)
    pytest.fail("It never happened.")


async def replaced(source, folder, old):
    await until(lambda: not source.status.ready)
    await until(lambda: source.status.ready)
    assert not is_alive(old.pid, old.born)
    assert "Paris" in (await source.model.generate(CAPITAL, seconds=60)).samples[0].text
    return read_notice(folder)


async def test_it_starts_offline_obeys_a_grammar_restarts_and_ends(folder, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-for-this")
    async with ModelSource(SPEC) as source:
        await source.wait_ready()
        first = read_notice(folder)
        request = Request("Pets:", n=12, grammar='root ::= " cats" | " dogs"', logprobs=True)
        samples = (await source.model.generate(request, seconds=60)).samples
        assert len(samples) == 12
        assert all(sample.text in (" cats", " dogs") and sample.logprobs for sample in samples)

        for said, tokens in ((" Paris", 1), (" a lettuce", 2)):
            request = Request("The capital of France is", logprobs=True, dictated=said)
            (sample,) = (await source.model.generate(request, seconds=60)).samples
            assert (sample.text, len(sample.logprobs)) == (said, tokens)
            assert (sum(sample.logprobs) > -5) == (said == " Paris")

        async with httpx2.AsyncClient(trust_env=False) as stranger:
            assert (await stranger.post(f"{first.url}/completions", json={})).status_code == 401
        assert os.name == "nt" or (folder / "server.json").stat().st_mode & 0o077 == 0
        assert "OPENAI_API_KEY" not in psutil.Process(first.pid).environ()

        psutil.Process(first.pid).kill()
        second = await replaced(source, folder, first)
    assert not is_alive(second.pid, second.born)


async def test_a_lone_workers_server_ends_with_it_after_kill_9(folder, worker):
    notice = read_notice(folder)
    assert is_alive(notice.pid, notice.born)
    worker.kill()
    await until(lambda: not is_alive(notice.pid, notice.born))
    assert read_notice(folder) is None


async def test_workers_share_one_server_and_one_takes_over(folder, worker):
    first = read_notice(folder)
    async with ModelSource(SPEC) as source:
        await source.wait_ready()
        assert read_notice(folder) == first
        worker.kill()
        second = await replaced(source, folder, first)
        assert psutil.Process() in psutil.Process(second.pid).parents()


async def test_a_file_that_will_not_load_is_reported(tmp_path, monkeypatch):
    monkeypatch.setenv("STOPPRESS_CACHE_DIR", str(tmp_path))
    (tmp_path / "broken.gguf").write_bytes(b"GGUF and no more")
    async with ModelSource(f"local:{tmp_path / 'broken.gguf'}") as source:
        with pytest.raises(ModelUnavailable, match="keeps stopping"):
            await asyncio.wait_for(source.wait_ready(), 60)
