import json

import pytest
from jsonschema import Draft202012Validator
from support import ROOT, judge_cli, judge_json, write
from support.variants import WRONG_ABOVE_NINE, project


@pytest.mark.parametrize("kind", ["problem", "results"])
def test_the_saved_schemas_are_current(kind):
    printed = json.loads(judge_cli("schema", kind).stdout)
    Draft202012Validator.check_schema(printed)
    saved = json.loads((ROOT / f"schemas/{kind}.schema.json").read_text())
    assert saved == printed, f"run: judge schema {kind} > schemas/{kind}.schema.json"


def test_real_results_fit_the_schema_and_damaged_ones_do_not(tmp_path):
    write(project(tmp_path), {"wrong.py": WRONG_ABOVE_NINE})
    _, results = judge_json(tmp_path, "run", "add", "wrong.py", cwd=tmp_path)
    validator = Draft202012Validator(json.loads(judge_cli("schema", "results").stdout))
    validator.validate(results)
    (submission,) = results["submissions"]
    for damage in ({"verdict": "OK"}, {"score": "80"}, {"counterexample": {"input": "1"}}):
        assert not validator.is_valid(results | {"submissions": [submission | damage]})
