import pytest
from support import judge_cli, sum_problem, write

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
