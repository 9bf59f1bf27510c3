import shutil
import subprocess
import sys

import pytest

from judge.store.keys import PACKAGE


@pytest.mark.parametrize("changed", ["sandbox/native/meter.c", "workflows/audit/run.py", "model/limits.py"])
def test_the_code_digest_notices_a_change_in_any_folder(tmp_path, changed):
    def digest():
        code = "from judge.store.keys import code_digest; print(code_digest())"
        return subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)

    copy = shutil.copytree(PACKAGE, tmp_path / "judge")
    before = digest()
    assert digest() == before
    (copy / changed).write_bytes((copy / changed).read_bytes() + b"\n")
    assert digest() != before
