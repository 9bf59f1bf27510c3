// For each cell, take the nearest non-zero cell on either side of its column, in every row.
import java.io.*;

public class Main {
    static final int FAR = 1000;

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        int n = (int) in.nval;
        int[][] grid = new int[n][n], left = new int[n][n], right = new int[n][n];
        for (int r = 0; r < n; r++) {
            for (int c = 0, last = -FAR; c < n; c++) {
                in.nextToken();
                grid[r][c] = (int) in.nval;
                if (grid[r][c] != 0) last = c;
                left[r][c] = c - last;
            }
            for (int c = n - 1, last = 2 * FAR; c >= 0; c--) {
                if (grid[r][c] != 0) last = c;
                right[r][c] = last - c;
            }
        }
        StringBuilder out = new StringBuilder();
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) out.append(nearest(grid, left, right, r, c)).append(c + 1 < n ? ' ' : '\n');
        System.out.print(out);
    }

    static int nearest(int[][] grid, int[][] left, int[][] right, int r, int c) {
        int best = FAR - 1, value = 0;
        for (int gap = 0; gap <= best && gap < grid.length; gap++) {
            for (int row = r - gap; row <= r + gap; row += Math.max(1, 2 * gap)) {
                if (row < 0 || row >= grid.length) continue;
                int a = left[row][c], b = right[row][c], distance = gap + Math.min(a, b);
                if (distance < best) {
                    best = distance;
                    value = a == b && a > 0 ? 0 : grid[row][a < b ? c - a : c + b];
                } else if (distance == best) {
                    value = 0;
                }
            }
        }
        return value;
    }
}
