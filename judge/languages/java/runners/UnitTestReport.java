package gridjudge;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.annotation.Annotation;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads a request, reports each test, and holds it to its limits. See harnesses/unit_tests.py. */
final class UnitTestReport extends Thread {
    private static final int MAX_FRAMES = 20;

    final List<Class<?>> classes = new ArrayList<>();
    final List<String> wanted;
    private final BufferedReader request = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    private final FileOutputStream events = new FileOutputStream(FileDescriptor.out);
    private final PrintStream printed = System.out;
    private final String token = request.readLine();
    private final long cpuMs = Long.parseLong(request.readLine());
    private final long wallMs = Long.parseLong(request.readLine());
    private final long startMs = Long.parseLong(request.readLine());
    // The present stretch of work: when it began, and what it may take beyond a test's limits.
    private volatile long beganNs = System.nanoTime();
    private volatile long extraMs = startMs;
    private boolean hasRunATest;

    UnitTestReport() throws IOException {
        for (String name : readList()) {
            try {
                classes.add(Class.forName(name, false, getClass().getClassLoader()));
            } catch (ClassNotFoundException leftOut) {
                // Its file does not compile with this program.
            }
        }
        wanted = readList();
        request.readLine();
        getClass().getClassLoader().setDefaultAssertionStatus(true); // tests may use `assert`
        System.setErr(printed);
        setDaemon(true);
        start();
    }

    private List<String> readList() throws IOException {
        List<String> lines = new ArrayList<>();
        for (int count = Integer.parseInt(request.readLine()); count > 0; count--) {
            lines.add(request.readLine().replace("\\\\", "\0").replace("\\n", "\n").replace('\0', '\\'));
        }
        return lines;
    }

    /** Watches the clocks. That of the CPU is slow to load, so it starts only for a test that takes a while. */
    @Override
    public void run() {
        long watchedNs = 0;
        long cpuBeforeMs = 0;
        while (true) {
            try {
                Thread.sleep(20);
            } catch (InterruptedException ignored) {
                // A test may interrupt every thread.
            }
            long extra = extraMs;
            long began = beganNs;
            long elapsedMs = (System.nanoTime() - began) / 1000000 - extra;
            if (elapsedMs > cpuMs / 10 && watchedNs != began) {
                watchedNs = began;
                cpuBeforeMs = cpuMs();
            }
            boolean isBusy = watchedNs == began && cpuMs() - cpuBeforeMs > cpuMs;
            if ((isBusy || elapsedMs > wallMs + cpuMs / 10) && began == beganNs) {
                send("timeout", isBusy || cpuMs() - cpuBeforeMs > cpuMs * 3 / 4 ? "cpu" : "wall");
                Runtime.getRuntime().halt(1);
            }
        }
    }

    private static long cpuMs() {
        Object system = ManagementFactory.getOperatingSystemMXBean();
        return ((com.sun.management.OperatingSystemMXBean) system).getProcessCpuTime() / 1000000;
    }

    synchronized void send(String... fields) {
        StringBuilder line = new StringBuilder("\n").append(token);
        for (String field : fields) {
            line.append('\t').append(field.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n"));
        }
        printed.flush();
        try {
            events.write(line.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException closed) {
            Runtime.getRuntime().halt(1);
        }
    }

    void started(String key, String className, String method, String parameters, Iterable<Annotation> annotations) {
        String name = className.substring(className.lastIndexOf('.') + 1);
        String weight = "";
        String isHidden = "";
        for (Annotation annotation : annotations) {
            if (annotation.annotationType().getSimpleName().equals("GradedTest")) {
                weight = member(annotation, "max_score", member(annotation, "points", ""));
                isHidden = member(annotation, "visibility", "visible").equalsIgnoreCase("visible") ? "" : "1";
            }
        }
        String file = name.replaceFirst("\\$.*", "").concat(".java");
        send("start", key, name.replace('$', '.') + "." + method, parameters, file, weight, isHidden);
        extraMs = hasRunATest ? 0 : startMs / 2; // the first also loads the assertions and the mocks
        hasRunATest = true;
        beganNs = System.nanoTime();
    }

    private static String member(Annotation annotation, String name, String otherwise) {
        try {
            return String.valueOf(annotation.annotationType().getMethod(name).invoke(annotation));
        } catch (ReflectiveOperationException absent) {
            return otherwise;
        }
    }

    void ended(boolean isSkipped, Throwable error) {
        long ms = Math.min(cpuMs, (System.nanoTime() - beganNs) / 1000000);
        beganNs = System.nanoTime();
        extraMs = startMs;
        if (isSkipped || error == null) {
            send("end", isSkipped ? "skip" : "pass", String.valueOf(ms), "", "", "");
            return;
        }
        boolean isTimeout = error.getClass().getSimpleName().matches("TestTimedOutException|TimeoutException");
        String status = isTimeout ? "timeout" : error instanceof AssertionError ? "fail" : "error";
        send("end", status, String.valueOf(ms), "", message(error), report(error));
    }

    void broken(Throwable error) {
        Throwable cause = error instanceof ExceptionInInitializerError && error.getCause() != null ? error.getCause() : error;
        send("broken", message(cause), report(cause));
    }

    private static String message(Throwable error) {
        if (!(error instanceof AssertionError)) {
            return error.toString();
        }
        List<StackTraceElement> frames = ownFrames(error);
        String place = frames.isEmpty() ? "" : frames.get(0).getFileName() + ":" + frames.get(0).getLineNumber() + ": ";
        return place + (error.getMessage() == null ? "an assertion failed" : error.getMessage().trim());
    }

    private static String report(Throwable error) {
        StringBuilder text = new StringBuilder(error.toString()).append('\n');
        for (StackTraceElement frame : ownFrames(error)) {
            text.append("\tat ").append(frame.toString().replaceFirst("^app//", "")).append('\n');
        }
        boolean hasCause = error.getCause() != null && error.getCause() != error && text.length() < 4000;
        return hasCause ? text + "Caused by: " + report(error.getCause()) : text.toString();
    }

    /** Returns the innermost frames that are the teacher's or the student's. */
    private static List<StackTraceElement> ownFrames(Throwable error) {
        List<StackTraceElement> frames = new ArrayList<>();
        for (StackTraceElement frame : error.getStackTrace()) {
            boolean isLibrary = frame.getClassName().matches("(java|jdk|sun|gridjudge|junit|org\\.(junit|assertj|hamcrest|mockito))\\..*");
            if (!isLibrary && frames.size() < MAX_FRAMES) {
                frames.add(frame);
            }
        }
        return frames;
    }

    /** Ends the process, and with it any thread that a test left running. */
    void finish(Runnable plantedAssertion) {
        try {
            plantedAssertion.run();
            send("tampered");
        } catch (AssertionError expected) {
            send("done");
        }
        Runtime.getRuntime().halt(0);
    }
}
