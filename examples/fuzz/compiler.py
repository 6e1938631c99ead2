"""A small compiler for `heapc fuzz --exec`: a source on stdin, an instance on stdout.

It takes an even elementary rule and a finite word, and declines all else. Each
row of the game is a NOR gate: a position is P iff none of its options is.
"""

import json
import sys
from typing import Any

EDGE = 2  # columns that only ever see the left background


def compile_source(source: dict[str, Any]) -> dict[str, Any]:
    if source["kind"] != "elementary" or source["rule"] % 2 == 1:
        return {"declined": "not an even elementary rule"}
    if "1" in source["left"] + source["right"]:
        return {"declined": "a background is not 0"}

    zeros = [window for window in range(8) if not source["rule"] >> window & 1]
    word = [i for i, cell in enumerate(source["word"]) if cell == "1"]
    gates = [f"window {window}" for window in zeros]

    # A gate reads (another gate, so many cells to the left, so many steps before).
    reads: dict[str, list[tuple[str, int, int]]] = {
        "one": [],
        "margin": [("one", EDGE, 1)],
        "pulse": [("one", 1, 0), ("one", 0, 1)],
    }
    for gate, window in zip(gates, zeros):
        reads[gate] = [("not cell" if window >> a & 1 else "cell", a, 1) for a in range(3)]
    reads["rule"] = [(gate, 0, 0) for gate in ["margin", *gates]]
    reads["not cell"] = [("rule", 0, 0)] + [("pulse", EDGE + i, 0) for i in word]
    reads["cell"] = [("not cell", 0, 0)]

    row = {gate: y for y, gate in enumerate(reads)}
    modulus = len(row)
    moves = [
        [[-left, row[other] - row[gate] - before * modulus] for other, left, before in inputs]
        for gate, inputs in reads.items()
    ]
    return {
        "format": "heapc-instance/1",
        "source": source,
        "game": {"kind": "modular", "moves": moves},
        "embedding": {
            "origins": {"cell": [EDGE, row["cell"]]},
            "per_cell": [1, 0],
            "per_step": [1, modulus],
        },
    }


if __name__ == "__main__":
    json.dump(compile_source(json.load(sys.stdin)), sys.stdout)
