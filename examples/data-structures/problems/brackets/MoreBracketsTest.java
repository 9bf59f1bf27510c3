import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MoreBracketsTest {
    @Test
    void anEmptyTextIsBalanced() {
        assertTrue(Brackets.isBalanced(""));
    }

    @ParameterizedTest
    @ValueSource(strings = {")(", "([)]", "(]"})
    void orderAndKindCount(String text) {
        assertFalse(Brackets.isBalanced(text));
    }
}
