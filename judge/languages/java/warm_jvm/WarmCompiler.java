package judge;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import javax.tools.ToolProvider;

/** Runs javac again and again. Standard input holds the arguments of each run, each ending in NUL. */
public final class WarmCompiler {
    private WarmCompiler() {}

    public static void main(String[] args) throws IOException {
        Launcher launcher = new Launcher();
        FileInputStream input = new FileInputStream(FileDescriptor.in);
        while (launcher.awaitRun()) {
            List<String> words = new ArrayList<>();
            new Scanner(input, "UTF-8").useDelimiter("\0").forEachRemaining(words::add);
            String[] arguments = words.toArray(new String[0]);
            launcher.endRun(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments));
        }
        System.exit(1);
    }
}
