package filtersmith.internal.cpu.rows;

import org.jspecify.annotations.Nullable;

/** The loops in which the Vector API beats plain Java, mostly because it reads a row at an offset without a copy. */
public interface VectorLoops {
    /** Null unless the JVM was started with {@code --add-modules jdk.incubator.vector}. */
    @Nullable
    VectorLoops AVAILABLE = load();

    /**
     * Takes from two packed rows each sample that is greater as a signed number once {@code bias} has inverted some of
     * its bits. The second row is read from an offset on, and either may be the result.
     *
     * @param count the bytes, which are rounded up into the slack of a {@link RowShape}
     */
    void choose(byte[] first, byte[] second, int offset, byte[] result, int count, int sampleBytes, long bias);

    /** Adds four weighted rows in order, each from its offset on, by fused multiply-add. */
    void addFour(float[] before, Object[] rows, int[] offsets, double[] weights, float[] total, int count);

    void addFour(double[] before, Object[] rows, int[] offsets, double[] weights, double[] total, int count);

    private static @Nullable VectorLoops load() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return null;
        }
        try {
            // By name, so that the rest of the runtime compiles and links without the module.
            return Class.forName(VectorLoops.class.getPackageName() + ".IncubatorLoops")
                    .asSubclass(VectorLoops.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | LinkageError changedApi) {
            // Any JDK may change an incubating API. The plain loops give the same pixels, and the device says which
            // run.
            return null;
        }
    }
}
