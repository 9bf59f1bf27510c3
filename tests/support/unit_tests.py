"""One small exercise, with its unit tests in each framework. `half` halves an even number."""

from dataclasses import dataclass

from support import write

SECRET = "731902"  # only the hidden tests hold it


@dataclass(frozen=True)
class Framework:
    public: tuple[str, str]
    hidden: tuple[str, str]
    file: str
    template: str  # its BODY is on line 3

    def source(self, body=""):
        """A right program, which first runs `body`."""
        return {self.file: self.template.replace("BODY", body)}

    def problem(self, folder, yaml="", **files):
        keys = f"limits: {{time: 500ms}}\nunit_tests: {{public: [{self.public[0]}], hidden: [{self.hidden[0]}]}}\n"
        reference = {f"reference/{name}": text for name, text in self.source().items()}
        return write(
            folder, {"problem.yaml": keys + yaml, **dict([self.public, self.hidden]), **reference, **files}
        )


_PYTHON = "import os, sys\ndef half(n):\n    BODY\n    return n // 2\n"
_JAVA = "public class Halves {\n  public static int half(int n) {\n    BODY\n    return n / 2; } }\n"
_CPP = "#include <cstdio>\ninline int half(int n) {\n    BODY\n    return n / 2; }\n"

PYTEST = Framework(
    (
        "test_basic.py",
        """
        import pytest
        from halves import half
        def test_two(): assert half(2) == 1
        @pytest.mark.parametrize("n", [4, 6])
        def test_more(n): assert half(n) * 2 == n
        """,
    ),
    (
        "test_secret.py",
        f"""
        import pytest
        from halves import half
        @pytest.mark.parametrize("n", [{SECRET}])
        def test_large(n): assert half(n) * 2 == n
        """,
    ),
    "halves.py",
    _PYTHON,
)
UNITTEST = Framework(
    (
        "test_basic.py",
        """
        import unittest
        from halves import *
        class Basic(unittest.TestCase):
            def test_a_two(self): self.assertEqual(half(2), 1)
            def test_b_four(self): self.assertEqual(half(4), 2)
            def test_c_six(self):
                with self.subTest(n=6): self.assertEqual(half(6), 3)
        if __name__ == "__main__":
            unittest.main()
        """,
    ),
    (
        "test_secret.py",
        f"""
        import unittest
        import halves
        class Secret(unittest.TestCase):
            def test_large(self): self.assertEqual(halves.half({SECRET}) * 2, {SECRET})
        """,
    ),
    "halves.py",
    _PYTHON,
)
JUNIT_4 = Framework(
    (
        "BasicTest.java",
        """
        import static org.junit.Assert.*;
        import org.junit.*;
        @FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)
        public class BasicTest {
            @Test public void aTwo() { assertEquals(1, Halves.half(2)); }
            @Test public void bFour() { assertEquals(2, Halves.half(4)); }
            @Test public void cSix() { assertEquals(3, Halves.half(6)); }
        }
        """,
    ),
    (
        "SecretTest.java",
        f"""
        import org.junit.*;
        import org.junit.runners.*;
        @org.junit.runner.RunWith(Parameterized.class)
        public class SecretTest {{
            @Parameterized.Parameters(name = "{{0}}") public static Object[] data() {{ return new Object[] {{{SECRET}}}; }}
            @Parameterized.Parameter public int n;
            @Test public void large() {{ Assert.assertEquals(n, Halves.half(n) * 2); }}
        }}
        """,
    ),
    "Halves.java",
    _JAVA,
)
JUNIT_5 = Framework(
    (
        "BasicTest.java",
        """
        import static org.junit.jupiter.api.Assertions.*;
        import org.junit.jupiter.api.*;
        import org.junit.jupiter.params.*;
        import org.junit.jupiter.params.provider.*;
        @TestMethodOrder(MethodOrderer.MethodName.class)
        class BasicTest {
            @Test void aTwo() { assertEquals(1, Halves.half(2)); }
            @ParameterizedTest @ValueSource(ints = {4, 6}) void more(int n) { assertEquals(n / 2, Halves.half(n)); }
        }
        """,
    ),
    (
        "SecretTest.java",
        f"""
        import org.junit.jupiter.api.*;
        import org.junit.jupiter.params.*;
        import org.junit.jupiter.params.provider.*;
        class SecretTest {{
            @ParameterizedTest @ValueSource(ints = {SECRET})
            void large(int n) {{ Assertions.assertEquals(n, Halves.half(n) * 2); }}
        }}
        """,
    ),
    "Halves.java",
    _JAVA,
)
CATCH2 = Framework(
    (
        "basic_test.cpp",
        """
        #define CATCH_CONFIG_MAIN
        #include <catch2/catch.hpp>
        #include "halves.h"
        TEST_CASE("two") { REQUIRE(half(2) == 1); }
        TEST_CASE("four, [which] is odd to name") { SECTION("a") { CHECK(half(4) == 2); } }
        TEST_CASE("six") { REQUIRE(half(GENERATE(6)) == 3); }
        """,
    ),
    (
        "secret_test.cpp",
        f"""
        #include <catch2/catch.hpp>
        #include "halves.h"
        TEST_CASE("large") {{ REQUIRE(half({SECRET}) * 2 == {SECRET}); }}
        """,
    ),
    "halves.h",
    _CPP,
)
GOOGLETEST = Framework(
    (
        "basic_test.cpp",
        """
        #include <gtest/gtest.h>
        #include "halves.h"
        TEST(Basic, Two) { EXPECT_EQ(half(2), 1); }
        class More : public testing::TestWithParam<int> {};
        TEST_P(More, Even) { ASSERT_EQ(half(GetParam()) * 2, GetParam()); }
        INSTANTIATE_TEST_SUITE_P(Small, More, testing::Values(4, 6));
        int main(int argc, char **argv) { testing::InitGoogleTest(&argc, argv); return RUN_ALL_TESTS(); }
        """,
    ),
    (
        "secret_test.cpp",
        f"""
        #include <gtest/gtest.h>
        #include "halves.h"
        TEST(Secret, Large) {{ EXPECT_EQ(half({SECRET}) * 2, {SECRET}); }}
        """,
    ),
    "halves.h",
    _CPP,
)
FRAMEWORKS = {
    "pytest": PYTEST,
    "unittest": UNITTEST,
    "junit4": JUNIT_4,
    "junit5": JUNIT_5,
    "catch2": CATCH2,
    "googletest": GOOGLETEST,
}
