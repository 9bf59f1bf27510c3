import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class BracketsTest {
    @Test
    void nestedBracketsAreBalanced() {
        assertTrue(Brackets.isBalanced("f(a[1], {})"));
    }

    @Test
    void anOpenBracketIsNot() {
        assertFalse(Brackets.isBalanced("(()"));
    }
}
