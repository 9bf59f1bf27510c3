package gridjudge;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.junit.Assert;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs tests of JUnit 4, and of JUnit 3. */
public final class JUnit4Tests extends RunListener {
    private final UnitTestReport report;
    private Description running;
    private Throwable error;
    private boolean isSkipped;

    private JUnit4Tests(UnitTestReport report) {
        this.report = report;
    }

    public static void main(String[] unused) throws IOException {
        UnitTestReport report = new UnitTestReport();
        JUnitCore core = new JUnitCore();
        core.addListener(new JUnit4Tests(report));
        Filter wanted = new Wanted(new HashSet<>(report.wanted));
        for (Class<?> type : report.classes) {
            Request request = Request.aClass(type);
            if (wanted.shouldRun(request.getRunner().getDescription())) {
                core.run(request.filterWith(wanted));
            }
        }
        report.finish(new Runnable() {
            @Override
            public void run() {
                Assert.assertEquals(0, 1);
            }
        });
    }

    private static final class Wanted extends Filter {
        private final Set<String> keys;

        Wanted(Set<String> keys) {
            this.keys = keys;
        }

        @Override
        public boolean shouldRun(Description description) {
            boolean isWanted = keys.isEmpty() || keys.contains(description.getDisplayName()) || isSetUpError(description);
            for (Description child : description.getChildren()) {
                isWanted |= shouldRun(child);
            }
            return isWanted;
        }

        @Override
        public String describe() {
            return "the tests that are wanted";
        }
    }

    private static boolean isSetUpError(Description description) {
        return "initializationError".equals(description.getMethodName());
    }

    @Override
    public void testStarted(Description description) {
        if (!isSetUpError(description) && description.getMethodName() != null) {
            running = description;
            error = null;
            isSkipped = false;
            String method = description.getMethodName();
            int bracket = method.contains("[") ? method.indexOf('[') : method.length();
            report.started(description.getDisplayName(), description.getClassName(), method.substring(0, bracket),
                    method.substring(bracket), description.getAnnotations());
        }
    }

    @Override
    public void testFailure(Failure failure) {
        if (running == null) {
            report.broken(failure.getException());
        } else if (error == null) {
            error = failure.getException();
        }
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        isSkipped = true;
    }

    @Override
    public void testIgnored(Description description) {
        testStarted(description);
        isSkipped = true;
        testFinished(description);
    }

    @Override
    public void testFinished(Description description) {
        if (running != null) {
            report.ended(isSkipped, error);
            running = null;
        }
    }
}
