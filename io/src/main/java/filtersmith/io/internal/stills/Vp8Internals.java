package filtersmith.io.internal.stills;

import filtersmith.io.internal.FileProblem;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reaches the private parts of TwelveMonkeys' VP8 decoder, for {@link Vp8Planes}. */
final class Vp8Internals {
    private static final ClassValue<Map<String, Field>> FIELDS = new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
            Field[] fields = type.getDeclaredFields();
            AccessibleObject.setAccessible(fields, true);
            return Arrays.stream(fields).collect(Collectors.toMap(Field::getName, field -> field));
        }
    };

    private Vp8Internals() {}

    static int number(Object owner, String name) {
        return (Integer) get(owner, name);
    }

    static Object get(Object owner, String name) {
        try {
            return field(owner, name).get(owner);
        } catch (ReflectiveOperationException e) {
            throw otherVersion();
        }
    }

    static void set(Object owner, String name, Object value) {
        try {
            field(owner, name).set(owner, value);
        } catch (ReflectiveOperationException e) {
            throw otherVersion();
        }
    }

    /** Runs the loop filter of a key frame on a block, and on its edges with two neighbours. */
    static void loopFilter(Object frame, Object block, @Nullable Object left, @Nullable Object above) {
        Class<?> type = block.getClass();
        try {
            Method filter = Class.forName(type.getPackageName() + ".LoopFilter", true, type.getClassLoader())
                    .getDeclaredMethod("loopFilterBlock", type, type, type, int.class, boolean.class, int.class);
            filter.setAccessible(true);
            filter.invoke(null, block, left, above, 0, get(frame, "simpleFilter"), get(frame, "sharpnessLevel"));
        } catch (ReflectiveOperationException e) {
            throw otherVersion();
        }
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        Field field = FIELDS.get(owner.getClass()).get(name);
        if (field == null) {
            throw new NoSuchFieldException(name);
        }
        return field;
    }

    private static FileProblem otherVersion() {
        return new FileProblem("Lossy WebP cannot be read with this version of TwelveMonkeys' imageio-webp."
                + " Use the one that filtersmith-io depends on.");
    }
}
