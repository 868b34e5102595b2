"""Pickles, and the sweep on a Dask cluster that listens only on 127.0.0.1."""

import os
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import dask
import dask_jobqueue
import psutil
import pytest
from dask.distributed import Client, LocalCluster

import ungar
from ungar import Lattice

import sweep
from definition import divisor_covers
from manual import ROOT, blocks

POSETS_OF_8 = {"Atniss": 16999 - 3137, "Eeta": 3137}
DIVISORS = Lattice.from_covers(360, divisor_covers)
FENCE = Lattice.ideals([(4, 3), (2, 3), (2, 1)])


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        memory_limit="1GiB",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as cluster, Client(cluster) as client:
        yield client


def copied(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize(
    "lattice",
    [
        Lattice("tamari:4"),
        Lattice("asm:3"),
        Lattice("weak:5").below("35142"),
        Lattice.parse("0 < a < 1"),
        DIVISORS,
        DIVISORS.below(60).below(12),
        FENCE,
        FENCE.below([3]),
    ],
    ids=repr,
)
def test_lattices_and_results_pickle(lattice):
    assert copied(lattice) == lattice and list(copied(lattice)) == list(lattice)
    solution, chain = ungar.solve(lattice), ungar.MarkovChain(lattice, "1/3")
    for result in solution, ungar.census(lattice), ungar.grundy_values(lattice), chain.exact_time():
        assert copied(result) == result
    assert copied(solution)._repr_svg_() == solution._repr_svg_()
    assert copied(chain).exact_time() == chain.exact_time()
    assert list(copied(ungar.PopMap(lattice)).image()) == list(ungar.PopMap(lattice).image())


def test_tables_guesses_and_errors_pickle():
    for lattice in "weak:6", FENCE.below([3]), Lattice("weak:5").below("35142"):
        table = ungar.Table(lattice)
        assert copied(table).sample(20) == table.sample(20)
    assert copied(ungar.guess([1] * 9)).next_terms(1) == [1]
    late = copied(ungar.TimeLimitError("late", "Atniss"))
    assert (type(late), str(late), late.winner) == (ungar.TimeLimitError, "late", "Atniss")


def addresses_listened_on():
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    sockets = [each for process in processes for each in process.net_connections()]
    return {each.laddr.ip for each in sockets if each.status == "LISTEN"}


def test_the_cluster_listens_only_on_this_machine(client):
    assert addresses_listened_on() == {"127.0.0.1"}


def test_lattices_tables_and_errors_cross_to_workers_and_back(client):
    assert client.submit(ungar.solve, DIVISORS).result().move == 36
    assert client.submit(ungar.Table, "weak:7").result().census().eeta == 610
    with pytest.raises(ungar.NotALatticeError) as raised:
        client.submit(ungar.census, [(1, 3), (2, 3)]).result()
    assert raised.value.elements == (1, 2)


def test_the_script_finds_3137_eeta_wins():
    printed = subprocess.check_output([sys.executable, sweep.__file__, "8"], text=True, timeout=600)
    assert printed == "".join(f"{winner}: {count}\n" for winner, count in POSETS_OF_8.items())
    assert f"$ python sweep.py 8\n{printed}" in blocks(ROOT / "docs/guide/clusters.md", "text")


def test_the_sweep_survives_a_worker_that_is_killed_midway(client):
    pids = client.run(os.getpid)
    with ThreadPoolExecutor() as pool:
        result = pool.submit(sweep.sweep, client, 8, 32)
        while not (busy := [w for w in pids if client.processing()[w]]):
            assert not result.done()
            time.sleep(0.01)
        os.kill(pids[busy[0]], signal.SIGKILL)
        assert not result.done()
        assert result.result(timeout=600) == POSETS_OF_8
    assert busy[0] not in client.nthreads()


def test_a_failure_of_nauty_is_not_an_empty_share():
    with pytest.raises(subprocess.CalledProcessError):
        sweep.tally(99, 0, 1)


@pytest.mark.parametrize(("size", "posets"), [*enumerate([1, 1, 2, 5, 16, 63, 318])])
def test_the_sweep_takes_every_size(client, size, posets):
    assert sweep.sweep(client, size).total() == posets


def test_a_call_on_a_worker_has_half_of_its_memory(client):
    def limits_given():
        with mock.patch.object(ungar, "solve", wraps=ungar.solve) as solve:
            sweep.tally_on_worker(3, 0, 1)
        return {call.kwargs["memory"] for call in solve.call_args_list}

    assert client.submit(limits_given).result() == {2**29}


def test_the_slurm_script_of_the_manual_outlives_its_workers(monkeypatch, capsys, tmp_path):
    jobs, scripts, listening = {}, [], set()
    real_sweep = sweep.sweep

    class LocalJob(dask_jobqueue.slurm.SLURMJob):
        """Runs the job's script here, with a lifetime of seconds."""

        async def _submit_job(self, path):
            scripts.append(Path(path).read_text())
            script = scripts[-1].replace("110m", "4s").replace("5m", "0s")
            job = subprocess.Popen(["bash", "-c", script], cwd=tmp_path, start_new_session=True)
            jobs[str(job.pid)] = job
            return str(job.pid)

        @classmethod
        async def _close_job(cls, job_id, cancel_command):
            if job_id and jobs[job_id].poll() is None:
                os.killpg(int(job_id), signal.SIGKILL)
                jobs[job_id].wait()

    class OnThisMachine(dask_jobqueue.SLURMCluster):
        job_cls = LocalJob

        def __init__(self, scheduler_options, worker_extra_args, **options):
            super().__init__(
                scheduler_options={**scheduler_options, "host": "127.0.0.1"},
                worker_extra_args=[*worker_extra_args, "--host", "127.0.0.1"],
                **options,
            )

        def adapt(self, maximum_jobs):
            return super().adapt(maximum_jobs=1)

    def sweep_on_a_second_worker(client, **sizes):
        first = client.submit(os.getpid).result(timeout=120)
        listening.update(addresses_listened_on())
        while (
            client.submit(lambda: time.sleep(0.5) or os.getpid(), pure=False).result(120) == first
        ):
            assert len(jobs) < 5
        return real_sweep(client, **sizes)

    monkeypatch.setattr(dask_jobqueue, "SLURMCluster", OnThisMachine)
    monkeypatch.setattr(sweep, "sweep", sweep_on_a_second_worker)
    monkeypatch.setattr(sys, "argv", ["script", "6", "2"])
    [script] = blocks(ROOT / "docs/guide/clusters.md", "python")
    with dask.config.set({"distributed.deploy.lost-worker-timeout": "1s"}):
        exec(script, {"__name__": "__main__"})
    expected = sweep.tally(6, 0, 1)
    assert capsys.readouterr().out == f"{expected}\n" and expected.total() == 318
    assert len(jobs) > 1 and listening == {"127.0.0.1"}
    for option in "--mem=4G", "--memory-limit 4.00GiB", "--nthreads 1 ", "--no-dashboard":
        assert option in scripts[0]


@pytest.mark.skipif("UNGAR_MANUAL" not in os.environ, reason="needs the pages of the last release")
def test_the_slurm_script_of_the_last_release(monkeypatch, capsys):
    def instead_of_slurm(**options):
        cluster = local_cluster(0)
        scale = cluster.scale
        cluster.scale = lambda n=0, jobs=0: scale(min(n or jobs, 1))
        return cluster

    monkeypatch.setattr(dask_jobqueue, "SLURMCluster", instead_of_slurm)
    monkeypatch.setattr(sys, "argv", ["script", "6", "2"])
    [script] = blocks(ROOT / "docs/python.md", "python")
    exec(script, {"__name__": "__main__"})
    expected = sweep.tally(6, 0, 1)
    assert capsys.readouterr().out == f"{expected}\n" and expected.total() == 318
