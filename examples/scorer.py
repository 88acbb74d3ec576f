"""Keeps one sheet from the command line, with or without a network. It needs only Python.

    export STAMMTISCH_URL=http://127.0.0.1:8000 STAMMTISCH_TOKEN=...
    python scorer.py SHEET 1 declarer=2 game=hearts matadors=2 won=true
    python scorer.py SHEET

SHEET is the id at the end of the sheet's address in a browser. The facts are those of the API.
A deal is written to a file first, and stays there until the server has taken it. Each run sends what waits.
"""

import json
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen
from uuid import uuid4

BATCH = 200


def call(path: str, body: object = None) -> Any:
    headers = {
        "Authorization": f"Bearer {os.environ['STAMMTISCH_TOKEN']}",
        "Content-Type": "application/json",
    }
    content = None if body is None else json.dumps(body).encode()
    with urlopen(
        Request(f"{os.environ['STAMMTISCH_URL']}/api/v1/{path}", content, headers), timeout=30
    ) as answer:
        return json.load(answer)


def fact(word: str) -> tuple[str, object]:
    name, _equals, text = word.partition("=")
    try:
        return name, text if name == "game" else json.loads(text)  # the game `null` is a word
    except ValueError:
        return name, text


class Queue:
    def __init__(self, sheet: str) -> None:
        self.sheet, self.file = sheet, Path(f"queue-{sheet}.json")
        self.entries = json.loads(self.file.read_text()) if self.file.exists() else []

    def add(self, number: int, facts: dict[str, object]) -> None:
        """Replaces a waiting deal of that number. The key is made once, so that a repeat is recognised."""
        entry = {
            "key": uuid4().hex,
            "path": f"sheets/{self.sheet}/deals",
            "body": {"number": number, **facts},
        }
        others = [each for each in self.entries if each["body"]["number"] != number]
        self.keep(sorted([*others, entry], key=lambda each: each["body"]["number"]))

    def keep(self, entries: list[Any]) -> None:
        self.entries, draft = entries, self.file.with_suffix(".new")
        draft.write_text(json.dumps(entries))
        draft.replace(self.file)

    def send(self) -> None:
        """Stops at a deal that is refused: a person has to look at it."""
        while self.entries:
            for result in call("batch", {"entries": self.entries[:BATCH]})["results"]:
                if result["status"] >= 400:
                    number, why = self.entries[0]["body"]["number"], result["body"]["detail"]
                    sys.exit(
                        f"Deal {number} was refused. {why}\nEnter it again, or take it out of {self.file}."
                    )
                self.keep(self.entries[1:])
                print(f"Deal {result['body']['number']}: {result['body']['explanation']}")


def keep_score(sheet: str, number: int | None, facts: list[tuple[str, object]]) -> None:
    queue = Queue(sheet)
    if number is not None:
        queue.add(number, dict(facts))
    try:
        queue.send()
        for row in call(f"sheets/{sheet}")["standings"]:
            print(f"{row['rank']}. {row['name']}: {row.get('total', row.get('lives'))}")
    except HTTPError as error:
        sys.exit(f"The server answers {error.code} {error.reason}. Deals waiting: {len(queue.entries)}")
    except (OSError, HTTPException):
        print(f"No connection. Deals waiting: {len(queue.entries)}")


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("sheet")
    parser.add_argument("number", nargs="?", type=int)
    parser.add_argument("facts", nargs="*", type=fact, default=[])
    arguments = parser.parse_args()
    for name in ("STAMMTISCH_URL", "STAMMTISCH_TOKEN"):
        if not os.environ.get(name):
            parser.error(f"{name} is not set")
    keep_score(**vars(arguments))


if __name__ == "__main__":
    main()
