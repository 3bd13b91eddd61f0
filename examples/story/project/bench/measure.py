"""Time quickgrep against a plain loop over the lines, and print the samples as JSON."""

import json
import sys
import time

sys.dont_write_bytecode = True
sys.path.insert(0, "src")

from quickgrep import search  # noqa: E402


def plain_loop(word, text):
    return [line for line in text.split("\n") if word in line]


def milliseconds(function, text):
    start = time.process_time()
    function("needle", text)
    return (time.process_time() - start) * 1000


text = "\n".join(f"line {n} holds {'a needle' if n % 50 == 0 else 'hay'}" for n in range(40_000))
assert search("needle", text) == plain_loop("needle", text)

# Taking turns lets whatever else the machine is doing slow both alike.
rounds = [(milliseconds(plain_loop, text), milliseconds(search, text)) for _ in range(40)]
plain, ours = zip(*rounds, strict=True)
print(json.dumps({"plain": plain, "ours": ours}))
