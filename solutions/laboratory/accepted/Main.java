// Choose three walls by backtracking, and flood the floor for each choice.
import java.io.*;

public class Main {
    static int n, m, best;
    static int[] lab;

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        n = next(in);
        m = next(in);
        lab = new int[n * m];
        for (int cell = 0; cell < n * m; cell++) lab[cell] = next(in);
        build(0, 3);
        System.out.println(best);
    }

    static int next(StreamTokenizer in) throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    static void build(int from, int walls) {
        if (walls == 0) {
            best = Math.max(best, countSafe(lab.clone()));
            return;
        }
        for (int cell = from; cell < n * m; cell++) {
            if (lab[cell] != 0) continue;
            lab[cell] = 1;
            build(cell + 1, walls - 1);
            lab[cell] = 0;
        }
    }

    static int countSafe(int[] floor) {
        for (int cell = 0; cell < n * m; cell++) if (lab[cell] == 2) spread(floor, cell / m, cell % m);
        int safe = 0;
        for (int cell : floor) if (cell == 0) safe++;
        return safe;
    }

    static void spread(int[] floor, int r, int c) {
        floor[r * m + c] = 2;
        if (r > 0 && floor[r * m + c - m] == 0) spread(floor, r - 1, c);
        if (r + 1 < n && floor[r * m + c + m] == 0) spread(floor, r + 1, c);
        if (c > 0 && floor[r * m + c - 1] == 0) spread(floor, r, c - 1);
        if (c + 1 < m && floor[r * m + c + 1] == 0) spread(floor, r, c + 1);
    }
}
