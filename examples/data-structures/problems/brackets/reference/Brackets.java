import java.util.ArrayDeque;
import java.util.Deque;

public class Brackets {
    public static boolean isBalanced(String text) {
        Deque<Character> wanted = new ArrayDeque<>();
        for (char c : text.toCharArray()) {
            if ("([{".indexOf(c) >= 0) {
                wanted.push(")]}".charAt("([{".indexOf(c)));
            } else if (")]}".indexOf(c) >= 0 && (wanted.isEmpty() || wanted.pop() != c)) {
                return false;
            }
        }
        return wanted.isEmpty();
    }
}
