package gridjudge;

import gridjudge.ExerciseCalls.NoResult;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.BaseStream;

/** Writes a value as Python would. */
final class Literals {
    private final Set<Object> outer = Collections.newSetFromMap(new IdentityHashMap<>());

    private Literals() {}

    static String of(Object value) throws NoResult, IllegalAccessException {
        return new Literals().text(value, false);
    }

    static boolean isStudents(Class<?> type) {
        return type != null && type.getClassLoader() == Literals.class.getClassLoader();
    }

    static boolean isContainer(Object value) {
        return value instanceof Collection || value instanceof Map || value != null && value.getClass().isArray();
    }

    /** Returns null for what is no sequence. */
    static Object[] itemsOf(Object value) {
        if (value.getClass().isArray()) {
            Object[] items = new Object[Array.getLength(value)];
            for (int at = 0; at < items.length; at++) {
                items[at] = Array.get(value, at);
            }
            return items;
        }
        if (value instanceof Map.Entry) {
            return new Object[] {((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()};
        }
        if (value instanceof Statements.Container) {
            return ((Statements.Container) value).items;
        }
        Object source = value instanceof BaseStream ? ((BaseStream<?, ?>) value).iterator() : value;
        source = source instanceof Iterable ? ((Iterable<?>) source).iterator() : source;
        if (!(source instanceof Iterator)) {
            return null;
        }
        List<Object> items = new ArrayList<>();
        for (Iterator<?> rest = (Iterator<?>) source; rest.hasNext(); ) {
            items.add(rest.next());
        }
        return items.toArray();
    }

    private static Object content(Object value) {
        if (value instanceof OptionalInt) {
            return ((OptionalInt) value).isPresent() ? ((OptionalInt) value).getAsInt() : null;
        }
        if (value instanceof OptionalLong) {
            return ((OptionalLong) value).isPresent() ? ((OptionalLong) value).getAsLong() : null;
        }
        if (value instanceof OptionalDouble) {
            return ((OptionalDouble) value).isPresent() ? ((OptionalDouble) value).getAsDouble() : null;
        }
        return value instanceof Optional ? ((Optional<?>) value).orElse(null) : value;
    }

    /** Inside a set or a key, a sequence is a tuple. */
    private String text(Object given, boolean isKey) throws NoResult, IllegalAccessException {
        Object value = content(given);
        if (value == null || value instanceof Boolean) {
            return value == null ? "None" : (Boolean) value ? "True" : "False";
        }
        if (value instanceof Number && !isStudents(value.getClass())) {
            return value.toString().replace("Infinity", "inf").replace("NaN", "nan");
        }
        if (value instanceof CharSequence || value instanceof Character || value instanceof Enum) {
            return quoted(value instanceof Enum ? ((Enum<?>) value).name() : value.toString());
        }
        if (!outer.add(value)) {
            return "...";
        }
        String text = compound(value, isKey);
        outer.remove(value);
        return text;
    }

    private String compound(Object value, boolean isKey) throws NoResult, IllegalAccessException {
        List<String> parts = new ArrayList<>();
        if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                parts.add(text(entry.getKey(), true).concat(": ").concat(text(entry.getValue(), false)));
            }
            return joined("{", parts, "}");
        }
        Object[] items = itemsOf(value);
        if (items == null) {
            return object(value);
        }
        for (Object item : items) {
            parts.add(text(item, isKey || value instanceof Set));
        }
        if (value instanceof Set) {
            Collections.sort(parts);
            return parts.isEmpty() ? "set()" : joined("{", parts, "}");
        }
        return isKey ? joined("(", parts, parts.size() == 1 ? ",)" : ")") : joined("[", parts, "]");
    }

    private String object(Object value) throws NoResult, IllegalAccessException {
        List<String> parts = new ArrayList<>();
        for (Class<?> type = value.getClass(); isStudents(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                    field.setAccessible(true);
                    parts.add(field.getName().concat("=").concat(text(field.get(value), false)));
                }
            }
        }
        if (parts.isEmpty()) {
            throw new NoResult("<".concat(quoted(value.getClass().getSimpleName())).concat(">"));
        }
        return joined(value.getClass().getSimpleName().concat("("), parts, ")");
    }

    private static String joined(String opening, List<String> parts, String closing) {
        return opening.concat(String.join(", ", parts)).concat(closing);
    }

    private static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("'");
        for (char letter : text.toCharArray()) {
            int place = "\n\t\r\\'".indexOf(letter);
            if (place >= 0) {
                quoted.append('\\').append("ntr\\'".charAt(place));
            } else if (letter < ' ' || letter == 0x7f) {
                quoted.append(String.format("\\x%02x", (int) letter));
            } else {
                quoted.append(letter);
            }
        }
        return quoted.append('\'').toString();
    }
}
