"""Cited and uncited figures in Chinese and Japanese, and units that no pack can read."""

import pytest

from tests.lint.bench import errors, fixed, outcome, said

TRUE = """
比 old 快 [3 倍](#speedup)。
比old快[３倍](#speedup)。
速度是原来的[三倍](#speedup)。
耗时只有原来的[三分之一](#speedup)。
耗时降低到原来的 [33%](#speedup)。
性能提升了 [2 倍](#speedup)以上。
至少快 [2.5 倍](#speedup)。
慢了 [3 倍](#slowdown)。
吞吐量提高了[一倍](#rate-up)。
提供 [2 倍](#rate-up)的吞吐量。
内存占用减少了 [40%](#memory)。
記憶體用量減少[四成](#memory)。
节省[百分之四十](#tokens)的 token。
耗时从 [1.2 秒](#before)缩短到 [400 毫秒](#after)。
耗时减少了 [800 毫秒](#gain)。
耗时不超过 [500 毫秒](#after)。
耗时在 [0.5 秒](#after)以内。
每秒处理 [200](#rate) 个请求。
吞吐量为 [0.02 万次/秒](#rate)。
准确率提升到 [92%](#accuracy)。
准确率提高了 [12 个百分点](#gap)。
体积约 [4.2 kB](#bundle)，非常小巧。
最高可达 [5 倍](#boost)。
在 zstd 上快 [3 倍](#boost)。
old より [3 倍](#speedup)高速です。
処理時間を[3分の1](#speedup)に短縮します。
[2倍](#speedup)以上速くなりました。
最大[5倍](#boost)高速です。
[3倍](#slowdown)遅くなります。
メモリ使用量を[4割](#memory)削減します。
[40％](#tokens)少ないトークンで動きます。
[2倍](#rate-up)のスループットを実現します。
[1.2秒](#before)から[400ミリ秒](#after)に短縮されました。
[800ミリ秒](#gain)短縮されました。
[500ミリ秒](#after)未満で完了します。
毎秒[200](#rate)件を処理します。
サイズは[４，２００バイト](#bundle)です。
""".strip().splitlines()

FALSE = """
比 old 快 [9 倍](#speedup)。
比 old 慢 [3 倍](#speedup)。
并没有快 [3 倍](#speedup)。
快 [4 倍](#speedup)以上。
至少快 [4 倍](#speedup)。
内存减少到 [40%](#memory)。
内存增加了 [40%](#memory)。
延迟降低了 [40%](#memory)。
内存减少了[一半](#memory)以上。
耗时 [400 秒](#after)。
耗时 [400 微秒](#after)。
耗时不到 [300 毫秒](#after)。
每秒处理 [200 万](#rate)个请求。
每分钟处理 [200](#rate) 个请求。
[3倍](#speedup)遅いです。
[3倍](#speedup)高速ではありません。
メモリを[6割](#memory)削減します。
メモリを[40%](#memory)に削減します。
[300ミリ秒](#after)以下です。
[400分](#after)かかります。
サイズは[4200キロバイト](#bundle)です。
""".strip().splitlines()


@pytest.mark.parametrize("text", TRUE)
def test_a_true_sentence_gets_no_finding(bench, text):
    assert not said(bench, text, strict=True)


@pytest.mark.parametrize("text", FALSE)
def test_a_wrong_number_unit_direction_or_bound_is_an_error(bench, text):
    assert said(bench, text)


@pytest.mark.parametrize(
    ("text", "digits", "true_digits"),
    [
        ("很好。比old快[9倍](#speedup)，真的。", "9", "3"),
        ("很好。比old快[９倍](#speedup)。", "９", "３"),
        ("メモリを[7割](#memory)削減します。", "7", "4"),
        ("耗时[900毫秒](#after)。", "900", "400"),
    ],
)
def test_a_fix_rewrites_the_digits_alone(bench, text, digits, true_digits):
    assert fixed(bench, text) == text.replace(digits, true_digits)


@pytest.mark.parametrize(
    "text",
    [
        "耗时 [400](#after) 刹那。",
        "耗时 [400 刹那](#after)。",
        "[400](#after)ナノ年です。",
        "Это занимает [400 мс](#after).",
        "[400밀리초](#after) 걸립니다.",
        "Es dauert [400 Sekunden](#after).",
        "Il traite [200 millions](#rate) de lignes.",
        "Es ist [3 Prozent](#speedup) schneller.",
        "Точность [92 промилле](#accuracy).",
        "Es schafft [200 Tsd](#rate).",
    ],
)
def test_a_unit_that_no_pack_knows_is_reported_and_not_fixed(bench, text):
    assert said(bench, text, strict=True)
    if "400" in text:
        wrong = text.replace("400", "7")
        assert fixed(bench, wrong) == wrong


@pytest.mark.parametrize("block", ["all", "sure"])
def test_an_old_figure_in_a_translation_only_warns(repo, block):
    repo.write("README_CN.md", "很好。比 grep 快 9 倍。\n")
    answer = outcome(repo, block=block)
    (warning,) = answer.warnings
    assert not answer.errors
    assert (warning.path, warning.location.column) == ("README_CN.md", 13)
    assert errors(repo, strict=True)


def test_what_the_topic_packs_find_by_themselves_is_still_an_error(repo):
    assert said(repo, "它是 3x faster 的。")


def test_a_users_pack_of_the_same_name_keeps_its_errors(repo):
    repo.write(".holdwater.toml", 'rules = ["chinese.yaml"]\n')
    repo.write(
        "chinese.yaml",
        "format: 1\nname: chinese\ndescription: Ours.\n"
        "changes: [{way: better, measures: [time], words: 快}]\n",
    )
    assert said(repo, "比 grep 快 9 倍。")
