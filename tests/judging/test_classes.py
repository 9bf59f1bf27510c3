import re

import pytest
from support import judge_cli, judge_json, with_locked_tests, write
from support.configured import find_problem
from support.exercises import called_problem, judge_files

from judge.judging.suite import prepare
from judge.model.errors import ProblemError
from judge.model.verdict import Verdict

YAML = """
class: BoundedStack(capacity)
input:
  - capacity: 1..5
methods:
  push(x): {x: -9..9}
  pop(): {}
  size(): {}
calls: 1..100
raises: [IndexError, IllegalStateException, out_of_range, RangeError]
"""
# Two of the generated tests, since planning a hundred takes seconds.
LOCK = """
format: 1
tests:
  rare-path-30:
    digest: '8042a6ee30e3b20c'
    seed: 256845
    picks: calls=~23 new=magnitude capacity=min call_sequence=steady/any/any/40/core
      methods=noise/s1/s0/30/ends methods_name=noise x=noise
  max-refill:
    digest: '7dcdaca88c907d7f'
    seed: 351070
    picks: calls=max call_sequence=refill/any/any/50/ends x=flat/max/max/50/ends methods=noise
      methods_name=noise new=min capacity=min
"""
PYTHON = """
class BoundedStack:
    def __init__(self, capacity):
        self.items, self.capacity = [], capacity
    def push(self, x):
        if len(self.items) >= self.capacity:
            raise IndexError
        self.items.append(x)
    def pop(self):
        return self.items.pop()
    def size(self):
        return len(self.items)
"""
JAVA = """
import java.util.*;
public class BoundedStack<T> {
    private final Deque<T> items = new ArrayDeque<>();
    private final int capacity;
    public BoundedStack(int capacity) { this.capacity = capacity; }
    public void push(T x) { if (size() >= capacity) throw new IllegalStateException(); items.push(x); }
    public T pop() { if (size() == 0) throw new IllegalStateException(); return items.pop(); }
    public int size() { return items.size(); }
}
"""
CPP = """
#include <stdexcept>
#include <vector>
template <class T> class BoundedStack {
    std::vector<T> items;
    size_t capacity;
public:
    explicit BoundedStack(size_t capacity) : capacity(capacity) {}
    void push(const T &x) { if (size() >= capacity) throw std::out_of_range("full"); items.push_back(x); }
    T pop() { T x = items.at(size() - 1); items.pop_back(); return x; }
    size_t size() const { return items.size(); }
};
"""
JAVASCRIPT = """
class BoundedStack {
    #items = [];
    constructor(capacity) { this.capacity = capacity; }
    push(x) { if (this.size() >= this.capacity) throw new RangeError(); this.#items.push(x); }
    pop() { if (!this.size()) throw new RangeError(); return this.#items.pop(); }
    size() { return this.#items.length; }
}
"""
RIGHT = {"stack.py": PYTHON, "BoundedStack.java": JAVA, "stack.hpp": CPP, "stack.js": JAVASCRIPT}


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    return write(
        tmp_path_factory.mktemp("classes") / "stack",
        {"problem.yaml": YAML, "tests.lock.yaml": LOCK, "reference/main.py": PYTHON},
    )


@pytest.mark.parametrize(
    ("name", "first_line"),
    [
        ("stack.py", "s = BoundedStack(1)"),
        ("BoundedStack.java", "BoundedStack s = new BoundedStack(1);"),
        ("stack.hpp", "BoundedStack<long long> s(1);"),
        ("stack.js", "var s = new BoundedStack(1);"),
    ],
)
def test_a_wrong_class_gets_the_shortest_calls_in_its_own_language(stack, tmp_path, name, first_line):
    write(tmp_path, {f"right/{name}": RIGHT[name], f"wrong/{name}": RIGHT[name].replace(" >= ", " > ")})
    _, results = judge_json(tmp_path, "run", stack, tmp_path / "right" / name, tmp_path / "wrong" / name)
    right, wrong = results["submissions"]
    assert (right["verdict"], wrong["verdict"]) == ("AC", "WA")
    end = ";" * first_line.endswith(";")
    assert wrong["counterexample"]["call"].splitlines() == [first_line, *[f"s.push(0){end}"] * 2]


