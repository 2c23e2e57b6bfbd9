"""A bolt that emits each number with its prime factors. It speaks the multilang protocol with no helper module."""
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def messages() -> Iterator[dict[str, Any]]:
    text = ""
    for line in sys.stdin:
        if line == "end\n":
            yield json.loads(text)
            text = ""
        else:
            text += line


def send(**message: Any) -> None:
    print(json.dumps(message), "end", sep="\n", flush=True)


def prime_factors(number: int) -> list[int]:
    factors, divisor = [], 2
    while divisor * divisor <= number:
        if number % divisor == 0:
            factors.append(divisor)
            number //= divisor
        else:
            divisor += 1
    return factors + [number] if number > 1 else factors


def main() -> None:
    incoming = messages()
    setup = next(incoming)
    Path(setup["pidDir"], str(os.getpid())).touch()
    send(pid=os.getpid())
    for given in incoming:
        if given["stream"] == "__heartbeat":
            send(command="sync")
        else:
            number = given["tuple"][0]
            send(command="emit", tuple=[number, prime_factors(number)], anchors=[given["id"]], need_task_ids=False)
            send(command="ack", id=given["id"])


main()
