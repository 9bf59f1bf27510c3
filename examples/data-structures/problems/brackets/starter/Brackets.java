public class Brackets {
    public static boolean isBalanced(String text) {
        throw new UnsupportedOperationException("write this method");
    }
}
