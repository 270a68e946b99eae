package filtersmith.internal.cuda.emit;

import filtersmith.internal.cuda.schedule.Scalar;
import filtersmith.spi.KernelDefinition;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Java's types as C++ sees them. */
final class CTypes {
    private CTypes() {}

    static String name(Scalar type) {
        return switch (type) {
            case BOOLEAN -> "bool";
            case S8 -> "signed char";
            case U8 -> "unsigned char";
            case S16 -> "short";
            case U16 -> "unsigned short";
            case INT -> "int";
            case LONG -> "long long";
            case FLOAT -> "float";
            case DOUBLE -> "double";
            case PAIR -> "fs::Pair";
            case COMPARED_LANES -> "fs::ComparedLanes";
        };
    }

    /** Returns the type that has Java's arithmetic. */
    static String javaName(Scalar type) {
        return type == Scalar.INT ? "jint" : type == Scalar.LONG ? "jlong" : name(type);
    }

    /** Returns one of the templates with its arguments, such as {@code fs::Sum<int>}. */
    static String template(String name, Object... arguments) {
        return Stream.of(arguments)
                .map(argument -> argument instanceof Scalar type
                        ? name(type)
                        : (argument instanceof Enum ? "fs::" : "") + argument)
                .collect(Collectors.joining(", ", "fs::" + name + "<", ">"));
    }

    static byte[] bytesOf(Object array) {
        byte[] bytes = new byte
                [Math.multiplyExact(
                        Array.getLength(array), Scalar.ofElements(array).bytes())];
        ByteBuffer to = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        switch (Scalar.ofElements(array)) {
            case S8 -> to.put((byte[]) array);
            case S16 -> to.asShortBuffer().put((short[]) array);
            case U16 -> to.asCharBuffer().put((char[]) array);
            case INT -> to.asIntBuffer().put((int[]) array);
            case LONG -> to.asLongBuffer().put((long[]) array);
            case FLOAT -> to.asFloatBuffer().put((float[]) array);
            case DOUBLE -> to.asDoubleBuffer().put((double[]) array);
            default -> {
                for (boolean flag : (boolean[]) array) {
                    to.put((byte) (flag ? 1 : 0));
                }
            }
        }
        return bytes;
    }

    static String resultOf(KernelDefinition kernel) {
        String number = switch (kernel.result()) {
            case INT -> "jint";
            case LONG -> "jlong";
            case FLOAT -> "float";
            case DOUBLE -> "double";
        };
        return kernel.channels() > 1 ? template("Pixel", number, kernel.channels()) : number;
    }
}
