import pytest

from judge.languages.java.conventions import with_compilable_names
from judge.model.program import SourceFile


@pytest.mark.parametrize(
    ("name", "text", "compiled_as"),
    [
        ("hw-1.java", "int twice(int n) { return 2 * n; }\nvoid main() {}", "_hw_1.java"),
        ("Sum.java", "void main() {}", "Sum.java"),
        ("hw-1.java", "class A { public static void main(String[] words) {} }", "hw-1.java"),
    ],
)
def test_a_file_without_a_class_gets_a_name_that_a_class_can_have(name, text, compiled_as):
    (file,), entry = with_compilable_names([SourceFile(name, text.encode())], name)
    assert file.name == entry == compiled_as
