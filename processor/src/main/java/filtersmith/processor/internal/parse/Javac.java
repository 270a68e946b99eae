package filtersmith.processor.internal.parse;

import com.sun.source.util.Trees;
import java.lang.reflect.Field;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;

/** Finds javac's trees behind the wrappers that build tools put around its processing environment. */
public final class Javac {
    private static final int MAX_WRAPPERS = 8;

    private Javac() {}

    /** Returns nothing under another compiler. */
    public static Optional<Trees> trees(ProcessingEnvironment outermost) {
        Optional<ProcessingEnvironment> current = Optional.of(outermost);
        for (int depth = 0; depth < MAX_WRAPPERS && current.isPresent(); depth++) {
            ProcessingEnvironment environment = current.get();
            try {
                return Optional.of(Trees.instance(environment));
            } catch (IllegalArgumentException wrapped) {
                current = insideIntelliJ(environment).or(() -> insideGradle(environment));
            }
        }
        return Optional.empty();
    }

    private static Optional<ProcessingEnvironment> insideIntelliJ(ProcessingEnvironment wrapper) {
        try {
            Object inner = Class.forName(
                            "org.jetbrains.jps.javac.APIWrappers",
                            true,
                            wrapper.getClass().getClassLoader())
                    .getMethod("unwrap", Class.class, Object.class)
                    .invoke(null, ProcessingEnvironment.class, wrapper);
            return Optional.ofNullable((ProcessingEnvironment) inner)
                    .filter(each -> !each.getClass().equals(wrapper.getClass()));
        } catch (ReflectiveOperationException notIntelliJ) {
            return Optional.empty();
        }
    }

    private static Optional<ProcessingEnvironment> insideGradle(ProcessingEnvironment wrapper) {
        for (Class<?> type = wrapper.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals("delegate") && field.trySetAccessible()) {
                    try {
                        return field.get(wrapper) instanceof ProcessingEnvironment inner
                                ? Optional.of(inner)
                                : Optional.empty();
                    } catch (IllegalAccessException refused) {
                        return Optional.empty();
                    }
                }
            }
        }
        return Optional.empty();
    }
}
