"""The manual's recipes, on a real Slurm of one node. `.ci/python slurm` runs these, as root, in a
network namespace that has only the loopback device."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time

import pytest

import ungar

import sweep
from manual import ROOT, blocks

pytestmark = pytest.mark.skipif("UNGAR_SLURM" not in os.environ, reason="starts Slurm")

PAGE = ROOT / "docs/guide/clusters.md"

# The node claims what the recipes ask for, whatever the machine has.
CONFIGURATION = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmUser=root
AuthInfo=socket={folder}/munge.socket,cred_expire=5
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=1000
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1
MpiDefault=none
NodeName={host} NodeAddr=127.0.0.1 CPUs=8 RealMemory=16000
PartitionName=all Nodes=ALL Default=YES
"""


def output(*command, **options):
    return subprocess.check_output(command, text=True, timeout=900, **options).strip()


def wait_until(is_done, seconds):
    deadline = time.monotonic() + seconds
    while not is_done():
        assert time.monotonic() < deadline
        time.sleep(1)


def wait_for_the_queue():
    wait_until(lambda: not output("squeue", "--noheader"), 1800)


@pytest.fixture(scope="module", autouse=True)
def slurm(tmp_path_factory):
    assert [name for _, name in socket.if_nameindex()] == ["lo"]
    folder = tmp_path_factory.mktemp("slurm")
    host = socket.gethostname().partition(".")[0]
    (folder / "slurm.conf").write_text(CONFIGURATION.format(host=host, folder=folder))
    (folder / "munge.key").write_bytes(os.urandom(128))
    munged = ["munged", "--foreground", "--force", f"--socket={folder}/munge.socket"]
    munged += [f"--{part}-file={folder}/munge.{part}" for part in ("key", "pid", "seed")]
    daemons = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SLURM_CONF", str(folder / "slurm.conf"))
        try:
            daemons.append(subprocess.Popen(munged))
            wait_until((folder / "munge.socket").exists, 30)
            daemons += [subprocess.Popen([name, "-D"]) for name in ("slurmctld", "slurmd")]
            wait_until(lambda: output("sinfo", "--noheader", "--format=%T") == "idle", 120)
            yield
            output("scancel", "--me")
            wait_for_the_queue()
        finally:
            for daemon in reversed(daemons):
                daemon.terminate()
                daemon.wait()


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_job_keeps_to_its_allocation():
    job = ["srun", "--cpus-per-task=2", "--mem=1000M"]
    python = [sys.executable, "-c", "import ungar; ungar.census('weak:17')"]
    for command in ["ungar", "count", "weak:17"], python:
        done = subprocess.run(job + command, capture_output=True, text=True, timeout=120)
        assert done.returncode == 1 and "the memory limit of 800 MiB" in done.stderr


def test_the_job_array_does_just_the_missing_parts(tmp_path):
    [transcript] = blocks(PAGE, "console slow")
    output("sh", "-c", transcript.split("\n$ ")[0].removeprefix("$ "))
    output("sbatch", "--wait", "scan.sh")
    parts = sorted(tmp_path.glob("part-*"))
    times = [part.stat().st_mtime_ns for part in parts]
    parts[3].unlink()
    output("sbatch", "--wait", "scan.sh")
    assert [part.stat().st_mtime_ns for part in parts[:3]] == times[:3]
    winners = [json.loads(line)["winner"] for p in parts for line in p.read_text().splitlines()]
    assert (len(winners), winners.count("Eeta")) == (16999, 3137)


def test_a_count_is_requeued_until_it_is_done(tmp_path):
    [script] = [block for block in blocks(PAGE, "text") if "--requeue" in block]
    (tmp_path / "count.sh").write_text(script.replace("weak:17", "weak:16"))
    # Slurm then sends the signal at its next look, within half a minute of each start.
    job = output("sbatch", "--parsable", "--time=5", "--cpus-per-task=1", "count.sh")
    wait_for_the_queue()
    state = output("scontrol", "show", "job", job)
    assert "JobState=COMPLETED" in state and int(re.search(r"Restarts=(\d+)", state)[1]) >= 2
    assert "eeta: 138382268964\n" in (tmp_path / f"slurm-{job}.out").read_text()
    assert ungar.Table.load("s17.table").census().eeta == 138382268964


def test_the_sweep_runs_on_workers_that_slurm_starts(tmp_path):
    [script] = blocks(PAGE, "python")
    (tmp_path / "on_slurm.py").write_text(script)
    shutil.copy(sweep.__file__, tmp_path)
    environment = os.environ | {"DASK_JOBQUEUE__SLURM__INTERFACE": "lo"}
    printed = output(sys.executable, "on_slurm.py", "8", "4", env=environment)
    assert printed == "Counter({'Atniss': 13862, 'Eeta': 3137})"
    assert "dask-worker" in output("squeue", "--noheader", "--states=all", "--format=%j")
