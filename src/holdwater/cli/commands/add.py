"""`holdwater add`: run a benchmark once, and declare it with its metrics."""

import re
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from holdwater.calculator.suite_metrics import metrics_of_records
from holdwater.evidence.consistency import contradictions
from holdwater.evidence.inputs import refuse_bad_inputs, take_inputs
from holdwater.evidence.methodology import load_methodology
from holdwater.model.declarations import BenchmarkSuite, ExactSuite, Methodology
from holdwater.model.errors import UsageError
from holdwater.model.records import SeriesRecord
from holdwater.model.shapes import ID_IN_WORDS, ID_PATTERN
from holdwater.recording.posix_only import require_posix
from holdwater.recording.progress import show, warn
from holdwater.repo.patterns import matching
from holdwater.repo.project import Project, open_project
from holdwater.setup.metric_proposal import EXACT_FORMATS, propose_metrics
from holdwater.setup.new_suite import append_suite, own_names
from holdwater.setup.series_groups import likeliest_first
from holdwater.setup.typed_command import from_root, pattern_from_root, shell_line
from holdwater.views import added_suite


def run(args: Namespace) -> int:
    require_posix("add")
    # Imported after that check, since they need modules that Windows lacks.
    from holdwater.recording.discovery.first_run import discover
    from holdwater.recording.inputs.undeclared_inputs import script_warnings
    from holdwater.recording.store import Store

    with open_project(cache=False) as project:
        typed = _typed_suite(args, project)
        _refuse_before_running(typed, project)
    found, results = discover(typed, project.root)
    suite = _completed(found, args.exact)

    # The run may have taken minutes, so the methodology is read again.
    with open_project(cache=False, run_filters=True) as project:
        methodology = load_methodology(project) or Methodology(version=1)
        methodology = replace(methodology, suites=(*methodology.suites, suite))
        inputs = take_inputs(project, methodology, suite)
        common_fields = Store(project, methodology, suite, inputs).common_fields()
        series = likeliest_first(results.series, suite.format)
        record = SeriesRecord(**common_fields, series=series, unusable=results.unusable)
        declared = propose_metrics(methodology, suite, record, own_names(project))
        methodology = replace(methodology, metrics=tuple(declared))
        metrics = metrics_of_records(methodology, suite, inputs, [record])
        setup = append_suite(project, suite, declared)
        for line in setup.added_settings:
            show(f"set {line} in {setup.settings}")
        for line in setup.missing_settings:
            show(f"add {line} to the settings in {setup.settings}")
        for warning in script_warnings(project.root, methodology, suite, inputs):
            warn(suite.id, warning)
        settings = project.settings
        show(added_suite.render(suite, record, metrics, settings.methodology, settings.report))
    return 0


def _typed_suite(args: Namespace, project: Project) -> BenchmarkSuite:
    """Return the suite as far as the arguments declare it."""
    folder = Path.cwd().relative_to(project.root).as_posix()
    build = None
    if args.build:
        build = from_root(args.build, folder)
    return BenchmarkSuite(
        id=args.id,
        freshness_inputs=tuple(pattern_from_root(pattern, folder) for pattern in args.inputs),
        build=build,
        command=from_root(shell_line(args.words), folder),
        format="text",
        pattern=args.pattern,
    )


def _refuse_before_running(suite: BenchmarkSuite, project: Project) -> None:
    if not re.fullmatch(ID_PATTERN, suite.id):
        raise UsageError(f"`{suite.id}` is no id; write it in {ID_IN_WORDS}")
    methodology = load_methodology(project) or Methodology(version=1)
    if any(declared.id == suite.id for declared in methodology.suites):
        path = project.settings.methodology
        raise UsageError(f"{path} has a suite `{suite.id}` already; edit it, or choose another id")
    if suite.pattern:
        for contradiction in contradictions(Methodology(version=1, suites=(suite,))):
            raise UsageError(f"{contradiction.problem}; {contradiction.remedy}")
    refuse_bad_inputs(project, suite.freshness_inputs)


def _completed(suite: BenchmarkSuite, is_exact: bool) -> BenchmarkSuite | ExactSuite:
    """Give the suite its kind, and keep its own output out of its inputs."""
    inputs = suite.freshness_inputs
    if suite.output not in (None, ".") and matching(inputs, [str(suite.output)]):
        inputs = (*inputs, f"!/{suite.output}")
    if not is_exact and suite.format not in EXACT_FORMATS:
        return replace(suite, freshness_inputs=inputs)
    return ExactSuite(
        id=suite.id,
        freshness_inputs=inputs,
        build=suite.build,
        command=suite.command,
        format=suite.format,
        output=suite.output,
        pattern=suite.pattern,
    )
