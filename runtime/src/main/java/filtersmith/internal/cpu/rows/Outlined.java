package filtersmith.internal.cpu.rows;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Runs a loop where the JIT compiler cannot inline it. JDK 17 does not vectorise a loop over {@link Words} once it
 * sees that an array was cast from Object, which makes a dilation five times slower.
 */
public final class Outlined {
    /** In an array, because the compiler would look through a constant. */
    private static final MethodHandle[] RUN = new MethodHandle[1];

    static {
        try {
            RUN[0] = MethodHandles.lookup().findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Runnable.run cannot be reached.", e);
        }
    }

    private Outlined() {}

    /** Cast the arrays before the lambda, not in it. */
    public static void run(Runnable loop) {
        try {
            RUN[0].invokeExact(loop);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable checked) {
            throw new AssertionError(checked);
        }
    }
}
