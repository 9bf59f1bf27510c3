package judge;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;

/** What a program gets for java.lang.System: streams that it can close, and an exit that the JVM survives. */
public final class WarmSystem {
    public static InputStream in;
    public static PrintStream out;
    public static PrintStream err;
    static final BlockingQueue<Integer> exitCodes = new LinkedBlockingQueue<>();
    static final Queue<Class<?>> probes = new ArrayDeque<>();

    private WarmSystem() {}

    static void reset() throws IOException {
        in = new BufferedInputStream(new FileInputStream(FileDescriptor.in) {
            @Override
            public void close() {}
        });
        out = printStream(FileDescriptor.out);
        err = printStream(FileDescriptor.err);
        System.setErr(err);
    }

    /** Built as the JVM builds its own. It is not flushed at the end, and neither is that. */
    private static PrintStream printStream(FileDescriptor descriptor) throws IOException {
        FileOutputStream file = new FileOutputStream(descriptor) {
            @Override
            public void close() {}
        };
        return new PrintStream(new BufferedOutputStream(file), true, "UTF-8");
    }

    /** Has the probes report, as their shutdown hooks would in a JVM of their own, and ends the run. */
    static void end(int code) {
        while (!probes.isEmpty()) {
            try {
                Method report = probes.remove().getDeclaredMethod("report");
                report.setAccessible(true);
                report.invoke(null);
            } catch (ReflectiveOperationException | RuntimeException | LinkageError failure) {
                // A run without a report is only not followed.
            }
        }
        exitCodes.add(code);
    }

    /** Only the judge's own classes call this. */
    public static void setOut(PrintStream stream) {
        out = stream;
    }

    /** The thread never goes on, so no `finally` block runs. */
    public static void exit(int code) {
        end(code);
        while (true) {
            LockSupport.park();
        }
    }

    public static long currentTimeMillis() {
        return System.currentTimeMillis();
    }

    public static long nanoTime() {
        return System.nanoTime();
    }

    public static void arraycopy(Object from, int fromIndex, Object to, int toIndex, int length) {
        System.arraycopy(from, fromIndex, to, toIndex, length);
    }

    public static String lineSeparator() {
        return System.lineSeparator();
    }

    public static String getProperty(String name) {
        return System.getProperty(name);
    }
}
