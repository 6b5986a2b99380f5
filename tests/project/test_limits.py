import json

from auditor.project import limits
from auditor.project.resources import SCHEMAS


def test_the_policy_schema_has_the_documented_limit():
    targets = json.loads((SCHEMAS / "policy.schema.json").read_bytes())["properties"]["targets"]
    assert f'"maxItems": {limits.POLICY_VERSIONS}' in json.dumps(targets)
