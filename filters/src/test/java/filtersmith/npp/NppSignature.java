package filtersmith.npp;

import static java.util.stream.Collectors.toMap;

import filtersmith.Layout;
import filtersmith.PixelType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A method of {@link Nppi}, and what its name tells. */
public record NppSignature(Method method, String family, PixelType type, Layout layout) {
    private static final Map<String, NppSignature> BY_NAME = Arrays.stream(Nppi.class.getMethods())
            .filter(method -> method.getName().startsWith("nppi"))
            .collect(toMap(Method::getName, NppSignature::parse));

    public static List<NppSignature> all() {
        return BY_NAME.values().stream()
                .sorted(Comparator.comparing(NppSignature::name))
                .toList();
    }

    static NppSignature of(String name) {
        return BY_NAME.get(name);
    }

    private static NppSignature parse(Method method) {
        String[] parts = method.getName().split("_", -1);
        return new NppSignature(
                method,
                parts[0].substring("nppi".length()),
                Arrays.stream(PixelType.values())
                        .filter(type -> type.label().equals(parts[1]))
                        .findFirst()
                        .orElseThrow(),
                Layout.valueOf(parts[2].replaceAll("P\\d|R", "")));
    }

    String name() {
        return method.getName();
    }

    @Override
    public String toString() {
        return name();
    }

    boolean is(String word) {
        return family.contains(word);
    }

    boolean isYuv() {
        return is("To");
    }

    boolean isMorphology() {
        return is("Dilate") || is("Erode");
    }

    int pixelBytes() {
        return type.bytes() * layout.channels();
    }

    NppStatus call(Object... arguments) {
        try {
            return (NppStatus) method.invoke(null, arguments);
        } catch (InvocationTargetException e) {
            throw new IllegalStateException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new LinkageError(name(), e);
        }
    }

    /** Compares two whole destination buffers. The tolerance holds only for the samples that the call filters. */
    Optional<String> difference(Object[] arguments, byte[] expected, byte[] actual, double tolerance) {
        if (Arrays.equals(expected, actual)) {
            return Optional.empty();
        }
        int index = is("Border") ? 4 : 2;
        long start = arguments[index] == null ? 0 : ((NppPointer) arguments[index]).offset();
        int step = Math.max(1, (int) arguments[index + 1]);
        NppiSize roi = (NppiSize) arguments[index + 2];
        for (int at = 0; at < expected.length; at++) {
            if (expected[at] == actual[at]) {
                continue;
            }
            long x = Math.floorMod(at - start, step) / pixelBytes();
            long y = Math.floorDiv(at - start, step);
            int channel = Math.floorMod(at - start, step) % pixelBytes() / type.bytes();
            if (x >= roi.width() || y < 0 || y >= roi.height() || (layout == Layout.AC4 && channel == 3)) {
                return Optional.of("byte " + at + " differs, outside the ROI or in alpha");
            }
            double wanted = sample(expected, at);
            double got = sample(actual, at);
            if (tolerance == 0
                    || !(Math.abs(wanted - got) <= tolerance || (Double.isNaN(wanted) && Double.isNaN(got)))) {
                return Optional.of("(" + x + ", " + y + ") channel " + channel + " is " + got + ", not " + wanted);
            }
        }
        return Optional.empty();
    }

    private double sample(byte[] bytes, int anyOfItsBytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int at = anyOfItsBytes - anyOfItsBytes % type.bytes();
        return switch (type) {
            case U8 -> buffer.get(at) & 0xff;
            case U16 -> buffer.getShort(at) & 0xffff;
            case S16 -> buffer.getShort(at);
            case F32 -> buffer.getFloat(at);
            case F64 -> buffer.getDouble(at);
        };
    }
}
