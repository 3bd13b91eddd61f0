import os

from holdwater.lint.scanning.workers import shared_out

ITEMS = list("abcdef")


def test_each_item_is_done_once_in_as_many_processes_as_asked():
    done = shared_out(lambda share: dict.fromkeys(share, os.getpid()), ITEMS, 3)
    assert (sorted(done), len(set(done.values()))) == (ITEMS, 3)


def test_the_share_of_a_worker_that_fails_is_left_out():
    def work(share):
        if "b" in share:
            raise MemoryError
        return dict.fromkeys(share, "x" * 1_000_000)

    assert sorted(shared_out(work, ITEMS, 3)) == list("acdf")
