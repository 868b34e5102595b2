"""Long jobs: the GIL, progress, deadlines and Ctrl-C."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import ungar

# None of these ends within the minute that a test may take.
ENDLESS = [
    'ungar.census("weak:16", memory="8G", **limits)',
    'ungar.Table("weak:6").verify(10**15, **limits)',
    'ungar.MarkovChain("weak:6").simulate(runs=10**15, **limits)',
    'ungar.grundy("chomp", "30x30", search=True, **limits)',
    "ungar.Lattice.from_covers(0, lambda n: time.sleep(0.001) or [n + 1], **limits)",
]


def endless(**limits):
    return ungar.MarkovChain("weak:6").simulate(runs=10**15, **limits)


@pytest.mark.parametrize("call", ENDLESS)
def test_a_job_stops_at_its_deadline(call):
    names = {"ungar": ungar, "time": __import__("time"), "limits": {"timeout": 0.1}}
    with pytest.raises(ungar.TimeLimitError, match="time limit of 100ms") as raised:
        eval(call, names)
    assert isinstance(raised.value, TimeoutError)


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_stops_a_job_and_the_session_goes_on(call):
    script = f"""
import signal, threading, time, ungar
signal.signal(signal.SIGINT, signal.default_int_handler)
limits = dict(progress=False)
try:
    threading.Timer(0.2, lambda: print("running", flush=True)).start()
    {call}
except KeyboardInterrupt:
    print(ungar.census("weak:7").eeta)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as job:
        try:
            # Another thread prints this, so the job does not hold the GIL.
            assert job.stdout.readline() == "running\n"
            job.send_signal(signal.SIGINT)
            assert job.communicate(timeout=60)[0] == "610\n" and job.returncode == 0
        finally:
            job.kill()


def test_progress_comes_on_the_callers_thread():
    class Enough(Exception):
        pass

    def watch(stage, done, total):
        assert threading.current_thread() is threading.main_thread()
        if done:
            raise Enough(stage, done, total)

    with pytest.raises(Enough) as raised:
        ungar.grundy_values("weak:10", progress=watch, threads=1)
    stage, done, total = raised.value.args
    assert "elements" in stage and 0 < done < total == 3628800


@pytest.mark.parametrize(
    ("progress", "in_notebook", "is_shown"),
    [(True, False, True), (None, False, False), (None, True, True), (False, True, False)],
)
def test_the_line_of_progress(progress, in_notebook, is_shown, capsys, monkeypatch):
    if in_notebook:
        monkeypatch.setitem(sys.modules, "ipykernel", sys)
    monkeypatch.setattr("ungar._limits.Line.DELAY", 0)
    with pytest.raises(ungar.TimeLimitError):
        endless(timeout=0.3, progress=progress)
    written = capsys.readouterr().err
    assert (written.startswith("\r0:0") and written.endswith(" \r")) if is_shown else not written


def test_threads_share_a_table():
    table = ungar.Table("weak:7")
    with ThreadPoolExecutor(4) as pool:
        lists = pool.map(lambda k: list(table.eeta_wins(descents=k)), range(7))
    assert sum(map(len, lists)) == 610


def test_a_table_does_not_keep_the_deadline_that_it_was_built_under():
    table = ungar.Table("weak:4", timeout=0.5)
    with pytest.raises(ungar.TimeLimitError):
        endless(timeout=0.5)
    assert len(table.sample(3)) == 3 and table.census_by("rank")[0].eeta == 1
    assert table.solve().winner == "Atniss" and len(list(table.eeta_wins(rank=0))) == 1


def test_a_table_goes_on_from_its_checkpoint(tmp_path):
    path = tmp_path / "work"
    for _ in range(2):
        table = ungar.Table("weak:9", checkpoint=path)
        assert table.census().eeta == 22593
    table.verify_exactly()
    with pytest.raises(ungar.InputError, match="another lattice"):
        ungar.Table("weak:10", checkpoint=path)
    with pytest.raises(FileNotFoundError):
        ungar.Table("weak:9", checkpoint=tmp_path / "missing" / "work")


def test_building_a_lattice_obeys_the_limits():
    with pytest.raises(ungar.MemoryLimitError):
        ungar.Lattice("asm:100", memory="10M")
    with pytest.raises(ungar.TimeLimitError):
        ungar.Lattice("asm:100", timeout=0.001)


def test_the_defaults_are_those_of_a_slurm_job(monkeypatch):
    monkeypatch.setenv("SLURM_MEM_PER_CPU", "50")
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", "2")
    with pytest.raises(ungar.MemoryLimitError, match="80 MiB"):
        ungar.census("weak:17", timeout=60)
    with pytest.raises(ungar.MemoryLimitError, match="200 MiB"):
        ungar.census("weak:17", memory="200M")
