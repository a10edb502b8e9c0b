"""Imports point one way, and the package keeps the shape that its reference page describes."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import mcmcbook

PACKAGE = Path(mcmcbook.__file__).parent
FILES = sorted(set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"})
LAYERS = [
    "errors",
    "numerics",
    "distributions",
    "language",
    "analysis",
    "inference",
    "running",
    "samplers",
    "checks",
]
MAY_IMPORT = {layer: set(LAYERS[:i]) for i, layer in enumerate(LAYERS)} | {
    "moves": {"inference"},
    "models": {"language", "distributions"},
    "datasets": set(),
    "exact": set(),
    "plots": {"notebook"},
    "notebook": set(),
}


def name_of(path):
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__")


def imports(path, walk=ast.walk):
    """The package's modules that a file needs in order to run."""
    tree = ast.parse(path.read_text("utf-8"))
    tree.body = [n for n in tree.body if not ast.unparse(n).startswith("if TYPE_CHECKING")]
    for node in walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "use absolute imports"
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                top, _, rest = (prefix + alias.name).partition(".")
                if top == "mcmcbook":
                    yield rest if rest in MODULES else rest.rpartition(".")[0]


MODULES = {name_of(path): path for path in FILES}
GRAPH = {name: set(imports(path)) for name, path in MODULES.items()}


@pytest.mark.parametrize("module", MODULES)
def test_a_module_imports_only_the_layers_below_it(module):
    layer = module.partition(".")[0]
    assert {name.partition(".")[0] for name in GRAPH[module]} <= MAY_IMPORT[layer] | {layer}


def test_no_modules_load_each_other_in_a_circle():
    loaded = {name: set(imports(path, ast.iter_child_nodes)) for name, path in MODULES.items()}
    assert len(list(TopologicalSorter(loaded).static_order())) == len(MODULES)


def test_a_rewrite_touches_no_sampler_and_a_kernel_knows_no_rewrite():
    for module, needs in GRAPH.items():
        own = {name for name in needs if name.startswith("inference.")}
        if module.startswith("inference.targets."):
            assert all(re.match(r"inference\.(targets|gaussian)", name) for name in own), module
        elif module.startswith(("inference.", "running.")):
            assert not [n for n in own if n.endswith(("summing", "integrating", "centring"))]


def test_the_reading_path_exists_and_is_short():
    page = (Path(__file__).parents[1] / "book" / "reference" / "reading.md").read_text("utf-8")
    path = re.findall(r"^\| `(\S+\.py)` \|", page, re.MULTILINE)
    assert len(path) == 13
    assert sum(len((PACKAGE / name).read_text("utf-8").splitlines()) for name in path) <= 1200
    assert all(
        (PACKAGE / name).exists()
        for name in re.findall(r"`(\w+/[\w/.]*)`", page)
        if "src" not in name
    )


def test_no_folder_holds_more_than_about_a_dozen_files():
    for folder in {path.parent for path in FILES}:
        assert len([path for path in folder.glob("*.py") if path.stem != "__init__"]) <= 13, folder
