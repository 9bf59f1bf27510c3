"""Comparing what a release wrote with what is written now."""


def key_paths(schema, root, path=""):
    """Every key that a document of this schema can hold, as in `.submissions.cases.name`."""
    if "$ref" in schema:
        schema = root["$defs"][schema["$ref"].rpartition("/")[2]]
    found = {path}
    for key, inner in schema.get("properties", {}).items():
        found |= key_paths(inner, root, f"{path}.{key}")
    for inner in [*schema.get("anyOf", ()), *filter(None, [schema.get("items")])]:
        found |= key_paths(inner, root, path)
    return found


def holds_all_of(new, old):
    if isinstance(old, dict):
        return all(key in new and holds_all_of(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all_of, new, old))
    return new == old
