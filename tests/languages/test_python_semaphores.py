import pytest
from support import judge_cli, judge_json, sum_problem, write

POOLS = {
    "threads.py": """from multiprocessing.pool import ThreadPool
print(sum(ThreadPool(2).map(int, input().split())))
""",
    "pool.py": """import multiprocessing as mp
def put(queue, lock, word):
    with lock, lock:
        queue.put(int(word))
if __name__ == "__main__":
    a, b = input().split()
    queue, lock = mp.Queue(), mp.RLock()
    mp.Process(target=put, args=(queue, lock, a)).start()
    with mp.Pool(2) as pool:
        print(queue.get(timeout=20) + pool.apply(int, [b]) + queue.qsize())
""",
    "executor.py": """from concurrent.futures import ProcessPoolExecutor
if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        print(sum(pool.map(int, input().split())))
""",
}


@pytest.mark.parametrize("level", ["namespaces", "landlock"])
def test_pythons_pools_work(tmp_path, level):
    write(tmp_path, POOLS)
    for processes, names in ((1, ["threads.py"]), (4, ["pool.py", "executor.py"])):
        problem = sum_problem(tmp_path / f"p{processes}", f"limits: {{processes: {processes}}}")
        done = judge_cli("run", problem, *names, "--isolation", level, cwd=tmp_path)
        assert done.returncode == 0, done.stdout


def test_pools_work_where_python_would_start_them_through_a_fork_server(tmp_path):
    write(tmp_path, POOLS | {"languages.yaml": "python: {tools: {python: [python3.14]}}"})
    problem = sum_problem(tmp_path / "p", "limits: {processes: 4}")
    env = {"JUDGE_LANGUAGES": str(tmp_path / "languages.yaml")}
    done, results = judge_json(tmp_path, "run", problem, "pool.py", "executor.py", cwd=tmp_path, env=env)
    assert done.returncode == 0, done.stdout
    assert "3.14" in results["submissions"][0]["machines"][0]["toolchain"]
