"""`verify`, `diff`, `refresh`, the baseline and `--since`, on copies, pasted lines and counts."""

import pytest

MORE = """\
  - {id: languages, suite: size, series: '', unit: languages, better: higher}
copies:
  - {metric: bytes, file: package.json, text: "only {} bytes"}
"""
README = """\
It knows [118](EVIDENCE.md#languages) languages.

<!--metric:decode-->
```
lz4    400 MB/s
zstd   200 MB/s
```
"""
MANIFEST = '{"name": "a", "description": "Ids in only 118 bytes"}\n'
COPY, COUNT, PASTED = ("package.json", 1), ("README.md", 1), ("README.md", 5)


@pytest.fixture
def copied(project, repo):
    repo.write("package.json", MANIFEST)
    return project.set_up(README, more=MORE)


def places(findings):
    return [(finding["path"], finding["line"]) for finding in findings]


def test_verify_judges_each_and_diff_names_each(copied, repo):
    repo.write("src/size", "130")
    copied.times(codecs=[("lz4", 250), ("zstd", 200)])

    answer = copied.json("verify", "--since", "main")
    assert (places(answer["findings"]), places(answer["warnings"])) == ([PASTED, COPY], [COUNT])

    assert "package.json" in copied.json("refresh")["to_add"]
    cited_by = {each["metric"]: places(each["cited_by"]) for each in copied.json("diff")["changes"]}
    assert [cited_by[name] for name in ("bytes", "languages", "decode.lz4")] == [
        [COPY],
        [COUNT],
        [PASTED],
    ]


def test_verify_fails_a_pasted_line_whose_member_is_gone(copied):
    copied.times(codecs=[("zstd", 200)])
    assert places(copied.json("verify")["findings"]) == [PASTED]


def test_since_hides_what_the_merge_base_had_and_no_more(copied, repo):
    repo.write("package.json", MANIFEST.replace("118", "99"))
    repo.write("README.md", README.replace("118", "99").replace("400", "900"))
    repo.commit()
    assert places(copied.json("check")["findings"]) == [COUNT, PASTED, COPY]
    assert copied.json("check", "--since", "HEAD")["ok"]
    assert places(copied.json("check", "--since", "main")["findings"]) == [COUNT, PASTED, COPY]

    repo.write("package.json", "{}")
    repo.write("README.md", repo.read("README.md").replace("200", "700"))
    findings = copied.json("check", "--since", "HEAD")["findings"]
    assert [finding["kind"] for finding in findings] == ["quantity_mismatch", "copy_not_found"]


def test_the_baseline_accepts_what_is_uncited(copied, repo):
    repo.write("Cargo.toml", '[package]\ndescription = "3x faster than uuid"\n')
    output = "```\nBenchmarkId-8   5000000   231 ns/op\n```\n"
    repo.write("guide.md", f"It knows 38 languages.\n\n## Benchmarks\n\n{output}")
    repo.commit()
    assert len(copied.json("check", "--strict")["findings"]) == 3
    copied.run("baseline")
    repo.commit()
    assert copied.json("check", "--strict")["findings"] == []
