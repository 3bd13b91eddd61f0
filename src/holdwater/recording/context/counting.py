"""Measures a context suite, one seed at a time."""

from collections import Counter

from holdwater.calculator.wording import listed
from holdwater.model.declarations import ContextSuite
from holdwater.model.errors import RecordingFailed, Unreadable
from holdwater.model.records import ContextRecord, SeedCount
from holdwater.recording import shell
from holdwater.recording.context.selector import OVER_BUDGET, parse_selection
from holdwater.recording.context.tokens import TokenCounter
from holdwater.recording.privacy import Redactor
from holdwater.recording.progress import say
from holdwater.recording.store import Store
from holdwater.recording.workdir import Site
from holdwater.repo.disk import read_from_disk
from holdwater.repo.text import RESULT_LIMIT, decode

_NO_SEED = "; the command gets no standard input, so give it the file as `{seed}`"


def measure_context(site: Site, suite: ContextSuite, store: Store) -> ContextRecord:
    tokens = TokenCounter(suite.tokenizer)
    counting = _Counting(site, suite, tokens)
    seeds = []
    for number, seed in enumerate(site.inputs.seeds, 1):
        say(f"{suite.id}: seed {number} of {len(site.inputs.seeds)}: {seed}")
        seeds.append(counting.of_seed(seed))
    site.confirm_unchanged()
    if not any(seed.candidate_tokens for seed in seeds):
        raise RecordingFailed("no seed has any candidate tokens; check `seeds` and the commands")
    if empty := [seed.seed for seed in seeds if seed.candidate_tokens and not seed.selected_tokens]:
        doubt = "" if "{seed}" in str(suite.selector or suite.selected) else _NO_SEED
        say(f"{suite.id}: warning: nothing was selected for {listed(empty)}{doubt}")
    if unwatched := sorted(counting.candidates - site.inputs.files.keys()):
        say(
            f"{suite.id}: warning: the evidence will not go stale when these counted files "
            f"change: {listed(unwatched)}; add them to `freshness_inputs`"
        )
    return ContextRecord(**store.common_fields(), tokenizer=tokens.tokenizer, seeds=tuple(seeds))


class _Counting:
    def __init__(self, site: Site, suite: ContextSuite, tokens: TokenCounter) -> None:
        self.candidates: set[str] = set()
        self._root = site.root
        self._suite = suite
        self._tokens = tokens
        self._counts: dict[str, int] = {}

    def of_seed(self, seed: str) -> SeedCount:
        try:
            return self._by_selector(seed) if self._suite.selector else self._by_commands(seed)
        except Unreadable as error:
            raise RecordingFailed(str(error)) from None

    def _by_commands(self, seed: str) -> SeedCount:
        if self._suite.candidate:
            candidate = self._tokens.count(*self._printed("candidate", seed))
        else:
            candidate = self._of_file(seed)
        return SeedCount(
            seed=seed,
            candidate_tokens=candidate,
            selected_tokens=self._tokens.count(*self._printed("selected", seed)),
            considered_tokens=candidate,
        )

    def _by_selector(self, seed: str) -> SeedCount:
        selection = parse_selection(*self._printed("selector", seed), self._root)
        selected = sum(map(self._of_file, selection.selected))
        excluded: Counter[str] = Counter()
        redactor = Redactor(self._root)
        for path, reason in selection.excluded.items():
            excluded[redactor.text(reason)] += self._of_file(path, sendable=reason == OVER_BUDGET)
        return SeedCount(
            seed=seed,
            candidate_tokens=selected + excluded[OVER_BUDGET],
            selected_tokens=selected,
            considered_tokens=selected + excluded.total(),
            excluded_tokens=dict(excluded),
            estimated_tokens=selection.estimated_tokens,
            budget_tokens=selection.budget_tokens,
        )

    def _printed(self, key: str, seed: str) -> tuple[str, str]:
        """Run the command under a key of the suite. Return how to call its output, and that."""
        # A leading dash would make an option of the name.
        path = f"./{seed}" if seed.startswith("-") else seed
        command = shell.with_path(getattr(self._suite, key), "seed", path)
        finished = shell.run(command, self._root, stdout=shell.Output.CAPTURE)
        if finished.failure:
            raise RecordingFailed(f"`{key}` {finished.failure}; mend it: {command}")
        name = f"the output of `{key}` for {seed}"
        return name, decode(name, finished.stdout)

    def _of_file(self, path: str, *, sendable: bool = True) -> int:
        """A file that is no candidate may be binary, which is a common reason to exclude one."""
        if sendable:
            self.candidates.add(path)
        if path not in self._counts:
            data = read_from_disk(self._root, path, RESULT_LIMIT)
            try:
                self._counts[path] = self._tokens.count(path, decode(path, data))
            except Unreadable:
                if sendable:
                    raise
                return 0
        return self._counts[path]
