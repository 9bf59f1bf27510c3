import pytest
from support.configured import language_named

from judge.languages.source_text import text_of
from judge.model.program import SourceFile


def outline(suffix, text):
    return text_of(SourceFile(f"a.{suffix}", text.encode()), language_named(suffix)).outline


@pytest.mark.parametrize(
    ("suffix", "text", "exclusive"),
    [
        ("c", "int add(int a, int b) { if (a) { return a; } return b; }", "add"),
        ("c", "add(int a, int b) { return a + b; }", "add"),
        ("c", "add(a, b)\nint a; int b;\n{\nif (a) { return a + b; } }", "add"),
        ("c", "#ifdef A\nint add(long a) {\n#else\nint add(int a) {\n#endif\nreturn a; }", "add"),
        ("c", "#ifndef U\n#define U\nint *add(int a) { return 0; }\n#endif\n", "add"),
        ("c", "#ifdef TEST\nint add(int a) { return a; }\n#endif\n", None),
        ("cpp", 'extern "C" { int add(const int &a, int b = 1) { return a; } }', "add(constint&,int)"),
        ("cpp", "namespace u { int add(int a) { return a; } }", "u::add(int)"),
        ("cpp", "struct A { int add(int a) { return a; } };", None),
    ],
)
def test_a_function_is_found_however_it_is_written(suffix, text, exclusive):
    found = outline(suffix, text)
    assert (found.offered, found.exclusive) == ({"add"}, {exclusive} - {None})


@pytest.mark.parametrize("text", ["static int add(int a) { return a; }", "static add(a) { return a; }"])
def test_a_static_function_is_not_offered(text):
    found = outline("c", text)
    assert (found.declared, found.offered, found.exclusive) == ({"add"}, set(), set())
