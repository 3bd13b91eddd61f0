from holdwater.model.printable import counted, listed


def test_a_list_is_cut_after_five():
    assert listed("abcde") == "a, b, c, d, e"
    assert listed("abcdef") == "a, b, c, d, e and 1 more"
    assert listed("abcd", most=2, separator="; ") == "a; b and 2 more"


def test_only_one_is_singular():
    assert [counted(n, "seed") for n in (0, 1, 2)] == ["0 seeds", "1 seed", "2 seeds"]
    assert counted(1200, "loss", "losses") == "1,200 losses"
