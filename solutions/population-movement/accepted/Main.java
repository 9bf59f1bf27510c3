// Each day, label the unions by depth-first search.
import java.io.*;

public class Main {
    static int n, low, high, size, total;
    static int[] people, members, seenOn;

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        n = next(in);
        low = next(in);
        high = next(in);
        people = new int[n * n];
        members = new int[n * n];
        seenOn = new int[n * n];
        for (int cell = 0; cell < n * n; cell++) people[cell] = next(in);
        int days = 0;
        while (movePeople(days + 1)) days++;
        System.out.println(days);
    }

    static int next(StreamTokenizer in) throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    static boolean movePeople(int day) {
        boolean moved = false;
        for (int cell = 0; cell < n * n; cell++) {
            if (seenOn[cell] == day) continue;
            size = total = 0;
            visit(cell, day);
            for (int i = 0; i < size; i++) people[members[i]] = total / size;
            moved |= size > 1;
        }
        return moved;
    }

    static void visit(int cell, int day) {
        seenOn[cell] = day;
        members[size++] = cell;
        total += people[cell];
        if (cell >= n) cross(cell, cell - n, day);
        if (cell + n < n * n) cross(cell, cell + n, day);
        if (cell % n > 0) cross(cell, cell - 1, day);
        if (cell % n < n - 1) cross(cell, cell + 1, day);
    }

    static void cross(int from, int to, int day) {
        int gap = Math.abs(people[from] - people[to]);
        if (seenOn[to] != day && low <= gap && gap <= high) visit(to, day);
    }
}
