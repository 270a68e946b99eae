package filtersmith.internal.cuda.emit;

import filtersmith.internal.graph.Binding;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one filter's numbers make of a kernel's argument: its fields, and the table that some of them point into. */
final class StageBytes {
    private static final int WIDEST_ACCESS = 16;

    private final List<Field> fields;
    private final byte[] bytes;
    private final int[] pointers;
    private final @Nullable DeviceTable table;

    /** A field that the numbers of one stage's filter fill. */
    record Field(int stage, int at, int bytes, Consumer<Draft> filler) {}

    /** One field while it is written. Offsets count from its start. */
    record Draft(Binding binding, ByteBuffer field, int at, ByteArrayOutputStream table, IntStream.Builder pointers) {
        /** Makes a pointer lead to this content. Until the launch, it holds the offset in the table. */
        void point(int offset, byte[] content) {
            pointers.add(at + offset);
            field.putLong(offset, table.size());
            table.writeBytes(content);
            table.writeBytes(new byte[-content.length & (WIDEST_ACCESS - 1)]);
        }
    }

    StageBytes(List<Field> fields, int size, Binding binding) {
        this.fields = fields;
        bytes = new byte[size];
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        IntStream.Builder places = IntStream.builder();
        for (Field field : fields) {
            ByteBuffer part = ByteBuffer.wrap(bytes, field.at, field.bytes).slice();
            field.filler.accept(new Draft(binding, part.order(ByteOrder.LITTLE_ENDIAN), field.at, content, places));
        }
        pointers = places.build().toArray();
        table = content.size() == 0 ? null : DeviceTable.of(content.toByteArray());
    }

    /** The first stage also clears all other fields. */
    void copyTo(ByteBuffer to, boolean first, Launcher launcher) {
        if (first) {
            to.put(0, bytes);
        }
        for (int i = 0; !first && i < fields.size(); i++) {
            Field field = fields.get(i);
            to.put(field.at, bytes, field.at, field.bytes);
        }
        long address = table == null ? 0 : launcher.address(table);
        for (int at : pointers) {
            to.putLong(at, address + to.getLong(at));
        }
    }
}
