package filtersmith.internal.exec;

import static java.util.stream.Collectors.joining;

import filtersmith.internal.backend.Pass;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Shape;
import filtersmith.spi.AccumulatorDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Says in words what a plan's passes do, and how many bytes they move. */
public final class PlanText {
    private static final List<String> UNITS = List.of("kB", "MB", "GB", "TB");

    private PlanText() {}

    /** Returns a line for each pass, such as {@code Box + Threshold -> 8uC3 (reads 1.5 MB, writes 1.5 MB)}. */
    public static List<String> linesOf(Plan plan) {
        return plan.passes().stream()
                .map(pass -> String.join(" + ", pass.names()) + " -> "
                        + pass.targets().stream().map(PlanText::resultOf).collect(joining(", "))
                        + " (" + trafficOf(plan, pass) + ")")
                .toList();
    }

    /** Returns a node's variant, or the names of its accumulators. */
    static String resultOf(Node node) {
        return node instanceof KernelNode kernel && kernel.measures()
                ? kernel.kernel().accumulators().stream()
                        .map(AccumulatorDefinition::name)
                        .collect(joining(", "))
                : node.shape().variant();
    }

    /** Counts each pixel once, however many windows cover it. */
    static String trafficOf(Plan plan, PlannedPass pass) {
        long written = pass.targets().stream()
                .mapToLong(target -> plan.storedShape(target).bytes())
                .sum();
        return "reads " + amount(bytesReadBy(plan, pass)) + ", writes " + amount(written);
    }

    private static long bytesReadBy(Plan plan, PlannedPass pass) {
        Map<Integer, Area> read = new HashMap<>();
        if (pass instanceof PlacedPass kernels) {
            for (Pass.Step step : kernels.pass().steps()) {
                KernelNode node = step.node();
                for (int i = 0; i < node.inputs().size(); i++) {
                    read.merge(node.inputs().get(i).id(), node.reads(i, step.computed(), node.extentOf(i)), Area::with);
                }
            }
        }
        Map<Integer, Long> bytes = new HashMap<>();
        for (Node source : pass.sources()) {
            Shape part = source.measures()
                    ? plan.storedShape(source)
                    : source.shape()
                            .of(read.getOrDefault(source.id(), source.shape().area()));
            bytes.put(source.id(), part.bytes());
        }
        return bytes.values().stream().mapToLong(Long::longValue).sum();
    }

    private static String amount(long bytes) {
        double scaled = bytes;
        int unit = -1;
        while (scaled >= 999.95 && unit < UNITS.size() - 1) {
            scaled /= 1000;
            unit++;
        }
        return unit < 0 ? bytes + " B" : String.format(Locale.ROOT, "%.1f %s", scaled, UNITS.get(unit));
    }
}
