package filtersmith.io.internal.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import filtersmith.io.ColourTags;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells what ICC profiles are for, and makes one that says what PNG's gamma and chromaticities say. */
public final class IccProfiles {
    static final ColourTags ADOBE_RGB = new ColourTags(
            OptionalDouble.of(0.45471),
            List.of(0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06),
            OptionalInt.empty(),
            List.of());

    private static final int HEADER_BYTES = 128;
    private static final List<Double> SRGB = List.of(0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06);
    private static final List<Integer> SRGB_CODE_POINTS = List.of(1, 13, 0, 1);
    private static final double SRGB_GAMMA = 0.45455;
    private static final double[] D50 = {0.9642, 1, 0.8249};
    private static final double[][] BRADFORD = {
        {0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}
    };

    private IccProfiles() {}

    /** Returns whether this is a whole profile for RGB, or else for gray. */
    public static boolean suits(byte[] profile, boolean colour) {
        return profile.length > HEADER_BYTES
                && Integer.compareUnsigned(ByteBuffer.wrap(profile).getInt(), profile.length) <= 0
                && new String(profile, 36, 4, ISO_8859_1).equals("acsp")
                && new String(profile, 16, 4, ISO_8859_1).equals(colour ? "RGB " : "GRAY");
    }

    /** Returns whether the tags say only what viewers assume of a file without any. */
    static boolean areSrgb(ColourTags tags) {
        if (!tags.codePoints().isEmpty()) {
            return tags.codePoints().equals(SRGB_CODE_POINTS);
        }
        return tags.srgbIntent().isPresent()
                || (Math.abs(tags.gamma().orElse(SRGB_GAMMA) - SRGB_GAMMA) < 0.001
                        && IntStream.range(0, tags.chromaticities().size())
                                .allMatch(i -> Math.abs(tags.chromaticities().get(i) - SRGB.get(i)) < 0.001));
    }

    /** Returns a version 2 display profile, or nothing for numbers that none can hold. */
    static Optional<byte[]> of(ColourTags tags, boolean colour) {
        long exponent = Math.round(256 / tags.gamma().orElse(SRGB_GAMMA));
        double[][] primaries = primaries(tags.chromaticities().isEmpty() ? SRGB : tags.chromaticities());
        if (exponent < 1
                || exponent > Character.MAX_VALUE
                || !Stream.of(primaries).flatMapToDouble(Arrays::stream).allMatch(value -> Math.abs(value) < 100)) {
            return Optional.empty();
        }
        byte[] name = String.format(Locale.ROOT, "Gamma %.2f\0", (double) exponent / 256)
                .getBytes(ISO_8859_1);
        byte[] curve = element("curv", 8).putInt(1).putChar((char) exponent).array();
        Map<String, byte[]> elements = new LinkedHashMap<>();
        // The description has room for translations, which stay empty.
        elements.put(
                "desc",
                element("desc", 4 + name.length + 78)
                        .putInt(name.length)
                        .put(name)
                        .array());
        elements.put("cprt", element("text", 8).put("None".getBytes(ISO_8859_1)).array());
        elements.put("wtpt", putXyz(element("XYZ ", 12), D50).array());
        for (int channel = 0; colour && channel < 3; channel++) {
            elements.put(
                    "rgb".charAt(channel) + "XYZ",
                    putXyz(element("XYZ ", 12), primaries[channel]).array());
            elements.put("rgb".charAt(channel) + "TRC", curve);
        }
        if (!colour) {
            elements.put("kTRC", curve);
        }
        return Optional.of(assemble(colour ? "RGB " : "GRAY", elements));
    }

    private static byte[] assemble(String space, Map<String, byte[]> elements) {
        int offset = HEADER_BYTES + 4 + 12 * elements.size();
        ByteBuffer profile = ByteBuffer.allocate(offset
                + elements.values().stream().mapToInt(bytes -> bytes.length).sum());
        profile.putInt(profile.capacity())
                .putInt(8, 0x02100000)
                .put(12, ("mntr" + space + "XYZ ").getBytes(ISO_8859_1));
        // A fixed date, 1 January 2000, makes the output repeatable.
        profile.putChar(24, (char) 2000)
                .putChar(26, (char) 1)
                .putChar(28, (char) 1)
                .put(36, "acsp".getBytes(ISO_8859_1));
        putXyz(profile.position(68), D50).position(HEADER_BYTES).putInt(elements.size());
        for (Map.Entry<String, byte[]> element : elements.entrySet()) {
            byte[] bytes = element.getValue();
            profile.put(element.getKey().getBytes(ISO_8859_1))
                    .putInt(offset)
                    .putInt(bytes.length)
                    .put(offset, bytes);
            offset += bytes.length;
        }
        return profile.array();
    }

    private static ByteBuffer element(String type, int length) {
        return ByteBuffer.allocate(8 + (length + 3) / 4 * 4)
                .put(type.getBytes(ISO_8859_1))
                .putInt(0);
    }

    private static ByteBuffer putXyz(ByteBuffer target, double[] xyz) {
        Arrays.stream(xyz).forEach(value -> target.putInt((int) Math.round(value * 65_536)));
        return target;
    }

    /** Returns the XYZ of red, green and blue, scaled so that they add up to white, and adapted so that white is D50. */
    private static double[][] primaries(List<Double> xy) {
        double[][] points = IntStream.range(0, 4)
                .mapToObj(i -> new double[] {xy.get(2 * i), xy.get(2 * i + 1), 1 - xy.get(2 * i) - xy.get(2 * i + 1)})
                .toArray(double[][]::new);
        double[] white = scaled(points[0], 1 / points[0][1]);
        double[][] columns = new double[3][];
        Arrays.setAll(columns, row -> new double[] {points[1][row], points[2][row], points[3][row]});
        double[] shares = solve(columns, white);
        double[] from = times(BRADFORD, white);
        double[] to = times(BRADFORD, D50);
        double[][] primaries = new double[3][];
        for (int channel = 0; channel < 3; channel++) {
            double[] cones = times(BRADFORD, scaled(points[channel + 1], shares[channel]));
            Arrays.setAll(cones, i -> cones[i] * to[i] / from[i]);
            primaries[channel] = solve(BRADFORD, cones);
        }
        return primaries;
    }

    private static double[] scaled(double[] vector, double factor) {
        return Arrays.stream(vector).map(value -> value * factor).toArray();
    }

    private static double[] times(double[][] matrix, double[] v) {
        return Stream.of(matrix)
                .mapToDouble(row -> row[0] * v[0] + row[1] * v[1] + row[2] * v[2])
                .toArray();
    }

    /** Cramer's rule. */
    private static double[] solve(double[][] matrix, double[] product) {
        return IntStream.range(0, 3)
                .mapToDouble(column -> {
                    double[][] replaced = Stream.of(matrix).map(double[]::clone).toArray(double[][]::new);
                    IntStream.range(0, 3).forEach(row -> replaced[row][column] = product[row]);
                    return determinant(replaced) / determinant(matrix);
                })
                .toArray();
    }

    private static double determinant(double[][] m) {
        return IntStream.range(0, 3)
                .mapToDouble(
                        i -> m[0][i] * (m[1][(i + 1) % 3] * m[2][(i + 2) % 3] - m[1][(i + 2) % 3] * m[2][(i + 1) % 3]))
                .sum();
    }
}
