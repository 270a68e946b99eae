package filtersmith.cli.internal;

import filtersmith.Device;
import filtersmith.cli.internal.steps.Steps;
import java.io.PrintWriter;
import picocli.CommandLine.Command;

@Command(name = "doctor", description = "Report what this machine offers, and what is missing.")
final class DoctorCommand implements Runnable {
    private final PrintWriter out;

    DoctorCommand(PrintWriter out) {
        this.out = out;
    }

    @Override
    public void run() {
        out.println("filtersmith: " + RootCommand.version());
        out.println("Java: " + Runtime.version() + " in " + System.getProperty("java.home") + ", with up to "
                + (Runtime.getRuntime().maxMemory() >> 20) + " MiB of memory");
        out.println("Java compiler: "
                + (Steps.canCompile()
                        ? "present, so .java steps work"
                        : "missing, so .java steps do not work. Set JAVA_HOME to a JDK."));
        out.println("CPU: " + Runtime.getRuntime().availableProcessors() + " cores, " + System.getProperty("os.arch")
                + ", " + System.getProperty("os.name"));
        Device.cudaReport().forEach(out::println);
        try (Device best = Device.best()) {
            out.println("Default device: " + best.name() + ": " + best.description());
        }
    }
}
