package filtersmith.benchmarks.cpu;

import static filtersmith.benchmarks.cpu.Workload.HEIGHT;
import static filtersmith.benchmarks.cpu.Workload.WIDTH;

import filtersmith.PixelType;
import org.jspecify.annotations.Nullable;

/** A workload's input, and our result on one thread, which every timed result must match. */
final class Answer {
    /** Trials that share a JVM come workload by workload. */
    private static @Nullable Answer latest;

    private final Workload workload;
    private final int[] samples;
    private final float[] expected;

    private Answer(Workload workload, int[] samples) {
        this.workload = workload;
        this.samples = samples;
        try (Contender ours = new Ours(workload, samples, 1)) {
            ours.filter();
            this.expected = ours.result();
        }
    }

    static synchronized Answer to(int workloadIndex) {
        Workload workload = Workload.all().get(workloadIndex);
        Answer known = latest;
        if (known == null || !known.workload.equals(workload)) {
            boolean sameInput = known != null && known.workload.variant().equals(workload.variant());
            known = new Answer(workload, known != null && sameInput ? known.samples : workload.samples());
            latest = known;
        }
        return known;
    }

    Workload workload() {
        return workload;
    }

    int[] samples() {
        return samples;
    }

    /** Peers round in other ways, BoofCV after each pass; and BoofCV renormalises its weights at the edges. */
    void check(Library library, float[] actual) {
        float tolerance = library == Library.OURS ? 0 : workload.type() == PixelType.F32 ? 0.01f : 2;
        int margin = library == Library.BOOFCV ? Math.max(workload.maskWidth(), workload.maskHeight()) / 2 : 0;
        int channels = workload.layout().channels();
        for (int y = margin; y < HEIGHT - margin; y++) {
            for (int i = (y * WIDTH + margin) * channels; i < ((y + 1) * WIDTH - margin) * channels; i++) {
                if (!(Math.abs(actual[i] - expected[i]) <= tolerance)) {
                    throw new AssertionError(workload + ": " + library + " has " + actual[i] + " at ("
                            + i / channels % WIDTH + ", " + y + "), where we have " + expected[i] + ".");
                }
            }
        }
    }
}
