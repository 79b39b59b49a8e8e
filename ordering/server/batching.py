"""Answers concurrent requests to one model together, on a thread of its own."""

import asyncio
import io
import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from typing import Any, Literal, NamedTuple

from ordering import BadRecord, InputError, Model, Record, read
from ordering.server.errors import Busy

Task = Literal["order", "group", "score", "insert"]
Answer = dict[str, Any] | BadRecord

MOST_WAITING = 256  # requests

_TURN = 8  # records; a long list goes back in the queue after each turn, so that it holds nobody up
_BATCH = 64


class _Turn(NamedTuple):
    task: Task
    records: Sequence[Any]
    answers: asyncio.Future[list[Answer]]


class Batcher:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.waiting = 0
        self._turns: list[_Turn] = []
        self._thread = ThreadPoolExecutor(1)
        self._draining: asyncio.Task[None] | None = None

    async def answer(self, task: Task, records: Sequence[Any]) -> list[Answer]:
        """Return an answer or an error for each record. If this is cancelled, those not yet begun never are."""
        if self.waiting >= MOST_WAITING:
            raise Busy(f"{MOST_WAITING} requests are waiting", 1)
        self.waiting += 1
        try:
            answers = []
            for start in range(0, len(records), _TURN):
                turn = _Turn(task, records[start : start + _TURN], asyncio.get_running_loop().create_future())
                self._turns.append(turn)
                if not self._draining or self._draining.done():
                    self._draining = asyncio.create_task(self._drain())
                answers += await turn.answers
            return answers
        finally:
            self.waiting -= 1

    def close(self) -> None:
        self._thread.shutdown()
        self.model.close()

    async def _drain(self) -> None:
        while batch := self._next_batch():
            for task, group in groupby(sorted(batch, key=lambda turn: turn.task), key=lambda turn: turn.task):
                turns = list(group)
                records = [record for turn in turns for record in turn.records]
                running = asyncio.get_running_loop().run_in_executor(
                    self._thread, self._answer, task, records
                )
                await asyncio.wait([running])
                _settle(turns, running)

    def _next_batch(self) -> list[_Turn]:
        self._turns = [turn for turn in self._turns if not turn.answers.cancelled()]
        batch: list[_Turn] = []
        while self._turns and sum(len(turn.records) for turn in batch) < _BATCH:
            batch.append(self._turns.pop(0))
        return batch

    def _answer(self, task: Task, values: Sequence[Any]) -> list[Answer]:
        # They are read as the command reads them. The first line keeps a list from passing for a JSON array.
        lines = io.BytesIO("\n".join(map(json.dumps, [{}, *values])).encode())
        _, *records = read(lines, input="jsonl", errors="return", name="a request")
        answers: Any
        if task in ("order", "group"):
            answers = self.model.order_many(records, errors="return", group=task == "group")
        else:
            answers = (self.model.score_many if task == "score" else self.model.insert_many)(
                records, errors="return"
            )
        return list(map(_printed, records, answers))


def _printed(record: Record | BadRecord, answer: Any) -> Answer:
    if isinstance(record, BadRecord):
        return record
    if isinstance(answer, InputError):
        return BadRecord(record.id, record.line, str(answer))
    return {**record.fields, **answer.to_dict()}


def _settle(turns: Sequence[_Turn], done: asyncio.Future[list[Answer]]) -> None:
    start = 0
    for turn in turns:
        end = start + len(turn.records)
        if not turn.answers.cancelled():
            if error := done.exception():
                turn.answers.set_exception(error)
            else:
                turn.answers.set_result(done.result()[start:end])
        start = end
