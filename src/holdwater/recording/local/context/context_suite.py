"""Measures a context suite: counts the candidate and the selected tokens of each seed."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from holdwater.model.declarations import ContextSuite
from holdwater.model.errors import RecordingFailed, Unreadable
from holdwater.model.printable import listed
from holdwater.model.records import ContextRecord, SeedCount
from holdwater.recording.local.context.selector import OVER_BUDGET, parse_selection
from holdwater.recording.local.context.token_counter import TokenCounter
from holdwater.recording.privacy import Redactor
from holdwater.recording.processes import shell
from holdwater.recording.progress import say, warn
from holdwater.recording.store import Store
from holdwater.recording.workdir import Workdir
from holdwater.repo.disk import read_from_disk
from holdwater.repo.text import RESULT_LIMIT, decode


def measure_context_suite(workdir: Workdir, suite: ContextSuite, store: Store) -> ContextRecord:
    tokens = TokenCounter(suite.tokenizer)
    counter = _SeedCounter(workdir.root, suite, tokens)
    seeds = workdir.inputs.seeds
    counts = []
    for number, seed in enumerate(seeds, 1):
        say(f"{suite.id}: seed {number} of {len(seeds)}: {seed}")
        counts.append(counter.count(seed))
    workdir.confirm_unchanged()

    if not any(count.candidate_tokens for count in counts):
        raise RecordingFailed("no seed has any candidate tokens; check `seeds` and the commands")
    _warn_of_empty_selections(suite, counts)
    undeclared = sorted(counter.candidate_files - workdir.inputs.files.keys())
    if undeclared:
        warn(
            suite.id,
            "the evidence will not go stale when these counted files "
            f"change: {listed(undeclared)}; add them to `freshness_inputs`",
        )
    return ContextRecord(**store.common_fields(), tokenizer=tokens.tokenizer, seeds=tuple(counts))


def _warn_of_empty_selections(suite: ContextSuite, counts: Sequence[SeedCount]) -> None:
    empty = [count.seed for count in counts if count.candidate_tokens and not count.selected_tokens]
    if not empty:
        return
    message = f"nothing was selected for {listed(empty)}"
    if "{seed}" not in str(suite.selector or suite.selected):
        message += "; the command gets no standard input, so give it the file as `{seed}`"
    warn(suite.id, message)


class _SeedCounter:
    """Runs a suite's commands for one seed after another, and counts each file only once."""

    def __init__(self, root: Path, suite: ContextSuite, tokens: TokenCounter) -> None:
        self.candidate_files: set[str] = set()
        self._root = root
        self._suite = suite
        self._tokens = tokens
        self._tokens_by_file: dict[str, int] = {}

    def count(self, seed: str) -> SeedCount:
        try:
            if self._suite.selector:
                return self._count_selected_files(seed)
            return self._count_printed_text(seed)
        except Unreadable as error:
            raise RecordingFailed(str(error)) from None

    def _count_printed_text(self, seed: str) -> SeedCount:
        if self._suite.candidate:
            candidate = self._tokens.count(*self._run("candidate", seed))
        else:
            candidate = self._count_candidate_file(seed)
        selected = self._tokens.count(*self._run("selected", seed))
        return SeedCount(
            seed=seed,
            candidate_tokens=candidate,
            selected_tokens=selected,
            considered_tokens=candidate,
        )

    def _count_selected_files(self, seed: str) -> SeedCount:
        name, output = self._run("selector", seed)
        selection = parse_selection(name, output, self._root)
        selected = sum(self._count_candidate_file(path) for path in selection.selected)
        excluded: Counter[str] = Counter()
        redactor = Redactor(self._root)
        for path, reason in selection.excluded.items():
            if reason == OVER_BUDGET:
                tokens = self._count_candidate_file(path)
            else:
                tokens = self._count_file(path, may_be_binary=True)
            excluded[redactor.text(reason)] += tokens
        return SeedCount(
            seed=seed,
            candidate_tokens=selected + excluded[OVER_BUDGET],
            selected_tokens=selected,
            considered_tokens=selected + excluded.total(),
            excluded_tokens=dict(excluded),
            estimated_tokens=selection.estimated_tokens,
            budget_tokens=selection.budget_tokens,
        )

    def _run(self, key: str, seed: str) -> tuple[str, str]:
        """Run the suite's command under `key`. Return a name for its output, and that output."""
        path = seed
        if seed.startswith("-"):
            path = f"./{seed}"  # It would otherwise be taken for an option.
        command = shell.with_path(getattr(self._suite, key), "seed", path)
        finished = shell.run(command, self._root, stdout=shell.Output.CAPTURE)
        if finished.failure:
            raise RecordingFailed(f"`{key}` {finished.failure}; mend it: {command}")
        name = f"the output of `{key}` for {seed}"
        return name, decode(name, finished.stdout)

    def _count_candidate_file(self, path: str) -> int:
        self.candidate_files.add(path)
        return self._count_file(path, may_be_binary=False)

    def _count_file(self, path: str, *, may_be_binary: bool) -> int:
        """Count a file's tokens. Being binary is a common reason to exclude one, and counts 0."""
        if path not in self._tokens_by_file:
            data = read_from_disk(self._root, path, RESULT_LIMIT)
            try:
                text = decode(path, data)
            except Unreadable:
                if may_be_binary:
                    return 0
                raise
            self._tokens_by_file[path] = self._tokens.count(path, text)
        return self._tokens_by_file[path]
