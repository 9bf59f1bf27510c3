package gridjudge;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Calls a student's functions and classes. See generic/calls.py for what it reads and writes. */
public final class ExerciseCalls {
    /** Its message is the line that stands for the result. */
    static final class NoResult extends Exception {
        NoResult(String line) {
            super(line, null, false, false);
        }
    }

    private final List<Class<?>> classes = new ArrayList<>();
    private final Map<String, List<String>> spellings = new HashMap<>();
    private final Map<String, List<Executable>> candidates = new HashMap<>();
    private final Map<Class<?>, Object> instances = new HashMap<>();
    private final Map<Integer, Object> variables = new HashMap<>();
    private final Statements statements;
    private final Arguments arguments;
    // Those of the last call: its object, and what its parameters got.
    private Object receiver;
    private Object[] passed;

    private ExerciseCalls(String classNames, String names) throws IOException {
        statements = new Statements(System.in);
        arguments = new Arguments(statements.hasLongs);
        for (String name : words(classNames)) {
            try {
                addClass(Class.forName(name, false, getClass().getClassLoader()));
            } catch (ClassNotFoundException leftOut) {
                // Its file is unused, and did not compile.
            }
        }
        for (String line : names.split("\n")) {
            spellings.put(words(line).get(0), words(line));
        }
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? new ArrayList<String>() : Arrays.asList(text.split(" "));
    }

    private void addClass(Class<?> type) {
        classes.add(type);
        for (Class<?> nested : type.getDeclaredClasses()) {
            addClass(nested);
        }
    }

    public static void main(String[] unused) throws Throwable {
        Field field = Class.forName("ExerciseSettings$").getDeclaredField("VALUES");
        field.setAccessible(true);
        String[] settings = (String[]) field.get(null);
        List<String> raises = words(settings[2]);
        boolean prints = Boolean.parseBoolean(settings[3]);
        boolean isReference = Boolean.parseBoolean(settings[4]);
        ExerciseCalls.class.getClassLoader().setDefaultAssertionStatus(isReference);
        PrintStream results = System.out;
        if (!prints) {
            System.setOut(System.err);
        }
        String separator = prints ? "\u001e" : "";
        ExerciseCalls calls = new ExerciseCalls(settings[0], settings[1]);
        String text = "";
        while (calls.statements.hasNext() && !text.startsWith("missing ") && !text.startsWith("unfit ")) {
            try {
                text = calls.lines(calls.statements.next());
            } catch (NoResult none) {
                text = none.getMessage();
            } catch (InvocationTargetException thrown) {
                text = exceptionLine(thrown.getCause(), raises, isReference);
            }
            byte[] bytes = separator.concat(text).concat("\n").concat(separator).getBytes(StandardCharsets.UTF_8);
            results.write(bytes, 0, bytes.length);
            results.flush();
        }
    }

    /** Returns the line for an exception that is a result, and throws any other. */
    private static String exceptionLine(Throwable error, List<String> raises, boolean isReference) throws Throwable {
        List<String> listed = new ArrayList<>();
        for (Class<?> type = error.getClass(); type != null; type = type.getSuperclass()) {
            if (raises.contains(type.getSimpleName())) {
                listed.add(type.getSimpleName());
            }
        }
        if (!listed.isEmpty()) {
            return "raises ".concat(String.join(" ", listed));
        }
        if (isReference && error instanceof AssertionError) {
            return "outside";
        }
        StackTraceElement[] frames = error.getStackTrace();
        int count = 0;
        while (count < frames.length && !frames[count].getClassName().matches("(jdk.internal|sun).reflect.*")) {
            count++;
        }
        error.setStackTrace(Arrays.copyOf(frames, count));
        throw error;
    }

    private String lines(Statements.Statement statement) throws ReflectiveOperationException, NoResult {
        receiver = null;
        passed = new Object[0];
        Object result = value(statement.value);
        if (statement.target >= 0) {
            variables.put(statement.target, result);
        }
        StringBuilder text = new StringBuilder(statement.target >= 0 || result == receiver ? "None" : Literals.of(result));
        for (int at = 0; at < statement.labels.length && at < passed.length; at++) {
            if (Literals.isContainer(passed[at])) {
                text.append('\n').append(statement.labels[at]).append(" = ").append(Literals.of(passed[at]));
            }
        }
        return text.toString();
    }

    private Object value(Object read) throws ReflectiveOperationException, NoResult {
        if (read instanceof Statements.Variable) {
            int number = ((Statements.Variable) read).number;
            if (!variables.containsKey(number)) { // the call that was to make it threw an exception
                throw new NoResult("None");
            }
            return variables.get(number);
        }
        if (read instanceof Statements.Call) {
            return call((Statements.Call) read);
        }
        if (read instanceof Statements.Container) {
            Object[] items = ((Statements.Container) read).items;
            for (int at = 0; at < items.length; at++) {
                items[at] = value(items[at]);
            }
        }
        return read;
    }

    private Object call(Statements.Call call) throws ReflectiveOperationException, NoResult {
        int first = call.letter == 'C' ? 0 : 1;
        Object owner = first == 0 ? null : value(call.parts[0]);
        Object[] values = new Object[call.parts.length - first];
        for (int at = 0; at < values.length; at++) {
            values[at] = value(call.parts[first + at]);
        }
        if (first == 1 && owner == null) {
            throw new InvocationTargetException(new NullPointerException("there is no object for " + call.name));
        }
        if (call.letter == 'A') {
            return attribute(owner, call.name);
        }
        List<Executable> named = candidates(owner, call.name);
        for (Executable candidate : named) {
            Object[] converted = converted(values, candidate.getGenericParameterTypes());
            if (converted != null) {
                Object result = invoke(candidate, owner, converted);
                keepChanges(call, first, converted);
                receiver = owner;
                passed = converted;
                return result;
            }
        }
        throw new NoResult((named.isEmpty() ? "missing " : "unfit ").concat(call.name));
    }

