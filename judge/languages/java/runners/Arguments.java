package gridjudge;

import gridjudge.Statements.Container;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;

/** Gives a test's value the type that a parameter declares, if that type can hold it. */
final class Arguments {
    static final Object UNFIT = new Object();

    /** Where a type leaves it open, all integers are of one class, so that they can be compared. */
    private final boolean prefersLong;

    Arguments(boolean prefersLong) {
        this.prefersLong = prefersLong;
    }

    Object convert(Object value, Type type) throws ReflectiveOperationException {
        Class<?> wanted = classOf(type);
        if (value == null) {
            return wanted.isPrimitive() ? UNFIT : null;
        }
        if (value instanceof Container) {
            return container((Container) value, type, wanted);
        }
        if (value instanceof Number) {
            return number((Number) value, wanted);
        }
        if (value instanceof String || value instanceof Character) {
            return text(value.toString(), type, wanted);
        }
        if (wanted.isInstance(value) || wanted == boolean.class && value instanceof Boolean) {
            return value;
        }
        Object[] items = Literals.itemsOf(value); // an earlier call made it, in another type
        return items == null ? UNFIT : container(new Container('L', items), type, wanted);
    }

    private static Class<?> classOf(Type type) {
        if (type instanceof ParameterizedType) {
            return classOf(((ParameterizedType) type).getRawType());
        }
        if (type instanceof GenericArrayType) {
            return Array.newInstance(classOf(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        }
        if (type instanceof WildcardType) {
            return classOf(((WildcardType) type).getUpperBounds()[0]);
        }
        return type instanceof TypeVariable ? classOf(((TypeVariable<?>) type).getBounds()[0]) : (Class<?>) type;
    }

    private static Type part(Type type, int place) {
        Type[] parts = type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments() : null;
        return parts != null && place < parts.length ? parts[place] : Object.class;
    }

    private Object number(Number value, Class<?> wanted) {
        if (wanted == double.class || wanted == Double.class) {
            return value.doubleValue();
        }
        if (wanted == float.class || wanted == Float.class) {
            return value.floatValue();
        }
        if (wanted == BigDecimal.class) {
            return new BigDecimal(value.toString());
        }
        if (value instanceof Double || value instanceof Float || value instanceof BigInteger) {
            return wanted.isInstance(value) ? value : UNFIT;
        }
        long number = value.longValue();
        if (wanted == BigInteger.class) {
            return BigInteger.valueOf(number);
        }
        if (wanted == long.class || wanted == Long.class || prefersLong && wanted.isInstance(number)) {
            return number;
        }
        if ((wanted == int.class || wanted.isAssignableFrom(Integer.class)) && number == (int) number) {
            return (int) number;
        }
        if ((wanted == short.class || wanted == Short.class) && number == (short) number) {
            return (short) number;
        }
        if ((wanted == byte.class || wanted == Byte.class) && number == (byte) number) {
            return (byte) number;
        }
        if ((wanted == boolean.class || wanted == Boolean.class) && (number == 0 || number == 1)) {
            return number == 1;
        }
        return wanted.isInstance(number) ? (Object) number : UNFIT;
    }

    private Object text(String value, Type type, Class<?> wanted) throws ReflectiveOperationException {
        if (wanted.isInstance(value)) {
            return value;
        }
        if (wanted == char.class || wanted == Character.class) {
            return value.length() == 1 ? (Object) value.charAt(0) : UNFIT;
        }
        if (wanted == StringBuilder.class) {
            return new StringBuilder(value);
        }
        for (Object constant : wanted.isEnum() ? wanted.getEnumConstants() : new Object[0]) {
            if (((Enum<?>) constant).name().equalsIgnoreCase(value)) {
                return constant;
            }
        }
        boolean holdsCharacters = wanted == char[].class || part(type, 0) == Character.class;
        return holdsCharacters ? container(new Container('L', Literals.itemsOf(value.toCharArray())), type, wanted) : UNFIT;
    }

    private Object container(Container value, Type type, Class<?> wanted) throws ReflectiveOperationException {
        Object[] items = value.items;
        if (value.letter == 'M') {
            return map(items, type, wanted);
        }
        if (wanted.isArray()) {
            Type item = type instanceof GenericArrayType ? ((GenericArrayType) type).getGenericComponentType() : wanted.getComponentType();
            return array(items, item);
        }
        if (wanted == String.class) { // a row of a grid
            Object row = array(items, char.class);
            return row == UNFIT ? UNFIT : new String((char[]) row);
        }
        if (wanted == Map.Entry.class && items.length == 2) {
            Object pair = map(items, type, Map.class);
            return pair == UNFIT ? UNFIT : new AbstractMap.SimpleEntry<>(((Map<?, ?>) pair).entrySet().iterator().next());
        }
        Collection<Object> collection = emptyCollection(value.letter, wanted);
        if (collection == null) {
            return Literals.isStudents(wanted) ? object(items, wanted) : UNFIT;
        }
        for (Object item : items) {
            Object converted = convert(item, part(type, 0));
            if (converted == UNFIT) {
                return UNFIT;
            }
            collection.add(converted);
        }
        return collection;
    }

    private Object array(Object[] items, Type type) throws ReflectiveOperationException {
        Object array = Array.newInstance(classOf(type), items.length);
        for (int at = 0; at < items.length; at++) {
            Object converted = convert(items[at], type);
            if (converted == UNFIT) {
                return UNFIT;
            }
            Array.set(array, at, converted);
        }
        return array;
    }

    /** A set would lose a list's order and its repeats, so only a set becomes one. */
    private static Collection<Object> emptyCollection(char letter, Class<?> wanted) {
        List<Collection<Object>> kinds = new ArrayList<>();
        if (letter == 'E') {
            kinds.add(new LinkedHashSet<>());
            kinds.add(new TreeSet<>());
        }
        kinds.add(new ArrayList<>());
        kinds.add(new LinkedList<>());
        kinds.add(new ArrayDeque<>());
        kinds.add(new Stack<>());
        kinds.add(new PriorityQueue<>());
        for (Collection<Object> kind : kinds) {
            if (wanted.isInstance(kind)) {
                return kind;
            }
        }
        return null;
    }

    private Object map(Object[] items, Type type, Class<?> wanted) throws ReflectiveOperationException {
        Map<Object, Object> map = wanted.isAssignableFrom(LinkedHashMap.class) ? new LinkedHashMap<>() : new TreeMap<>();
        for (int at = 0; at < items.length; at += 2) {
            Object key = convert(items[at], part(type, 0));
            Object value = convert(items[at + 1], part(type, 1));
            if (key == UNFIT || value == UNFIT) {
                return UNFIT;
            }
            map.put(key, value);
        }
        return wanted.isInstance(map) ? map : UNFIT;
    }

    /** A tuple may arrive as the student's own record, through its constructor. */
    private Object object(Object[] items, Class<?> wanted) throws ReflectiveOperationException {
        for (Constructor<?> constructor : wanted.getDeclaredConstructors()) {
            Type[] types = constructor.getGenericParameterTypes();
            List<Object> values = new ArrayList<>();
            for (int at = 0; types.length == items.length && at < items.length; at++) {
                values.add(convert(items[at], types[at]));
            }
            if (types.length == items.length && !values.contains(UNFIT)) {
                constructor.setAccessible(true);
                return constructor.newInstance(values.toArray());
            }
        }
        return UNFIT;
    }
}
