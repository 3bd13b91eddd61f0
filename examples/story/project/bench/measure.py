"""Time quickgrep against a regex that is tried on each line."""

import re
import sys
import time
from statistics import median

sys.dont_write_bytecode = True
sys.path.insert(0, "src")

from quickgrep import search  # noqa: E402


def regex_search(word, text):
    return [line for line in text.split("\n") if re.search(word, line)]


def milliseconds(function, text):
    start = time.process_time()
    function("needle", text)
    return (time.process_time() - start) * 1000


text = "\n".join("needle" if n % 40 == 0 else "hay" for n in range(10_000))
assert search("needle", text) == regex_search("needle", text)

# Taking turns lets whatever else the machine is doing slow both alike.
rounds = [(milliseconds(regex_search, text), milliseconds(search, text)) for _ in range(15)]
regex, quickgrep = zip(*rounds, strict=True)
print(f"regex      {median(regex):.4f} ms")
print(f"quickgrep  {median(quickgrep):.4f} ms")
