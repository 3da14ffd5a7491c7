"""Counting cores, on made-up machines."""

import sys
from types import SimpleNamespace

import pytest

from kaname.threads import usable_cores
from kaname.threads.cores import linux_cores

CORES = 8
PROCESSORS = range(2 * CORES)


def write(root, files):
    for name, text in files.items():
        file = root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{text}\n")


@pytest.fixture
def machine(tmp_path):
    """Processors 0 and 8 share a core, as do 1 and 9, and so on."""
    for processor in PROCESSORS:
        core = processor % CORES
        name = f"sys/devices/system/cpu/cpu{processor}/topology/thread_siblings_list"
        write(tmp_path, {name: f"{core},{core + CORES}"})
    return tmp_path


@pytest.mark.parametrize(("affinity", "cores"), [(PROCESSORS, 8), ({0, 8}, 1), ({0, 1, 9}, 2)])
def test_the_threads_of_one_core_count_once(machine, affinity, cores):
    assert linux_cores(affinity, machine) == cores


def test_each_processor_counts_where_the_system_hides_its_cores(tmp_path):
    assert linux_cores({0, 1, 2}, tmp_path) == 3


@pytest.mark.parametrize(
    ("limit", "cores"),
    [("max 100000", 8), ("250000 100000", 3), ("10000 100000", 1), ("1200000 100000", 8)],
)
def test_a_containers_quota_is_rounded_up_to_whole_cores(machine, limit, cores):
    write(machine, {"proc/self/cgroup": "0::/", "sys/fs/cgroup/cpu.max": limit})
    assert linux_cores(PROCESSORS, machine) == cores


def test_the_quota_of_a_group_above_holds_too(machine):
    files = {
        "proc/self/cgroup": "0::/bots/kaname",
        "sys/fs/cgroup/bots/cpu.max": "200000 100000",
        "sys/fs/cgroup/bots/kaname/cpu.max": "400000 100000",
    }
    write(machine, files)
    assert linux_cores(PROCESSORS, machine) == 2


@pytest.mark.parametrize(("quota", "cores"), [(-1, 8), (300000, 3)])
def test_version_1_is_read_in_a_container_that_sees_only_its_own_group(machine, quota, cores):
    files = {
        "proc/self/cgroup": "5:cpuset:/docker/abc\n4:cpu,cpuacct:/docker/abc",
        "sys/fs/cgroup/cpu/cpu.cfs_quota_us": quota,
        "sys/fs/cgroup/cpu/cpu.cfs_period_us": 100000,
    }
    write(machine, files)
    assert linux_cores(PROCESSORS, machine) == cores


@pytest.mark.parametrize(("physical", "allowed", "cores"), [(8, 16, 8), (8, 2, 2), (None, 4, 4)])
def test_windows_gets_the_fewer_of_its_cores_and_its_affinity(
    monkeypatch, physical, allowed, cores
):
    process = SimpleNamespace(cpu_affinity=lambda: list(range(allowed)))
    psutil = SimpleNamespace(Process=lambda: process, cpu_count=lambda logical: physical)
    monkeypatch.setitem(sys.modules, "psutil", psutil)
    monkeypatch.setattr("kaname.threads.cores.sys", SimpleNamespace(platform="win32"))
    assert usable_cores() == cores