    /** A variable that holds a list now holds the array that was made of it, which the call may have changed. */
    private void keepChanges(Statements.Call call, int first, Object[] converted) {
        for (int at = 0; at < converted.length; at++) {
            if (call.parts[first + at] instanceof Statements.Variable && Literals.isContainer(converted[at])) {
                variables.put(((Statements.Variable) call.parts[first + at]).number, converted[at]);
            }
        }
    }

    private Object[] converted(Object[] values, Type[] types) throws ReflectiveOperationException {
        if (types.length != values.length) {
            return null;
        }
        Object[] converted = new Object[values.length];
        for (int at = 0; at < values.length; at++) {
            if ((converted[at] = arguments.convert(values[at], types[at])) == Arguments.UNFIT) {
                return null;
            }
        }
        return converted;
    }

    private Object invoke(Executable chosen, Object owner, Object[] values) throws ReflectiveOperationException {
        if (chosen instanceof Constructor) {
            return ((Constructor<?>) chosen).newInstance(values);
        }
        Class<?> home = chosen.getDeclaringClass();
        if (owner == null && !Modifier.isStatic(chosen.getModifiers()) && !instances.containsKey(home)) {
            Constructor<?> constructor = home.getDeclaredConstructor();
            constructor.setAccessible(true);
            instances.put(home, constructor.newInstance());
        }
        return ((Method) chosen).invoke(owner == null ? instances.get(home) : owner, values);
    }

    private Object attribute(Object owner, String name) throws ReflectiveOperationException, NoResult {
        for (Class<?> type = owner.getClass(); Literals.isStudents(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (spellings.get(name).contains(field.getName())) {
                    field.setAccessible(true);
                    return field.get(owner);
                }
            }
        }
        throw new NoResult("missing ".concat(name));
    }

    /** Returns what may be meant by the name: the visible before the private, and narrow types before wide. */
    private List<Executable> candidates(Object owner, String name) {
        String key = owner == null ? name : owner.getClass().getName().concat(" ").concat(name);
        if (!candidates.containsKey(key)) {
            Map<String, Executable> ranked = new TreeMap<>();
            for (String spelling : spellings.get(name)) {
                for (Executable each : owner == null ? functions(spelling) : methods(owner.getClass(), spelling)) {
                    if (Literals.isStudents(each.getDeclaringClass())) {
                        each.setAccessible(true);
                    }
                    ranked.put(rank(each, spellings.get(name).indexOf(spelling)), each);
                }
            }
            candidates.put(key, new ArrayList<>(ranked.values()));
        }
        return candidates.get(key);
    }

    private String rank(Executable each, int spelling) {
        StringBuilder rank = new StringBuilder().append(Modifier.isPrivate(each.getModifiers())).append(spelling);
        rank.append((char) ('a' + classes.indexOf(each.getDeclaringClass())));
        List<Class<?>> narrowFirst = Arrays.<Class<?>>asList(int.class, long.class, double.class, String.class);
        for (Class<?> type : each.getParameterTypes()) {
            rank.append(narrowFirst.contains(type) ? narrowFirst.indexOf(type) : type == Object.class ? 9 : 5);
        }
        return rank.append(each).toString();
    }

    private List<Executable> functions(String spelling) {
        List<Executable> found = new ArrayList<>();
        int dot = spelling.indexOf('.');
        for (Class<?> type : classes) {
            boolean isConcrete = !Modifier.isAbstract(type.getModifiers());
            if (isConcrete && type.getSimpleName().equals(spelling)) {
                found.addAll(Arrays.asList(type.getDeclaredConstructors()));
            }
            for (Method method : type.getDeclaredMethods()) {
                boolean isIt = method.getName().equals(spelling.substring(dot + 1)) && !method.isSynthetic()
                        && (dot < 0 || type.getSimpleName().equals(spelling.substring(0, dot)));
                if (isIt && (Modifier.isStatic(method.getModifiers()) || isConcrete && needsNoArguments(type))) {
                    found.add(method);
                }
            }
        }
        return found;
    }

    private static boolean needsNoArguments(Class<?> type) {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == 0) {
                return true;
            }
        }
        return false;
    }

    /** A public class of the JDK may hide behind one that is not, so its interfaces are asked too. */
    private static List<Executable> methods(Class<?> type, String spelling) {
        List<Executable> found = new ArrayList<>();
        if (type != null) {
            boolean isReachable = Literals.isStudents(type) || Modifier.isPublic(type.getModifiers());
            for (Method method : type.getDeclaredMethods()) {
                boolean isVisible = Literals.isStudents(type) || Modifier.isPublic(method.getModifiers());
                if (isReachable && isVisible && method.getName().equals(spelling) && !method.isSynthetic()) {
                    found.add(method);
                }
            }
            found.addAll(methods(type.getSuperclass(), spelling));
            for (Class<?> implemented : type.getInterfaces()) {
                found.addAll(methods(implemented, spelling));
            }
        }
        return found;
    }
}
