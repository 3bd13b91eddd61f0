"""The answers as read-only MCP tools, described so that an agent learns how to cite a figure."""

import json
from collections.abc import Callable
from inspect import getdoc
from pathlib import Path
from typing import Annotated, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.mcpserver.tools import Tool
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field

import holdwater
from holdwater.model.answers import Explanation, Summary
from holdwater.model.changes import Diff
from holdwater.model.check_report import CheckReport
from holdwater.model.errors import HoldwaterError
from holdwater.model.runs import RunList
from holdwater.model.shapes import Shape
from holdwater.servers.schemas import schema_of

INSTRUCTIONS = """\
holdwater refuses a measured figure in this repository's prose ("3x faster", "saves 60% of \
tokens") unless it cites a metric that stands. Before you write one, call `summary` to see what \
may be said. Cite it with a link around the figure, to the report and the metric's id: \
`[2.6x](EVIDENCE.md#speedup) faster`. Then call `check`: where a metric backs an uncited figure, \
its finding has the citation to paste, with this repository's path to the report. Where no metric \
stands, leave the figure out: never invent one, and never edit a record or the report."""

Paths = Annotated[list[str] | None, Field(description="Scan only this prose; default: all of it")]
Filter = Annotated[str | None, Field(description="Only the runs with this id")]


def build_server(root: Path) -> MCPServer:
    """Return the server. Each tool's docstring is the description that an agent reads."""

    def check(
        paths: Paths = None,
        staged: Annotated[bool, Field(description="Read the index, not the files")] = False,
        since: Annotated[str | None, Field(description="Only what is new since this ref")] = None,
        stale: Annotated[
            Literal["error", "warn"] | None, Field(description="`warn`: staleness alone only warns")
        ] = None,
        block: Annotated[
            Literal["all", "sure"] | None,
            Field(description="`sure`: an uncited figure that may be no claim of today only warns"),
        ] = None,
        strict: Annotated[bool | None, Field(description="Make warnings errors")] = None,
    ) -> CallToolResult:
        """Find the figures and guarantees in the prose that no current evidence backs.

        Call it after you edit a README or docs, or code that is measured. `ok` is true when there
        is no finding, and each finding's `detail` names its remedy. `warnings` stop no commit, but
        mend those in the lines that you wrote. To back a figure, cite its metric:
        `[2.6x](EVIDENCE.md#speedup) faster`, or unseen, `2.6x<!--metric:speedup-->`.
        This tool changes nothing; `holdwater check --fix` in a shell corrects the digits of cited
        figures and writes the report.
        """
        return _result(
            lambda: holdwater.check(
                root,
                paths or (),
                staged=staged,
                since=since,
                stale=stale,
                block=block,
                strict=strict,
            )
        )

    def summary() -> CallToolResult:
        """List every metric with its value, interval and status: all that prose may claim.

        A metric may be cited when its `status` is `verified` or `measured`, its suite's
        `freshness` is `current`, and neither `class` nor `inputs` is `estimated` or
        `counterfactual`. Cite it by id: `[2.6x](EVIDENCE.md#ID) faster`. Values are in base units
        (s, B), and the unit `ratio` is a fraction. With `compare: ratio` a positive value is an
        improvement: 0.6 of time is 60% less time, or 2.5x faster. Claim no change where the
        interval holds zero, and round towards the modest side.
        """
        return _result(lambda: holdwater.summarize(root))

    def explain(
        metric: Annotated[str, Field(description="The id of a metric or a family, from `summary`")],
    ) -> CallToolResult:
        """Show one metric and all that it rests on: formula, samples, rule and freshness.

        Call it to learn why a citation is refused: `unmet` names each threshold that is missed,
        a suite's `changed` the files that made it stale, and `reproduce` the command that measures
        it again. Ask the user before you record a live suite, which spends money.
        """
        return _result(lambda: holdwater.explain(metric, root))

    def runs(suite: Filter = None, task: Filter = None, variant: Filter = None) -> CallToolResult:
        """List the recorded runs, failed and excluded ones too, with their gates and token usage.

        They are the raw facts. Work out no figure from them: only a metric of `summary` can be
        cited.
        """
        return _result(lambda: holdwater.runs(root, suite=suite, task=task, variant=variant))

    def diff(
        ref: Annotated[str, Field(description="The commit to compare with")] = "HEAD",
    ) -> CallToolResult:
        """Compare the recorded evidence with that of a commit, metric by metric.

        Call it after a recording, to see what has moved and which sentences (`cited_by`) rest on
        it. Only `better` and `worse` are changes beyond noise. It measures nothing: code that has
        changed since its last recording shows as `same` until `holdwater refresh` runs in a shell.
        """
        return _result(lambda: holdwater.diff(ref, root))

    answers = (
        (check, CheckReport),
        (summary, Summary),
        (explain, Explanation),
        (runs, RunList),
        (diff, Diff),
    )
    return MCPServer(
        "holdwater",
        version=holdwater.__version__,
        instructions=INSTRUCTIONS,
        tools=[_tool(function, answer) for function, answer in answers],
        log_level="WARNING",
    )


def _tool(function: Callable[..., CallToolResult], answer: type) -> Tool:
    hints = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)
    tool = Tool.from_function(function, description=getdoc(function), annotations=hints)
    tool.fn_metadata.output_schema = schema_of(answer)
    return tool


def _result(ask: Callable[[], Shape]) -> CallToolResult:
    """Return an answer both as text and as structured content. A user's error is a tool error."""
    try:
        answer = ask().to_dict()
    except (HoldwaterError, OSError) as error:
        raise ToolError(str(error)) from None
    text = TextContent(type="text", text=json.dumps(answer, separators=(",", ":")))
    return CallToolResult(content=[text], structured_content=answer)
