package filtersmith.internal.cuda.plan;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Java's primitive arrays as C sees them. */
final class Primitives {
    private Primitives() {}

    static String elementType(Object array) {
        String java = array.getClass().getComponentType().getName();
        return switch (java) {
            case "boolean" -> "bool";
            case "byte" -> "signed char";
            case "char" -> "unsigned short";
            case "long" -> "long long";
            default -> java;
        };
    }

    @SuppressWarnings("ByteBufferBackingArray") // allocated here
    static byte[] bytes(Object array) {
        if (array instanceof byte[] bytes) {
            return bytes;
        }
        int length = Array.getLength(array);
        ByteBuffer to;
        if (array instanceof boolean[] flags) {
            to = buffer(length, 1);
            for (boolean flag : flags) {
                to.put((byte) (flag ? 1 : 0));
            }
        } else if (array instanceof short[] shorts) {
            to = buffer(length, Short.BYTES);
            to.asShortBuffer().put(shorts);
        } else if (array instanceof char[] chars) {
            to = buffer(length, Character.BYTES);
            to.asCharBuffer().put(chars);
        } else if (array instanceof int[] ints) {
            to = buffer(length, Integer.BYTES);
            to.asIntBuffer().put(ints);
        } else if (array instanceof float[] floats) {
            to = buffer(length, Float.BYTES);
            to.asFloatBuffer().put(floats);
        } else if (array instanceof long[] longs) {
            to = buffer(length, Long.BYTES);
            to.asLongBuffer().put(longs);
        } else {
            to = buffer(length, Double.BYTES);
            to.asDoubleBuffer().put((double[]) array);
        }
        return to.array();
    }

    private static ByteBuffer buffer(int length, int elementBytes) {
        return ByteBuffer.allocate(Math.multiplyExact(length, elementBytes)).order(ByteOrder.LITTLE_ENDIAN);
    }
}
