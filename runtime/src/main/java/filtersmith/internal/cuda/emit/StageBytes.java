package filtersmith.internal.cuda.emit;

import filtersmith.internal.graph.Binding;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one filter's numbers make of a kernel's argument: its fields, and the table that some of them point into. */
final class StageBytes {
    private final List<ArgumentLayout.Bound> fields;
    private final byte[] bytes;
    private final int[] pointers;
    private final @Nullable DeviceTable table;

    /** Writes a field from a filter's numbers. */
    interface Filler {
        void fill(Binding binding, Draft to, int at);
    }

    /** The bytes while they are written. */
    record Draft(ByteBuffer bytes, ByteArrayOutputStream table, List<Integer> pointers) {
        /** Makes a pointer lead to this content. Until the launch, it holds the offset in the table. */
        void point(int at, byte[] content) {
            pointers.add(at);
            bytes.putLong(at, table.size());
            table.writeBytes(content);
            table.writeBytes(new byte[-content.length & (Long.BYTES - 1)]);
        }
    }

    StageBytes(List<ArgumentLayout.Bound> fields, int size, Binding binding) {
        this.fields = fields;
        bytes = new byte[size];
        Draft draft = new Draft(
                ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN), new ByteArrayOutputStream(), new ArrayList<>());
        for (ArgumentLayout.Bound field : fields) {
            field.filler().fill(binding, draft, field.at());
        }
        pointers = new int[draft.pointers.size()];
        Arrays.setAll(pointers, draft.pointers::get);
        table = draft.table.size() == 0 ? null : DeviceTable.of(draft.table.toByteArray());
    }

    /** The first stage also clears all other fields. */
    void copyTo(ByteBuffer to, boolean first, Launcher launcher) {
        if (first) {
            to.put(0, bytes);
        }
        for (int i = 0; !first && i < fields.size(); i++) {
            ArgumentLayout.Bound field = fields.get(i);
            to.put(field.at(), bytes, field.at(), field.bytes());
        }
        long address = table == null ? 0 : launcher.address(table);
        for (int at : pointers) {
            to.putLong(at, address + to.getLong(at));
        }
    }
}
