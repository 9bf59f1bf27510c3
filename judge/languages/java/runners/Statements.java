package gridjudge;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;

/** Reads statements as `encode` in generic/calls.py writes them. */
final class Statements {
    static final class Statement {
        int target;
        Object value;
        String[] labels;
    }

    static final class Variable {
        int number;
    }

    static final class Call {
        char letter;
        String name;
        Object[] parts;
    }

    /** A list, a tuple or a set; or a map, with keys and values in turn. */
    static final class Container {
        char letter;
        Object[] items;

        Container(char letter, Object[] items) {
            this.letter = letter;
            this.items = items;
        }
    }

    /** Some integer of the test does not fit an int. */
    boolean hasLongs;
    private final byte[] bytes;
    private int at;

    Statements(InputStream input) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] piece = new byte[1 << 16];
        for (int size; (size = input.read(piece)) > 0; ) {
            all.write(piece, 0, size);
        }
        bytes = all.toByteArray();
        while (hasNext()) {
            next();
        }
        at = 0;
    }

    boolean hasNext() {
        return at < bytes.length;
    }

    Statement next() {
        Statement statement = new Statement();
        statement.target = count();
        statement.value = value();
        statement.labels = new String[count()];
        for (int place = 0; place < statement.labels.length; place++) {
            statement.labels[place] = word();
        }
        return statement;
    }

    private String word() {
        int start = at;
        while (bytes[at] != ' ' && bytes[at] != '\n') {
            at++;
        }
        return new String(bytes, start, at++ - start, StandardCharsets.UTF_8);
    }

    private int count() {
        return Integer.parseInt(word());
    }

    private Object[] values(int count) {
        Object[] values = new Object[count];
        for (int place = 0; place < count; place++) {
            values[place] = value();
        }
        return values;
    }

    private Object value() {
        char letter = (char) bytes[at];
        at += 2;
        switch (letter) {
            case 'N':
                return null;
            case 'T':
            case 'F':
                return letter == 'T';
            case 'I':
                return integer(word());
            case 'D':
                return Double.parseDouble(word());
            case 'S':
                int size = count();
                at += size + 1;
                return new String(bytes, at - size - 1, size, StandardCharsets.UTF_8);
            case 'V':
                Variable variable = new Variable();
                variable.number = count();
                return variable;
            case 'C':
            case 'O':
            case 'A':
                Call call = new Call();
                call.letter = letter;
                call.name = word();
                call.parts = values(count());
                return call;
            default:
                return new Container(letter, values(count() * (letter == 'M' ? 2 : 1)));
        }
    }

    private Object integer(String digits) {
        if (digits.length() > 18 && new BigInteger(digits).bitLength() > 63) {
            return new BigInteger(digits);
        }
        long number = Long.parseLong(digits);
        hasLongs |= number != (int) number;
        return number;
    }
}
