import java.util.Scanner;

public class Main {
    static final int STUDENT = 0;

    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        int n = scanner.nextInt(), best = 0, passed = 0, total = STUDENT;
        for (int i = 0; i < n; i++) {
            int mark = scanner.nextInt();
            total += mark;
            if (mark >= 50) passed++;
            best = Math.max(best, mark);
        }
        System.out.println(best + " " + passed + " " + (total - STUDENT) / n);
        scanner.close();
    }
}
