package judge;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.regex.Pattern;

/** Runs one program again and again, each time with new classes and a new thread. Arguments: FOLDER CLASS. */
public final class WarmRuntime {
    /** Tells the judge that a fresh process must do this run. */
    private static final int UNDECIDED = 70;

    private WarmRuntime() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Launcher launcher = new Launcher();
        while (launcher.awaitRun()) {
            WarmSystem.reset();
            new Thread("main") {
                @Override
                public void run() {
                    WarmSystem.end(runProgram(new Loader(Paths.get(args[0])), args[1]));
                }
            }.start();
            launcher.endRun(WarmSystem.exitCodes.take());
        }
        Runtime.getRuntime().halt(UNDECIDED);
    }

    private static int runProgram(ClassLoader loader, String name) {
        try {
            Method main = loader.loadClass(name).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
            return 0;
        } catch (InvocationTargetException thrown) {
            if (thrown.getCause() instanceof Exception) {
                System.err.print("Exception in thread \"main\" ");
                thrown.getCause().printStackTrace();
                return 1;
            }
        } catch (Throwable other) {
            other.printStackTrace();
        }
        // An Error, such as a stack overflow, can leave a class of the JDK half made.
        Runtime.getRuntime().halt(UNDECIDED);
        return UNDECIDED;
    }

    /** Loads the program's classes, with WarmSystem in the place of System. */
    private static final class Loader extends ClassLoader {
        // Entries of the constant pool. The names are equally long, so nothing else in the file moves.
        private static final String SYSTEM = "\1\0\20java/lang/System";
        private static final String WARM_SYSTEM = "\1\0\20judge/WarmSystem";

        // The classes that probes.py adds to a file. The second would start a thread, so it is never loaded.
        private static final Pattern PROBES = Pattern.compile("(?s).*JudgeProbes[0-9]+\\$");
        private static final Pattern SHUTDOWN_HOOK = Pattern.compile("(?s).*JudgeProbes[0-9]+\\$\\$Hook");

        private final Path folder;

        Loader(Path folder) {
            this.folder = folder;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> loaded = findLoadedClass(name);
            Path file = folder.resolve(name.replace('.', '/') + ".class");
            if (loaded != null || name.startsWith("java.") || !Files.exists(file)) {
                return loaded != null ? loaded : super.loadClass(name, resolve);
            }
            if (SHUTDOWN_HOOK.matcher(name).matches()) {
                throw new ClassNotFoundException(name);
            }
            try {
                String text = new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1);
                byte[] bytes = text.replace(SYSTEM, WARM_SYSTEM).getBytes(StandardCharsets.ISO_8859_1);
                Class<?> defined = defineClass(name, bytes, 0, bytes.length);
                if (PROBES.matcher(name).matches()) {
                    WarmSystem.probes.add(defined);
                }
                return defined;
            } catch (IOException cause) {
                throw new ClassNotFoundException(name, cause);
            }
        }
    }
}
