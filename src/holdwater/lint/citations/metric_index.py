"""Looks metrics up: by id, by family, by the name in a table's row or by subject."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property

from holdwater.evidence.summary import Assessment
from holdwater.language.statements import Meaning
from holdwater.lint.citations.eligibility import Eligibility
from holdwater.lint.citations.identities import Identities
from holdwater.lint.citations.names import (
    normalize,
    strip_marks,
    without_joints,
    without_remark,
)
from holdwater.lint.citations.relevance import fits_subject
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import Metric, declared_id
from holdwater.model.terms import Freshness, Measures
from holdwater.repo.project import Project
from holdwater.repo.validation import did_you_mean

# In a larger family, some member would fit any figure.
_LARGEST_SUGGESTED_FAMILY = 20
# The search for a similar id is slow on a very long one.
_LONGEST_COMPARED_ID = 200


class MetricIndex:
    """The metrics of one snapshot."""

    def __init__(
        self,
        project: Project,
        assessment: Assessment,
        units: Mapping[str, str],
        identities: Identities,
    ) -> None:
        """`units` holds the unit of each metric as the methodology spells it, such as `ms`."""
        summary = assessment.summary
        self._methodology_path = project.settings.methodology
        self._has_methodology = summary.present
        self._units = units
        self.identities = identities
        self.eligibility = Eligibility(project, assessment)
        self.suites = {suite.id: suite for suite in summary.suites}
        self.metrics = {metric.id: metric for metric in summary.metrics}
        self.by_any_id = {alias: metric for metric in summary.metrics for alias in metric.ids}
        self.families: dict[str, list[Metric]] = {}
        for metric in summary.metrics:
            if metric.member:
                self.families.setdefault(metric.member.family, []).append(metric)
        self.declared_ids = list(dict.fromkeys(declared_id(metric) for metric in summary.metrics))
        # Both go through every metric, and a document may ask the same many times.
        self.unknown_metric = cache(self._unknown_metric)
        self.ids_about = cache(self._ids_about)

    def lookup(self, metric_id: str) -> Sequence[Metric]:
        """Return the metric of that id, else the members of that family, else nothing."""
        if metric_id in self.by_any_id:
            return [self.by_any_id[metric_id]]
        return self.families.get(metric_id, ())

    def members_named(self, family: str, names: Sequence[str]) -> list[Metric]:
        """Return the members that go by one of these names, which may be the cells of a row."""
        unmarked = [strip_marks(name) for name in names]
        ids = (
            self._member_ids(family, names)
            or self._member_ids(family, unmarked)
            or self._member_ids(family, map(without_joints, unmarked))
            or self._member_ids(family, [without_joints(without_remark(name)) for name in unmarked])
        )
        return [self.metrics[member_id] for member_id in sorted(ids)]

    def is_named_by_user(self, metric: Metric) -> bool:
        """A live or context suite names its own metrics, so their names say nothing of a case."""
        return self.suites[metric.suite].kind not in ("live", "context")

    def declared_unit(self, metric: Metric) -> str | None:
        return self._units.get(declared_id(metric))

    def _ids_about(self, subjects: frozenset[Measures]) -> list[str]:
        """Return the ids to suggest for an uncited figure of a subject. Members come last."""
        if not subjects:
            return []
        fitting = []
        for metric in self.metrics.values():
            family = self.families.get(declared_id(metric), ())
            if len(family) > _LARGEST_SUGGESTED_FAMILY or self.eligibility.check(metric):
                continue
            if fits_subject(metric, Meaning(subjects)):
                fitting.append(metric)
        ids = [declared_id(metric) for metric in fitting] + [metric.id for metric in fitting]
        return list(dict.fromkeys(ids))

    def _unknown_metric(self, metric_id: str) -> Objection:
        """Return the objection to an id that names nothing, with a similar id if there is one."""
        family, _, _ = metric_id.rpartition(".")
        # Until a family is recorded, nobody knows its members.
        if objection := self._why_unrecorded(family):
            return objection

        if family in self.families:
            known = [member.id for member in self.families[family]]
        else:
            known = self.declared_ids

        if known:
            remedy = did_you_mean(metric_id[:_LONGEST_COMPARED_ID], known)
        elif self._has_methodology:
            remedy = f"declare it under `metrics` in {self._methodology_path}"
        else:
            remedy = "declare and measure it (holdwater add)"
        return Objection(f"rests on the unknown metric `{metric_id}`", remedy, is_general=True)

    def _why_unrecorded(self, metric_id: str) -> Objection | None:
        metric = self.metrics.get(metric_id)
        if metric and self.suites[metric.suite].freshness is Freshness.NO_EVIDENCE:
            return self.eligibility.check_suite(metric.suite)
        return None

    def _member_ids(self, family: str, names: Iterable[str]) -> set[str]:
        ids: set[str] = set()
        for name in names:
            ids.update(self._member_ids_by_name.get((family, normalize(name)), ()))
        return ids

    @cached_property
    def _member_ids_by_name(self) -> Mapping[tuple[str, str], list[str]]:
        ids = defaultdict(list)
        for metric in self.metrics.values():
            for name in self.identities.of(metric).member.spellings:
                ids[declared_id(metric), normalize(name)].append(metric.id)
        # `net_http` also goes by `nethttp`, unless another member has just that name.
        exact = set(ids)
        for metric in self.metrics.values():
            for name in self.identities.of(metric).member.spellings:
                key = declared_id(metric), without_joints(name)
                if key not in exact:
                    ids[key].append(metric.id)
        return ids