def test_a_fault_that_needs_a_fill_a_drain_and_a_refill_is_found(judge, tmp_path):
    # The starter is such a stack too. Its tests are generated once, for this test and that of `judge new`.
    assert judge_cli("new", "stack", "--class", cwd=tmp_path).returncode == 0
    stack = tmp_path / "problems/stack"
    source = PYTHON.replace("[], capacity", "[], capacity\n        self.was_full = self.was_drained = False")
    source = source.replace("raise IndexError", "self.was_full = True\n            raise IndexError")
    source = source.replace(
        "return self.items.pop()",
        "self.was_drained |= self.was_full and len(self.items) == 1 and self.capacity > 3\n"
        "        return self.items.pop()",
    )
    source = source.replace("append(x)", "append(x + (self.was_drained and len(self.items) == 3))")
    assert judge_files(judge, stack, {"a.py": source}).verdict is Verdict.WA


def test_a_missing_method_is_named_with_its_signature(judge, stack):
    result = judge_files(judge, stack, {"BoundedStack.java": JAVA.replace("T pop()", "T take()")})
    assert 'no method "pop"' in result.first_failure.message
    assert "int pop()" in result.hint


def test_stress_audit_and_gen_work_on_a_class(stack, tmp_path):
    wrong = write(tmp_path, {"a.py": PYTHON.replace("append(x)", "append(x or 1)")}) / "a.py"
    found = judge_cli("stress", stack, wrong)
    assert found.returncode == 1
    assert "s.push(0)" in found.stdout
    # An audit tries a thousand inputs, unless the spec has fewer.
    tiny = YAML.replace("1..5", "1..1").replace("-9..9", "0..1").replace("1..100", "1..3")
    files = {"problem.yaml": tiny, "reference/main.py": PYTHON}
    small = with_locked_tests(write(tmp_path / "small", files), "new\n1\n3\npush 1\nsize\npop\n")
    audited = judge_cli("audit", small, "--mutants", "6", "--budget", "0.2")
    assert "killed" in audited.stdout, audited.stdout + audited.stderr
    assert judge_cli("gen", stack, "--out", tmp_path / "out").returncode == 0
    assert all(path.read_text().startswith("s = BoundedStack(") for path in (tmp_path / "out").glob("*.in"))


TABLE_YAML = """
class: Table
limits: {time: 400ms, timeouts: 1}
methods:
  put(key, value): {key: 1..10^9, value: 0..9}
  get(key): {key: 1..10^9}
  remove(key): {key: 1..10^9}
calls: 1..6000
groups:
  - {name: short, points: 40, bounds: {calls: 1..50}}
  - {name: long, points: 60}
"""
TABLE = """
class Table:
    def __init__(self):
        self.values = {}
    def put(self, key, value):
        self.values[key] = value
    def get(self, key):
        return self.values.get(key, -1)
    def remove(self, key):
        assert key in self.values
        del self.values[key]
"""
# In C++, since the tests are chosen from hundreds of long runs of it.
TABLE_REFERENCE = """
#include <cassert>
#include <map>
class Table {
    std::map<int, int> values;
public:
    void put(int key, int value) { values[key] = value; }
    int get(int key) { auto found = values.find(key); return found == values.end() ? -1 : found->second; }
    void remove(int key) { assert(values.count(key)); values.erase(key); }
};
"""


def test_a_call_on_which_a_python_reference_fails_an_assert_is_left_out(judge, tmp_path):
    tiny = (
        TABLE_YAML.partition("groups:")[0].replace("10^9", "1").replace("0..9", "0..0").replace("6000", "2")
    )
    folder = write(tmp_path / "p", {"problem.yaml": tiny, "reference/main.py": TABLE})
    inputs = [judge.store.get(test.input) for test in prepare(judge, find_problem(str(folder))).tests]
    removing = [data for data in inputs if b"remove" in data]
    assert removing and all(re.search(rb"put.*remove", data, re.DOTALL) for data in removing)


def test_long_sequences_reuse_keys_show_a_slow_method_and_can_be_locked(judge, tmp_path):
    folder = write(tmp_path / "p", {"problem.yaml": TABLE_YAML, "reference/table.cpp": TABLE_REFERENCE})
    assert judge_cli("gen", folder, "--lock").returncode == 0
    lenient = TABLE.replace("assert key in self.values", "pass")  # it would raise on a key that is absent
    assert judge_files(judge, folder, {"a.py": lenient}).score == 100
    keeps_first = TABLE.replace("self.values[key] = value", "self.values.setdefault(key, value)")
    assert judge_files(judge, folder, {"a.py": keeps_first}).verdict is Verdict.WA
    slow = TABLE.replace(
        "self.values.get(key, -1)",
        "[{a: b for a, b in self.values.items()} for _ in range(99)][0].get(key, -1)",
    )
    result = judge_files(judge, folder, {"a.py": slow})
    assert (result.verdict, result.score) == (Verdict.TLE, 40)


