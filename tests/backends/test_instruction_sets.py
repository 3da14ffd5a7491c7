"""The kernels as they are compiled for each other processor that this one can stand in for."""

import os
import subprocess
import sys

import pytest

from kaname.jit.internals import processor_features

from support import ROOT

AVX2 = ["+avx", "+avx2", "+fma"]
# Name: LLVM's processor, its features, and the precision that asking for int8 gives.
PROCESSORS = {
    "generic": ("generic", [], "float32"),
    "AVX2": ("haswell", AVX2, "int16"),
    "AVX-VNNI": ("haswell", [*AVX2, "+avxvnni"], "int8"),
}
POSSIBLE = [name for name, each in PROCESSORS.items() if set(each[1]) <= set(processor_features())]


@pytest.mark.parametrize("name", POSSIBLE)
def test_the_kernels_agree_with_torch(name):
    processor, features, narrowest = PROCESSORS[name]
    environment = {"NUMBA_CPU_NAME": processor, "NUMBA_CPU_FEATURES": ",".join(features)}
    command = [sys.executable, "-m", "support.other_processor"]
    reported = subprocess.check_output(
        command, cwd=ROOT / "tests", env=os.environ | environment, text=True
    )
    assert reported.split() == [name, narrowest]
