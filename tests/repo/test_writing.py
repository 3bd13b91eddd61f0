import pytest

from holdwater.model.errors import HoldwaterError
from holdwater.repo.writing import replace_if_unchanged, write_atomically


def test_a_write_keeps_the_mode_and_may_refuse_to_replace(tmp_path):
    target = tmp_path / "a"
    write_atomically(target, b"one", replace=False)
    target.chmod(0o751)
    write_atomically(target, b"two")
    with pytest.raises(HoldwaterError, match="unchanged"):
        write_atomically(target, b"three", replace=False)
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"two", 0o751)
    assert list(tmp_path.iterdir()) == [target]


def test_a_file_is_replaced_only_while_it_holds_what_was_read(tmp_path):
    target, link = tmp_path / "a", tmp_path / "link"
    assert not replace_if_unchanged(target, b"deleted since", b"one")
    assert replace_if_unchanged(target, None, b"one")
    assert not replace_if_unchanged(target, None, b"two")
    assert not replace_if_unchanged(target, b"edited since", b"two")
    link.symlink_to("a")
    assert not replace_if_unchanged(link, b"one", b"two")
    assert replace_if_unchanged(target, b"one", b"two")
    assert (link.read_bytes(), sorted(tmp_path.iterdir())) == (b"two", [target, link])
