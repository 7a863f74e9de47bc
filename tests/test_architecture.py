"""The rules in docs/architecture.md that import-linter cannot hold."""

import ast
import re
from collections import defaultdict

import pytest

from tests.support.site import ROOT

PACKAGES = ("accounts", "hangtime", "loops", "measurements", "publishing")
WRITES = re.compile(r"save|delete|update|create|(bulk|get_or|update_or)_(create|update)")


def sources(pattern=""):
    paths = (path.relative_to(ROOT) for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    found = [path for path in paths if "migrations" not in path.parts and re.search(pattern, str(path))]
    assert found
    return found


def places(rule, paths):
    trees = {path: ast.parse((ROOT / path).read_text()) for path in paths}
    return [f"{path}:{node.lineno}" for path, tree in trees.items() for node in ast.walk(tree) if rule(node)]


def writes(node):
    if isinstance(node, ast.Name):
        return re.fullmatch(r"(Create|Update|Destroy)(ModelMixin|APIView)|ModelViewSet", node.id)
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)):
        return False
    return WRITES.fullmatch(node.func.attr) and "commit=False" not in ast.unparse(node)


def sets_a_runs_state(node):
    if isinstance(node, ast.Attribute):
        return node.attr == "state" and isinstance(node.ctx, ast.Store)
    return isinstance(node, ast.Call) and re.search(r"\.update\(.*\bstate=(Run\.)?State", ast.unparse(node))


def passes_the_gate(node):
    if not isinstance(node, (ast.Attribute, ast.Call)):
        return False
    text = ast.unparse(node)
    return (
        re.fullmatch(r"Publication\.objects\.(?!(public|current|previewed|announced)$)\w+", text)
        or re.fullmatch(r"get_\w+_or_404\(Publication,.*", text)
        or re.fullmatch(r".*\.publications\.\w+", text)
    )


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        (writes, "user.notices.filter(pk=1).update(is_read=True)"),
        (writes, "form.save()"),
        (writes, "class Tokens(DestroyModelMixin): pass"),
        (sets_a_runs_state, "run.state, run.message = 'failed', ''"),
        (sets_a_runs_state, "runs.update(state=Run.State.FAILED)"),
        (passes_the_gate, "Publication.objects.standing()"),
        (passes_the_gate, "get_object_or_404(Publication, pk=1)"),
        (passes_the_gate, "configuration.publications.last()"),
    ],
)
def test_each_rule_sees_a_breach(rule, code):
    assert any(map(rule, ast.walk(ast.parse(code))))


def test_only_services_write_for_a_request():
    assert places(writes, sources(r"/(views|api|forms|admin|signup|templatetags)\b")) == []


def test_a_runs_state_changes_in_one_place():
    [place] = places(sets_a_runs_state, sources())
    assert place.startswith("measurements/services/run_states.py:")


def test_no_two_classes_have_one_name():
    found = defaultdict(list)
    for path in sources():
        for name in re.findall(r"(?m)^class ([A-Z]\w*)", (ROOT / path).read_text()):
            found[name].append(str(path))
    assert [name for name, paths in found.items() if len(paths) > 1] == ["Command"]  # as Django requires


def test_readers_get_publications_only_through_the_gate():
    assert places(passes_the_gate, sources(r"^(loops|measurements/(public|charts))/")) == []
