"""Features of the kind of document, or of section, in which a quantity stands.

A document has one kind: the first that fits. The patterns see a name as its lower-case words,
so `2024-05-01-Hello.md` is `2024 05 01 hello`.
"""

import re
from collections.abc import Iterable

from holdwater.detector.registry import Effect, FeatureTable
from holdwater.detector.sections import Section

DOCUMENT = FeatureTable[Section]("the kind of document")

_DATE = r"20\d\d [01]\d [0-3]\d"


def _is_one_of(pattern: str, names: Iterable[str]) -> bool:
    return any(re.fullmatch(pattern, name) for name in names)


def _mentions(pattern: str, names: Iterable[str]) -> bool:
    return any(re.search(rf"\b(?:{pattern})\b", name) for name in names)


def _is_top_readme(section: Section) -> bool:
    """Whether it is a README that a code host shows on the repository's first page."""
    return section.file_name.startswith("readme") and section.folders in ([], ["github"], ["docs"])


@DOCUMENT.feature("news", 0, "## What's new", group="kind", effect=Effect.DOUBTS)
def news(section: Section) -> bool:
    """What stands under news, a date or a release was true then."""
    headings = section.heading_words
    of_news = (
        r"((latest|recent) )?(news|updates|changes|announcements?)|news (and )?updates"
        r"|change ?log.*|release (notes|history).*|version history|what s new.*"
        rf"|(v|version|release) \d+ \d+( \d+)*|\d+ \d+ \d+|((v|version) )?[\d ]*{_DATE}.*"
    )
    return _is_one_of(of_news, headings)


@DOCUMENT.feature("other people", 0, "## Testimonials", group="kind", effect=Effect.DOUBTS)
def other_people(section: Section) -> bool:
    """Quotations, sponsors and lists of other projects give other people's figures."""
    of_others = (
        r"testimonials?|what .* (say|saying)|((our|gold|silver|platinum) )?sponsors( section)?"
        r"|adopters|who (uses|is using|s using) .*|used by|success stories|ecosystem|awesome .*"
        r"|(related|similar|other|community|third party) (work|projects|tools|libraries|plugins)"
        r"|(\d+ )?references( and .*)?|further reading|prior art|articles|in the (press|media)"
    )
    return _is_one_of(of_others, [section.file_name, *section.heading_words])


@DOCUMENT.feature("front page", +1, "README.md", group="kind", effect=Effect.VOUCHES)
def front_page(section: Section) -> bool:
    """The top README and the first page of the manual say what the project is today."""
    if _is_top_readme(section):
        return True
    is_in_root_of_site = set(section.folders) <= {"doc", "docs", "source", "src", "website"}
    return section.file_name == "index" and is_in_root_of_site


@DOCUMENT.feature("dated post", 0, "blog/launch.md", group="kind", effect=Effect.DOUBTS)
def dated_post(section: Section) -> bool:
    """A post, an announcement or an archived page is not kept up to date."""
    if section.is_dated and not _mentions("docs?", section.folders):
        return True
    of_posts = r"blogs?|posts?|news|announcements?|archived?|versioned docs|talks"
    if _is_one_of(of_posts, section.folders) or _mentions(_DATE, section.folders):
        return True
    of_post = (
        rf"{_DATE}|announc(e|ing|ement)|^introducing|newsletter|^changes|^history$"
        r"|release notes?|^release$|updates? notes?|post ?mortem|retrospective"
    )
    return _mentions(of_post, section.names)


@DOCUMENT.feature("plan", -1, "docs/proposals/cache.md", group="kind", effect=Effect.DOUBTS)
def plan(section: Section) -> bool:
    """A plan, a proposal or a research note speaks of what might be."""
    of_plans = r"plans?|planning|proposals?( .*)?|rfcs?|adrs?|decisions|research|specs|ideas|drafts"
    of_plan = r"plan$|^planning$|proposal|^rfc|^adr|roadmap|^todo$|prd"
    return _is_one_of(of_plans, section.folders) or _mentions(of_plan, section.names)


@DOCUMENT.feature("instructions", -0.5, "skills/a/SKILL.md", group="kind", effect=Effect.CAUTIONS)
def instructions(section: Section) -> bool:
    """An agent's prompt and a guide for contributors set rules and make up cases."""
    of_prompts = r"claude|cursor|agents|skills|prompts|github"
    of_rules = r"claude|agents|gemini|skill|contributing|security"
    return _is_one_of(of_prompts, section.folders) or _is_one_of(of_rules, [section.file_name])


@DOCUMENT.feature("set-up", 0, "## Test environment", group="kind", effect=Effect.CAUTIONS)
def setup(section: Section) -> bool:
    """The machine and the input of a benchmark are described, not measured."""
    of_setup = (
        r"((test|testing|benchmarks?|experimental|system) )?"
        r"(environment|set ?up|hardware|machines?|specs|requirements|prerequisites|methodology)"
    )
    return _is_one_of(of_setup, section.heading_words[-1:])


@DOCUMENT.feature("benchmark page", +1, "docs/benchmarks.md", group="kind", effect=Effect.VOUCHES)
def benchmark_page(section: Section) -> bool:
    """A page of benchmarks or of trained models is there to give results."""
    of_results = r"bench(marks?)?|performance|results|evaluations?|leaderboard"
    of_page = rf"({of_results}|model zoo|pretrained( models)?)$|^benchmarks?"
    return _is_one_of(of_results, section.folders) or _mentions(of_page, section.names)


@DOCUMENT.feature("specification", -1.5, "docs/format.md", group="kind", effect=Effect.CAUTIONS)
def specification(section: Section) -> bool:
    """The sizes of a format or protocol are defined, not measured."""
    of_formats = r"spec|specification|formats?|protocol|internals|data structures"
    return _mentions(of_formats, [*section.folders, *section.names])


@DOCUMENT.feature("tutorial", -1, "docs/tutorial.md", group="kind", effect=Effect.CAUTIONS)
def tutorial(section: Section) -> bool:
    """A walk-through explains the numbers of its own example."""
    if _is_one_of("examples?|scenario", section.heading_words):
        return True
    of_guides = r"tutorials?|walk ?through|how ?to|troubleshooting"
    return _mentions(of_guides, [*section.folders, *section.names])


@DOCUMENT.feature("reference", -1, "docs/configuration.md", group="kind", effect=Effect.CAUTIONS)
def reference(section: Section) -> bool:
    """A reference of settings or commands gives defaults and limits."""
    of_settings = r"config|configuration|settings|options|flags|reference|api|cli"
    return _mentions(of_settings, [*section.folders, section.file_name])