SHOP = {
    "shop.py": """
        class Item:
            def __init__(self, name, price):
                self.name, self.price = name, price
            def __str__(self):
                return f"{self.name}: {self.price}"
        def cheaper(items, limit):
            return [item.name for item in items if item.price < limit.price]
        """,
    "Item.java": """
        import java.util.*;
        public class Item {
            public String name; public int price;
            public Item(String name, int price) { this.name = name; this.price = price; }
            public String toString() { return name + ": " + price; }
            static List<String> cheaper(List<Item> items, Item limit) {
                return items.stream().filter(i -> i.price < limit.price).map(i -> i.name).toList(); }
        }
        """,
    "shop.cpp": """
        #include <string>
        #include <vector>
        struct Item {
            std::string name; int price;
            std::string to_string() const { return name + ": " + std::to_string(price); }
        };
        std::vector<std::string> cheaper(const std::vector<Item> &items, const Item &limit) {
            std::vector<std::string> names;
            for (auto &item : items) if (item.price < limit.price) names.push_back(item.name);
            return names;
        }
        """,
    "shop.js": """
        class Item {
            constructor(name, price) { this.name = name; this.price = price; }
            toString() { return `${this.name}: ${this.price}`; }
        }
        const cheaper = (items, limit) => items.filter(i => i.price < limit.price).map(i => i.name);
        """,
}


@pytest.mark.parametrize("name", SHOP)
def test_a_stored_test_makes_several_objects_and_passes_them(judge, tmp_path, name):
    problem = {
        "problem.yaml": "class: Item\n",
        "tests/1.in": "a = Item('tea', 2)\nb = Item('jam', 5)\ncheaper([a, b], b)\nstr(a)\nb.price\n",
        "tests/1.ans": "None\nNone\n['tea']\n'tea: 2'\n5\n",
    }
    folder = write(tmp_path / "p", problem)
    result = judge_files(judge, folder, {name: SHOP[name]})
    assert result.verdict is Verdict.AC, result
    (case,) = judge_files(judge, folder, {name: SHOP[name].replace(" < ", " <= ")}).cases
    assert "cheaper([a, b], b) on line 3 returned ['tea', 'jam']" in case.message


def test_a_class_in_a_header_and_a_source_is_one_reference(judge, tmp_path):
    files = {
        "problem.yaml": "class: Counter\nmethods: {next(step): {step: 1..3}}\ncalls: 5\n",
        "reference/counter.h": "class Counter { int count = 0; public: int next(int step); };\n",
        "reference/counter.cpp": '#include "counter.h"\nint Counter::next(int n) { return count += n; }\n',
    }
    source = "class Counter:\n    n = 0\n    def next(self, k):\n        self.n += k\n        return self.n\n"
    assert judge_files(judge, write(tmp_path / "p", files), {"a.py": source}).verdict is Verdict.AC


def test_a_stored_test_with_a_mistake_gets_its_line(judge, tmp_path):
    folder = write(
        tmp_path, {"problem.yaml": "class: A\n", "tests/1.in": "a = A()\nb.size()\n", "tests/1.ans": ""}
    )
    with pytest.raises(ProblemError, match='"b" has no value yet') as caught:
        prepare(judge, find_problem(str(folder)))
    assert caught.value.location.line == 2


BOX = "template <class T> struct Box { T n; Box(T n) : n(n) {} T get(); };\n"
GET = "template <class T> T Box<T>::get() { return n; }\n"
BASE = "struct Base { int n; Base(int n) : n(n) {} int get() { return n; } };\n"


@pytest.mark.parametrize(
    ("files", "score"),
    [
        ({"box.h": BOX + '#include "box.tpp"', "box.tpp": GET}, 100),
        ({"box.h": BOX + '#include "box.cpp"', "box.cpp": GET}, 100),
        ({"box.cpp": BASE + "struct Box : Base { using Base::Base; };"}, 100),
        ({"box.js": "module.exports = class { constructor(n) { this.get = () => n; } };"}, 100),
        ({"box.cpp": BASE + "using Box = Base;"}, None),
    ],
)
def test_an_unusual_class_passes_or_needs_attention(judge, tmp_path, files, score):
    folder = called_problem(tmp_path / "p", "b = Box(3)\nb.get()", "None\n3", "class: Box\n")
    assert judge_files(judge, folder, files).score == score
