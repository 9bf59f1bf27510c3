package gridjudge;

import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests of JUnit 5. */
public final class JUnit5Tests implements TestExecutionListener {
    private final UnitTestReport report;
    private TestPlan plan;

    private JUnit5Tests(UnitTestReport report) {
        this.report = report;
    }

    public static void main(String[] unused) throws IOException {
        UnitTestReport report = new UnitTestReport();
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        for (Class<?> type : report.classes) {
            if (report.wanted.isEmpty()) {
                request.selectors(DiscoverySelectors.selectClass(type));
            }
            for (String key : report.wanted) {
                if (key.contains(":" + type.getName() + "]")) {
                    request.selectors(DiscoverySelectors.selectUniqueId(key));
                }
            }
        }
        request.configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
        LauncherFactory.create().execute(request.build(), new JUnit5Tests(report));
        report.finish(new Runnable() {
            @Override
            public void run() {
                Assertions.assertEquals(0, 1);
            }
        });
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        if (test.isTest()) {
            start(test);
        }
    }

    /** A run with parameters, or a test from a factory, is named after the method that it comes from. */
    private void start(TestIdentifier test) {
        MethodSource source = null;
        TestIdentifier holder = test;
        for (TestIdentifier each = test; each != null; each = plan.getParent(each).orElse(null)) {
            TestSource found = each.getSource().orElse(null);
            if (found instanceof MethodSource) {
                source = (MethodSource) found;
                holder = each;
            }
        }
        String shown = test.getDisplayName();
        String parameters = holder == test ? "" : shown.startsWith("[") ? shown : "[" + shown + "]";
        if (source == null) {
            report.started(test.getUniqueId(), "Tests", shown, "", new ArrayList<Annotation>());
        } else {
            report.started(test.getUniqueId(), source.getClassName(), source.getMethodName(), parameters, annotations(source));
        }
    }

    private static List<Annotation> annotations(MethodSource source) {
        try {
            for (Class<?> type = Class.forName(source.getClassName(), false, JUnit5Tests.class.getClassLoader()); type != null; type = type.getSuperclass()) {
                for (Method method : type.getDeclaredMethods()) {
                    if (method.getName().equals(source.getMethodName())) {
                        return Arrays.asList(method.getAnnotations());
                    }
                }
            }
        } catch (ClassNotFoundException unknown) {
            // Then it has no weight.
        }
        return new ArrayList<>();
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        if (!test.getSource().isPresent() || test.getSource().get() instanceof MethodSource) {
            start(test);
            report.ended(true, null);
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Throwable error = result.getThrowable().orElse(null);
        if (test.isTest()) {
            report.ended(result.getStatus() == TestExecutionResult.Status.ABORTED, error);
        } else if (result.getStatus() == TestExecutionResult.Status.FAILED && error != null) {
            report.broken(error);
        }
    }
}
