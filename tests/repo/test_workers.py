import os

from holdwater.repo.workers import in_worker, shared_out

ITEMS = range(1000)


def test_each_item_is_done_once():
    taken = shared_out(lambda items: {os.getpid(): list(items)}, ITEMS, 3)
    assert len(taken) == 3
    assert sorted(item for items in taken.values() for item in items) == list(ITEMS)


def test_the_others_work_while_this_process_does_something_else():
    read_end, write_end = os.pipe()

    def work(items):
        done = dict.fromkeys(items, os.getpid())
        os.write(write_end, b"!")
        return done

    done = shared_out(work, ITEMS, 2, meanwhile=lambda: os.read(read_end, 1))
    os.close(read_end)
    os.close(write_end)
    assert sorted(done) == list(ITEMS)
    assert os.getpid() not in done.values()


def test_what_a_failing_worker_took_is_left_out():
    parent = os.getpid()
    read_end, write_end = os.pipe()

    def work(items):
        if os.getpid() == parent:
            return dict.fromkeys(items)
        next(items)
        os.write(write_end, b"!")
        raise MemoryError

    done = shared_out(work, "abc", 2, meanwhile=lambda: os.read(read_end, 1))
    os.close(read_end)
    os.close(write_end)
    assert sorted(done) == ["b", "c"]


def test_one_piece_of_work_runs_in_another_process_meanwhile():
    done_here = []
    assert in_worker(os.getpid, lambda: done_here.append(os.getpid())) not in (None, os.getpid())
    assert done_here == [os.getpid()]


def test_one_piece_of_work_that_fails_is_left_to_the_caller():
    assert in_worker(lambda: 1 / 0, lambda: None) is None
