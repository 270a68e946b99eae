package filtersmith.benchmarks.neighbours;

import static com.google.common.primitives.Bytes.concat;
import static java.nio.charset.StandardCharsets.UTF_8;

/** Writes a tiny model as ONNX's protocol buffer, in which every number and length fits one byte. */
final class OnnxModels {
    private OnnxModels() {}

    /** Gives the mean of each channel of a float NCHW input. */
    static byte[] channelMeans(String input) {
        byte[] graph = concat(
                field(1, node("GlobalAveragePool", input, "p")),
                field(1, node("Flatten", "p", "means")),
                field(11, floatTensor(input)),
                field(12, floatTensor("means")));
        byte[] irVersion = number(1, 8);
        byte[] operatorSet = field(8, number(2, 17));
        return concat(irVersion, field(7, graph), operatorSet);
    }

    private static byte[] node(String operator, String input, String output) {
        return concat(text(1, input), text(2, output), text(4, operator));
    }

    private static byte[] floatTensor(String name) {
        return concat(text(1, name), field(2, field(1, number(1, 1))));
    }

    private static byte[] number(int id, int value) {
        return new byte[] {(byte) (id << 3), (byte) value};
    }

    private static byte[] text(int id, String value) {
        return field(id, value.getBytes(UTF_8));
    }

    private static byte[] field(int id, byte[] content) {
        return concat(new byte[] {(byte) (id << 3 | 2), (byte) content.length}, content);
    }
}
