package filtersmith;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds and replaces the images and measurements in a graph's input or result, which is one of those or a frame, or
 * records, lists and arrays of them.
 */
final class Bundles {
    private static final ClassValue<Members> MEMBERS = new ClassValue<>() {
        @Override
        protected Members computeValue(Class<?> type) {
            try {
                List<Method> accessors = Arrays.stream(type.getRecordComponents())
                        .map(RecordComponent::getAccessor)
                        .toList();
                Constructor<?> constructor = type.getDeclaredConstructor(
                        accessors.stream().map(Method::getReturnType).toArray(Class<?>[]::new));
                accessors.forEach(accessor -> accessor.setAccessible(true));
                constructor.setAccessible(true);
                return new Members(accessors, constructor);
            } catch (NoSuchMethodException | InaccessibleObjectException e) {
                throw new IllegalArgumentException(
                        "A graph cannot reach the record " + type.getName()
                                + ". Make it public in an exported package, or open its package.",
                        e);
            }
        }
    };

    private record Members(List<Method> accessors, Constructor<?> constructor) {}

    private interface Reflective<T> {
        T get() throws ReflectiveOperationException;
    }

    private Bundles() {}

    static List<Image> imagesOf(Object owner, String verb, @Nullable Object bundle) {
        if (bundle instanceof Image image) {
            return List.of(image);
        }
        List<Image> images = leavesOf(bundle).stream()
                .filter(Image.class::isInstance)
                .map(Image.class::cast)
                .toList();
        if (images.isEmpty()) {
            throw new IllegalArgumentException(owner + " " + verb + " " + bundle
                    + ", which holds no image. Use an image, or a record, list or array of them.");
        }
        return images;
    }

    /** Returns the images and the {@link Measured} results, in their order. */
    static List<Object> leavesOf(@Nullable Object bundle) {
        List<Object> leaves = new ArrayList<>();
        map(bundle, leaf -> {
            leaves.add(leaf);
            return leaf;
        });
        return leaves;
    }

    /** Returns the numbers, texts and other plain values, in their order. */
    static List<@Nullable Object> otherValuesOf(@Nullable Object bundle) {
        List<@Nullable Object> values = new ArrayList<>();
        Collection<?> parts = partsOf(bundle);
        parts.forEach(part -> values.addAll(otherValuesOf(part)));
        if (parts.isEmpty() && !(bundle instanceof Image || bundle instanceof Measured)) {
            values.add(bundle);
        }
        return values;
    }

    /** Returns the same with other images, which have the classes of those that they replace. */
    static <T> T with(T bundle, List<Image> images) {
        Iterator<Image> next = images.iterator();
        return replacing(bundle, leaf -> leaf instanceof Image ? next.next() : leaf);
    }

    /** Returns the same with each image and measurement changed into another of its class. */
    @SuppressWarnings("unchecked") // Each part keeps its class.
    static <T> T replacing(T bundle, UnaryOperator<Object> change) {
        return (T) requireNonNull(map(bundle, change));
    }

    /** Anything else, such as a number, stays as it is, and so does whatever holds nothing that changed. */
    private static @Nullable Object map(@Nullable Object bundle, UnaryOperator<Object> change) {
        if (bundle instanceof Image || bundle instanceof Measured) {
            return change.apply(bundle);
        }
        List<@Nullable Object> parts = new ArrayList<>(partsOf(bundle));
        boolean changed = false;
        for (int i = 0; i < parts.size(); i++) {
            Object part = map(parts.get(i), change);
            changed |= parts.set(i, part) != part;
        }
        if (!changed) {
            return bundle;
        } else if (bundle instanceof Record record) {
            return create(record.getClass(), parts);
        } else if (bundle instanceof Object[] array) {
            return parts.toArray(array.clone());
        } else if (bundle instanceof Yuv420Image frame) {
            return frame.withPlanes(parts.stream().map(Image.class::cast).toList());
        } else if (bundle instanceof FilterResults<?> results) {
            return results.withParts(parts);
        } else if (bundle instanceof List) {
            return parts;
        }
        throw new IllegalArgumentException(
                "A graph cannot pass images or measurements in " + bundle + ". Use a record, list or array.");
    }

    private static Collection<?> partsOf(@Nullable Object bundle) {
        if (bundle instanceof Record record) {
            return MEMBERS.get(record.getClass()).accessors.stream()
                    .map(accessor -> call(() -> accessor.invoke(record)))
                    .toList();
        } else if (bundle instanceof Object[] array) {
            return Arrays.asList(array);
        } else if (bundle instanceof Yuv420Image frame) {
            return frame.planes();
        } else if (bundle instanceof FilterResults<?> results) {
            return results.parts();
        } else if (bundle instanceof Map<?, ?> map) {
            return map.values();
        } else if (bundle instanceof Optional<?> optional) {
            return optional.stream().toList();
        }
        return bundle instanceof Collection<?> collection ? collection : List.of();
    }

    /** Returns the classes of the images that {@code run} takes for an input of this type. */
    static List<Class<?>> imageTypes(Graph<?, ?> graph, Class<?> type) {
        if (type.isRecord()) {
            return MEMBERS.get(type).accessors.stream()
                    .flatMap(accessor -> imageTypes(graph, accessor.getReturnType()).stream())
                    .toList();
        }
        if (type != Object.class && !Image.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException(graph + " takes a " + type.getSimpleName()
                    + ", but a filter gets only images. Call its apply, or let its method capture the rest.");
        }
        return List.of(type == Object.class ? Image.class : type);
    }

    /** Returns a graph's input, made of these images. */
    static Object assemble(Graph<?, ?> graph, Class<?> type, List<? extends Image> images) {
        if (type == List.class) {
            return List.copyOf(images);
        }
        List<Class<?>> types = imageTypes(graph, type);
        if (types.size() != images.size()) {
            throw new IllegalArgumentException(
                    graph + " takes " + (types.size() == 1 ? "one image" : types.size() + " images")
                            + ", but was given " + images.size() + ".");
        }
        for (int i = 0; i < types.size(); i++) {
            if (!types.get(i).isInstance(requireNonNull(images.get(i), "input"))) {
                throw new IllegalArgumentException(graph + " has no variant for "
                        + images.get(i).shape().variant() + (types.size() == 1 ? "" : " as input " + i)
                        + ". Its method takes an " + types.get(i).getSimpleName() + ".");
            }
        }
        return assemble(type, images.iterator());
    }

    private static Object assemble(Class<?> type, Iterator<? extends Image> images) {
        if (!type.isRecord()) {
            return images.next();
        }
        List<@Nullable Object> parts = new ArrayList<>();
        MEMBERS.get(type).accessors.forEach(accessor -> parts.add(assemble(accessor.getReturnType(), images)));
        return create(type, parts);
    }

    private static Object create(Class<?> record, List<@Nullable Object> parts) {
        return call(() -> MEMBERS.get(record).constructor.newInstance(parts.toArray()));
    }

    private static <T> T call(Reflective<T> member) {
        try {
            return member.get();
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof RuntimeException own ? own : new IllegalStateException(e);
        }
    }
}
