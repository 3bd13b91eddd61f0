from markdown_it import MarkdownIt

import holdwater
from tests.cli.measured import verdicts


def test_it_compares_with_head_and_names_the_sentences(project, repo):
    project.set_up()
    project.times(new=13, codecs=[("lz4", 500), ("xz", 20)])
    repo.write("src/size", "117")
    project.run("record")

    answer = project.json("diff")

    assert verdicts(answer) == {
        "speedup": "worse",
        "latency": "worse",
        "decode.lz4": "better",
        "decode.xz": "new",
        "bytes": "better",
        "decode.zstd": "gone",
    }
    latency, gone = answer["changes"][1], answer["changes"][-1]
    assert (round(latency["before"], 6), round(latency["after"], 6)) == (0.010, 0.013)
    assert 0.28 < latency["change"]["low"] < 0.3 < latency["change"]["high"] < 0.32
    assert latency["cited_by"] == [{"path": "README.md", "line": 3, "text": "It takes 10 ms."}]
    assert gone["after"] is None
    assert holdwater.diff(root=repo.root).to_dict() == answer
    assert "README.md:1: It is 3x faster." in project.run("diff").out
    notice = "::notice file=README.md,line=5::bytes is better: from 118 B to 117 B"
    assert notice in project.run("diff", "--format", "github").out

    repo.commit()
    assert set(verdicts(project.json("diff")).values()) == {"same"}
    assert project.json("diff", "main") == answer


def test_it_runs_nothing(project, repo):
    project.set_up(speed="build: touch built")
    (repo.root / "built").unlink()
    project.times(new=20)
    assert set(verdicts(project.json("diff")).values()) == {"same"}
    assert not (repo.root / "built").exists()


def test_a_wrong_ref_and_unreadable_evidence_are_refused(project, repo):
    project.set_up()
    assert "names no commit" in project.run("diff", "mian").err
    repo.write("evidence/methodology.yaml", "suites: [")
    ran = project.run("diff")
    assert (ran.code, ran.out) == (1, "")
    assert "evidence/methodology.yaml" in ran.err


def test_users_text_stays_text_in_markdown(project, repo, monkeypatch, tmp_path):
    sentence = r"Ask @team, \<img src=x> \`#1\` | \[a](b), as it is [118 B](EVIDENCE.md#bytes)."
    project.set_up(sentence)
    repo.write("src/size", "200")
    project.run("record")

    markdown = project.run("diff", "--format", "markdown").out

    tokens = MarkdownIt("commonmark").enable("table").parse(markdown)
    parts = [part for token in tokens for part in token.children or ()]
    (quoted,) = [part for part in parts if "@team" in part.content]
    assert quoted.type == "code_inline"
    assert quoted.content == "Ask @team, <img src=x> `#1` | [a](b), as it is 118 B."
    assert "| `bytes` | 118 B | 200 B | +69% size | **worse** |" in markdown

    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    project.run("diff", "--format", "github")
    assert (tmp_path / "summary.md").read_text().strip() == markdown.strip()
