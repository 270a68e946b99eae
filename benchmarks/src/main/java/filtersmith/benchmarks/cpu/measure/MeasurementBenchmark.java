package filtersmith.benchmarks.cpu.measure;

import filtersmith.Device;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.opencv.core.Core;

/** Times measurements, edges and objects on one thread, by that thread's CPU time. */
public final class MeasurementBenchmark {
    private MeasurementBenchmark() {}

    /** Takes a regex that is searched in "name,picture", and a CSV file to write. Both are optional. */
    public static void main(String[] arguments) throws IOException {
        nu.pattern.OpenCV.loadLocally();
        Core.setNumThreads(1);
        Pattern chosen = Pattern.compile(arguments.length > 0 ? arguments[0] : "");
        List<String> lines = new ArrayList<>(List.of(Heat.HEADER));
        try (Device device = Device.cpu(1)) {
            List<Heat> heats = new ArrayList<>(new BuiltInHeats(device).all());
            heats.addAll(new UserHeats(device).all());
            heats.removeIf(
                    heat -> !chosen.matcher(heat.name() + "," + heat.picture()).find());
            // The JIT compiler then has time for each, and has seen all the ways through the code that they share.
            heats.forEach(Heat::warmUp);
            for (Heat heat : heats) {
                lines.add(heat.run());
                System.out.println(lines.get(lines.size() - 1));
            }
        }
        if (arguments.length > 1) {
            Files.write(Path.of(arguments[1]), lines);
        }
    }
}
