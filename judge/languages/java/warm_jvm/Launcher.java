package judge;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;

/** The two pipes by which the sandbox's launcher starts a run, and hears of its end. */
final class Launcher {
    private final FileInputStream orders = new FileInputStream("/dev/fd/3");
    private final FileOutputStream exitCodes = new FileOutputStream("/dev/fd/4");

    Launcher() throws IOException {}

    boolean awaitRun() throws IOException {
        return orders.read() >= 0;
    }

    void endRun(int exitCode) throws IOException {
        exitCodes.write(exitCode);
    }
}
