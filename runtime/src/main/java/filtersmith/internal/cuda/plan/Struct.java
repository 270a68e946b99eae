package filtersmith.internal.cuda.plan;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** A kernel's one parameter, built up as a C declaration and as the bytes that stay the same from call to call. */
final class Struct {
    private static final int FIELD_ALIGNMENT = 8;

    private final StringBuilder fields = new StringBuilder();
    private final ByteBuffer bytes =
            ByteBuffer.allocate(Launcher.MOST_ARGUMENT_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final ByteArrayOutputStream tables = new ByteArrayOutputStream();
    private final List<Address> addresses = new ArrayList<>();
    private int size;

    /** A pointer that only a device can fill in: into the tables. */
    private record Address(int at, int tableOffset) {}

    /** The finished bytes. */
    static final class Template {
        private final byte[] bytes;
        private final byte[] tables;
        private final Address[] addresses;

        private Template(Struct struct) {
            bytes = new byte[struct.size];
            struct.bytes.get(0, bytes);
            tables = struct.tables.toByteArray();
            addresses = struct.addresses.toArray(Address[]::new);
        }

        int size() {
            return bytes.length;
        }

        ByteBuffer copyTo(Launcher launcher) {
            ByteBuffer to = launcher.arguments().put(0, bytes);
            long tablesAddress = tables.length == 0 ? 0 : launcher.table(tables);
            for (Address address : addresses) {
                to.putLong(address.at(), tablesAddress + address.tableOffset());
            }
            return to;
        }
    }

    /** Adds a field, and returns its offset. */
    int add(String type, String name, int fieldBytes) {
        int at = size;
        size += Format.ceilDiv(Math.max(1, fieldBytes), FIELD_ALIGNMENT) * FIELD_ALIGNMENT;
        if (size > bytes.capacity()) {
            throw new IllegalArgumentException("The filter's inputs and values exceed the " + bytes.capacity()
                    + " bytes that a CUDA kernel can take. Gather values into an array, or use fewer inputs.");
        }
        fields.append("  alignas(8) ").append(type).append(' ').append(name).append(";\n");
        return at;
    }

    int size() {
        return size;
    }

    ByteBuffer bytes() {
        return bytes;
    }

    void pointTo(int at, byte[] table) {
        addresses.add(new Address(at, tables.size()));
        tables.writeBytes(table);
        tables.writeBytes(new byte[-table.length & (FIELD_ALIGNMENT - 1)]);
    }

    String declaration() {
        return "struct Arguments {\n" + fields + "};\nstatic_assert(sizeof(Arguments) == " + size + ");\n";
    }

    Template template() {
        return new Template(this);
    }
}
