"""Context suites. No test may download ranks: tiktoken's way to the network is always patched."""

import json
import os
import threading
from pathlib import Path

import pytest
import tiktoken.load

from holdwater.recording.local.context import token_counter
from tests.recording.suites import declare, records, stored, suite
from tests.support import PROJECT

O200K_BASE = "fb374d419588a4632f3f557e76b4b70aebbca790"


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    def refuse(url):
        raise ConnectionError(url)

    monkeypatch.setattr(tiktoken.load, "read_file", refuse)


@pytest.fixture
def ranks(monkeypatch):
    folder = Path(os.environ.get("TIKTOKEN_CACHE_DIR") or PROJECT / ".cache/tiktoken").resolve()
    if not (folder / O200K_BASE).exists():
        pytest.skip(f"needs the o200k_base ranks in {folder}; `make test` fetches them")
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(folder))


def context(**keys):
    return suite(id="context", kind="context", format=None, command=None, seeds=["seeds"], **keys)


def selecting(repo, **selection):
    repo.write("seeds/one", json.dumps(selection))
    declare(repo, context(selector="cat {seed}"))


@pytest.mark.usefixtures("ranks")
def test_each_seed_is_counted_before_and_after(repo, cli):
    repo.write("seeds/it's $one", "Cuts token usage by 40% (n=30).")
    declare(repo, context(selected="test -f {seed} && printf 'hello world'"))
    repo.commit()
    assert "[83.3%](EVIDENCE.md#context_reduction_ratio) less context" in cli("record").out
    (record,) = records(repo)
    assert record["tokenizer"]["encoding"] == "o200k_base"
    assert record["tokenizer"]["implementation"].startswith("tiktoken 0.")
    assert [(s["candidate_tokens"], s["selected_tokens"]) for s in record["seeds"]] == [(12, 2)]


@pytest.mark.usefixtures("ranks")
def test_line_ends_count_as_lf_and_special_tokens_as_text(repo, cli):
    repo.write("seeds/a", b"one.\n\n\ntwo \n")
    repo.write("seeds/b", b"\xef\xbb\xbfone.\r\n\r\n\r\ntwo \r\n")
    declare(repo, context(candidate="cat {seed}", selected="printf '<|endoftext|>'"))
    cli("record")
    lf, crlf = records(repo)[0]["seeds"]
    assert lf["candidate_tokens"] == crlf["candidate_tokens"]
    assert lf["selected_tokens"] == 7


@pytest.mark.usefixtures("ranks")
def test_only_what_a_selector_excludes_for_budget_is_a_candidate(repo, cli):
    repo.write("src/a", "hello world")
    repo.write("src/b", "naïve café 日本語 🙂")
    repo.write("src/c", "Cuts token usage by 40% (n=30).")
    repo.write("src/d", b"\x89PNG\0")
    excluded = {"src/b": "budget", "src/c": "unrelated", "src/d": "binary"}
    selecting(
        repo, selected=["src/a", "./src/a"], excluded=excluded, estimated_tokens=4, budget_tokens=5
    )
    assert "context_cost_model_error: -50%" in cli("record").out
    assert records(repo)[0]["seeds"] == [
        {
            "seed": "seeds/one",
            "selected_tokens": 2,
            "candidate_tokens": 9,
            "considered_tokens": 21,
            "excluded_tokens": {"budget": 7, "unrelated": 12, "binary": 0},
            "estimated_tokens": 4,
            "budget_tokens": 5,
        }
    ]


@pytest.mark.usefixtures("ranks")
def test_it_warns_of_counted_files_that_are_no_inputs(repo, cli):
    repo.write("elsewhere.txt", "hello")
    selecting(repo, selected=["elsewhere.txt"])
    assert "elsewhere.txt; add them to `freshness_inputs`" in cli("record").err


@pytest.mark.usefixtures("ranks")
@pytest.mark.parametrize(
    ("selection", "cause"),
    [
        ({"selected": ["../outside"]}, "leaves the repository"),
        ({"selected": [], "excluded": {"/outside": "budget"}}, "leaves the repository"),
        ({"selected": [".git/config"]}, "leaves the repository"),
        ({"selected": ["link"]}, "symbolic link"),
        ({"selected": ["absent"]}, "absent: cannot be read"),
        ({"selected": ["binary"]}, "not UTF-8"),
        ({"selected": ["spaces"]}, "tiktoken cannot count spaces"),
        ({"selected": ["a"], "excluded": {"./a": "budget"}}, "both selected and excluded"),
        ({"selected": [], "exclude": {}}, "did you mean `excluded`"),
        ({"selected": [], "estimated_tokens": -1}, "estimated_tokens"),
        ({"selected": []}, "no seed has any candidate tokens"),
    ],
)
def test_a_bad_selection_is_refused(repo, cli, selection, cause):
    (repo.root / "link").symlink_to(repo.write("../outside", "not the repository's"))
    repo.write("binary", b"\xff")
    repo.write("spaces", b" " * 2_000_000)
    selecting(repo, **selection)
    code, _, err = cli("record")
    assert (code, stored(repo)) == (1, {})
    assert cause in err


@pytest.mark.usefixtures("ranks")
def test_a_failed_command_is_no_saving(repo, cli):
    repo.write("seeds/a", "hello")
    declare(repo, context(selected="false {seed}"))
    assert "`selected` exited with 1; mend it: false seeds/a" in cli("record").err
    assert stored(repo) == {}


@pytest.mark.parametrize("hangs", [False, True])
def test_without_ranks_or_network_it_names_the_cache(repo, cli, monkeypatch, tmp_path, hangs):
    released = threading.Event()

    def download(url):
        released.wait(60 * hangs)
        raise ConnectionError(url)

    monkeypatch.setattr(tiktoken.load, "read_file", download)
    monkeypatch.setattr(token_counter, "DOWNLOAD_TIMEOUT_S", 0.2)
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(tmp_path / "empty"))
    repo.write("seeds/a", "hello")
    declare(repo, context(selected="true", tokenizer="p50k_base"))
    code, _, err = cli("record")
    released.set()
    assert (code, stored(repo)) == (1, {})
    assert "TIKTOKEN_CACHE_DIR" in err


def test_an_unknown_tokenizer_gets_the_near_one(repo, cli):
    repo.write("seeds/a", "hello")
    declare(repo, context(selected="true", tokenizer="o200k"))
    assert "did you mean `o200k_base`" in cli("record").err


def test_no_other_suite_imports_tiktoken(repo):
    declare(repo, suite())
    imports = repo.record(env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "pydantic" in imports
    assert "tiktoken" not in imports
