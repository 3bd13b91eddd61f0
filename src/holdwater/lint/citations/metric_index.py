"""The metrics by id, and whether each stands, whatever is said of it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property

from holdwater.evidence.summary import Assessment
from holdwater.language.statements import Meaning
from holdwater.lint.citations.attribution import plain, unmarked
from holdwater.lint.citations.relevance import against_subject
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.answers import SuiteView
from holdwater.model.metrics import Metric
from holdwater.model.terms import Freshness, Measures
from holdwater.repo.project import Project

_UNSAMPLED = ("exact", "context")
_MOST_NAMED = 5
# In a larger one, some member would fit any figure.
_LARGEST_GUESSED_FAMILY = 20


class MetricIndex:
    def __init__(self, project: Project, assessment: Assessment, units: Mapping[str, str]) -> None:
        self._project = project
        self._assessment = assessment
        self._units = units
        summary = assessment.summary
        self.suites = {suite.id: suite for suite in summary.suites}
        self.metrics = {metric.id: metric for metric in summary.metrics}
        self.families: dict[str, list[Metric]] = {}
        for metric in summary.metrics:
            if metric.member:
                self.families.setdefault(metric.member.family, []).append(metric)
        self.declared = list(dict.fromkeys(map(_declared_id, summary.metrics)))
        self.unknown = cache(self._unknown)
        self.about = cache(self._about)
        self._of_suite = cache(self._against_suite)

    def named(self, metric_id: str) -> Sequence[Metric]:
        """Return the metric of that id, else the members of that family, else nothing."""
        if metric_id in self.metrics:
            return [self.metrics[metric_id]]
        return self.families.get(metric_id, ())

    def members_in_row(self, family: str, cells: Sequence[str]) -> list[Metric]:
        ids = self._ids_of(family, cells) or self._ids_of(family, map(unmarked, cells))
        return [self.metrics[found] for found in sorted(ids)]

    def level_of(self, suite: str, series: str) -> Metric | None:
        """Return a metric of one series, whose name is given in lower case."""
        return self._levels.get((suite, series))

    def declared_unit(self, metric: Metric) -> str | None:
        return self._units.get(_declared_id(metric))

    def against(self, metric: Metric, requires: str = "measured") -> Objection | None:
        """Return why a metric backs nothing. What a new recording cannot mend comes first."""
        suite = self.suites[metric.suite]
        if metric.backs_nothing:
            weakest = metric.weakest_class
            problem = f"rests on `{_declared_id(metric)}`, which is {weakest} and backs no claim"
            return Objection(problem, "cite a metric that was measured", is_general=True)
        if requires == "verified" and suite.kind in _UNSAMPLED:
            problem = f"needs a verified metric, and `{metric.id}` can only be measured"
            return Objection(problem, "give its binding `requires: measured`")
        of_suite = self._of_suite(suite.id)
        if of_suite and not of_suite.only_stale:
            return of_suite
        own = _against_measurement(metric, suite)
        return of_suite.besides(own) if of_suite else own

    def _ids_of(self, family: str, names: Iterable[str]) -> set[str]:
        return {found for name in names for found in self._by_name.get((family, plain(name)), ())}

    def _about(self, subjects: frozenset[Measures]) -> list[str]:
        """Return the ids of the standing metrics that may be of a subject; members come last."""
        meaning = Meaning(subjects)
        fitting = [
            metric
            for metric in (self.metrics.values() if subjects else ())
            if len(self.families.get(_declared_id(metric), ())) <= _LARGEST_GUESSED_FAMILY
            and not (against_subject(metric, meaning) or self.against(metric))
        ]
        return list(dict.fromkeys([*map(_declared_id, fitting), *(it.id for it in fitting)]))

    def _unknown(self, metric_id: str) -> Objection:
        from holdwater.repo.validation import did_you_mean

        family = self.families.get(metric_id.rpartition(".")[0])
        known = [member.id for member in family] if family else self.declared
        if known:
            remedy = did_you_mean(metric_id[:200], known)
        elif self._assessment.summary.present:
            remedy = f"declare it under `metrics` in {self._project.settings.methodology}"
        else:
            remedy = "declare and measure it (holdwater init)"
        return Objection(f"rests on the unknown metric `{metric_id}`", remedy, is_general=True)

    def _against_suite(self, suite_id: str) -> Objection | None:
        suite = self.suites[suite_id]
        objection = self._broken(suite) or self._not_current(suite) or _unclean(suite)
        return objection._replace(is_general=True) if objection else None

    def _broken(self, suite: SuiteView) -> Objection | None:
        folder = f"{self._project.settings.runs}/{suite.id}/"
        for error in self._assessment.broken_records:
            if error.path.startswith(folder):
                return Objection("rests on evidence that cannot be read", error.remedy, error.path)
        return None

    def _not_current(self, suite: SuiteView) -> Objection | None:
        if suite.freshness is Freshness.CURRENT:
            return None
        kind = "no" if suite.freshness is Freshness.NO_EVIDENCE else suite.freshness
        remedy, detail = f"holdwater record {suite.id}", suite.freshness_detail or ""
        folder = self._assessment.current_sets[suite.id]
        if any(path.startswith(f"{folder}/") for path in self._project.records_left_out):
            remedy = f"git add {folder}"
            detail = f"the matching record is not in {self._project.snapshot.name}"
        is_stale = suite.freshness is Freshness.STALE
        return Objection(f"rests on {kind} evidence", remedy, detail, only_stale=is_stale)

    @cached_property
    def _by_name(self) -> Mapping[tuple[str, str], list[str]]:
        found = defaultdict(list)
        for metric in self.metrics.values():
            for name in names_of(metric):
                found[_declared_id(metric), plain(name)].append(metric.id)
        return found

    @cached_property
    def _levels(self) -> Mapping[tuple[str, str], Metric]:
        levels = (it for it in reversed(self.metrics.values()) if not it.compare)
        return {(it.suite, plain(arm.name)): it for it in levels for arm in it.arms or ()}


def names_of(metric: Metric) -> list[str]:
    """Return what a row may call a member of a family."""
    member = metric.member
    return [name for name in (member.match, member.label) if name] if member else []


def listed(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {rest} more" if rest > 0 else "")


def _declared_id(metric: Metric) -> str:
    return metric.member.family if metric.member else metric.id


def _unclean(suite: SuiteView) -> Objection | None:
    if not suite.unclean:
        return None
    from shlex import join

    few = len(suite.unclean) <= _MOST_NAMED
    remedy = f"git add {join(suite.unclean)}" if few else "`git add` them"
    problem = "rests on evidence whose inputs are not staged"
    return Objection(problem, remedy, listed(suite.unclean), only_stale=True)


def _against_measurement(metric: Metric, suite: SuiteView) -> Objection | None:
    unmet = metric.unmet_if_fresh
    if metric.value is not None and not unmet:
        return None
    state = "not measured" if metric.value is None else "preliminary"
    remedy = f"holdwater explain {metric.id}"
    if unmet and all(miss.startswith(("min_", "max_interval")) for miss in unmet):
        more = "tasks or repetitions, then" if suite.kind == "live" else "samples:"
        remedy = f"add {more} holdwater record {suite.id} (or see {remedy})"
    return Objection(f"rests on `{metric.id}`, which is {state}", remedy, listed(unmet))
