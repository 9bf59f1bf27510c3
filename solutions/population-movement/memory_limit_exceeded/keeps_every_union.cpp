// Gives every union, even a lone country, a queue of its own, and keeps them all to the end.
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <vector>

int main() {
    int n, low, high;
    std::scanf("%d %d %d", &n, &low, &high);
    std::vector<int> people(n * n);
    for (int &count : people) std::scanf("%d", &count);

    std::deque<std::vector<int>> history;
    for (int day = 0;; day++) {
        std::vector<bool> seen(n * n);
        bool moved = false;
        for (int start = 0; start < n * n; start++) {
            if (seen[start]) continue;
            history.emplace_back(n * n);
            std::vector<int> &queue = history.back();
            int size = 1, total = 0;
            queue[0] = start;
            seen[start] = true;
            for (int i = 0; i < size; i++) {
                int from = queue[i];
                total += people[from];
                for (int to : {from - n, from + n, from % n > 0 ? from - 1 : -1, from % n < n - 1 ? from + 1 : -1}) {
                    if (to < 0 || to >= n * n || seen[to]) continue;
                    int gap = std::abs(people[from] - people[to]);
                    if (gap >= low && gap <= high) seen[to] = true, queue[size++] = to;
                }
            }
            for (int i = 0; i < size; i++) people[queue[i]] = total / size;
            moved |= size > 1;
        }
        if (!moved) return std::printf("%d\n", day) < 0;
    }
}
