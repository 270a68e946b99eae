package filtersmith.processor.internal.parse;

import com.sun.source.util.Trees;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;

/** Finds javac's trees. Gradle hides them only from processors that declare themselves incremental, which ours must not. */
public final class Javac {
    private Javac() {}

    /** Returns nothing under another compiler. */
    public static Optional<Trees> trees(ProcessingEnvironment environment) {
        try {
            return Optional.of(Trees.instance(unwrapped(environment)));
        } catch (IllegalArgumentException notJavac) {
            return Optional.empty();
        }
    }

    /** IntelliJ's builder wraps javac's environment, and offers this method to get it back. */
    private static ProcessingEnvironment unwrapped(ProcessingEnvironment wrapper) {
        try {
            Object inner = Class.forName(
                            "org.jetbrains.jps.javac.APIWrappers",
                            true,
                            wrapper.getClass().getClassLoader())
                    .getMethod("unwrap", Class.class, Object.class)
                    .invoke(null, ProcessingEnvironment.class, wrapper);
            return inner instanceof ProcessingEnvironment environment ? environment : wrapper;
        } catch (ReflectiveOperationException notIntelliJ) {
            return wrapper;
        }
    }
}
