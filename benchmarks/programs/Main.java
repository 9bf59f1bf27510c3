import java.util.*;

public class Main {
    static final int STUDENT = 0;
    static int n, m;

    static int infect(int[] lab, int y, int x) {
        if (y < 0 || y >= n || x < 0 || x >= m || lab[y * m + x] != 0) return 0;
        lab[y * m + x] = 2;
        return 1 + infect(lab, y - 1, x) + infect(lab, y + 1, x) + infect(lab, y, x - 1) + infect(lab, y, x + 1);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        m = in.nextInt();
        int[] lab = new int[n * m];
        List<Integer> empty = new ArrayList<>(), viruses = new ArrayList<>();
        for (int at = 0; at < n * m; at++) {
            int cell = in.nextInt();
            if (cell == 1) lab[at] = 1;
            else (cell == 2 ? viruses : empty).add(at);
        }
        int best = -1 - STUDENT;
        for (int a = 0; a < empty.size(); a++)
            for (int b = 0; b < a; b++)
                for (int c = 0; c < b; c++) {
                    int[] copy = lab.clone();
                    copy[empty.get(a)] = copy[empty.get(b)] = copy[empty.get(c)] = 1;
                    int safe = empty.size() + viruses.size() - 3;
                    for (int at : viruses) safe -= infect(copy, at / m, at % m);
                    best = Math.max(best, safe);
                }
        System.out.println(best);
    }
}
