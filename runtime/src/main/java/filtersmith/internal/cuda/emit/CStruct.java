package filtersmith.internal.cuda.emit;

/** The offsets at which Java writes a C++ struct, and the assertions that make the compiler confirm them. */
final class CStruct {
    private final String name;
    private final StringBuilder checks = new StringBuilder();
    private int bytes;

    CStruct(String name) {
        this.name = name;
    }

    /** Adds the next field, and returns its offset. */
    int field(String member, int size) {
        checks.append("FS_FIELD(" + name + ", " + member + ", " + bytes + ", " + size + ");\n");
        bytes += size;
        return bytes - size;
    }

    /** Adds a field that starts at a multiple of this many bytes. */
    int field(String member, int size, int alignment) {
        align(alignment);
        return field(member, size);
    }

    /** Skips to a multiple of this many bytes, and returns the size so far. */
    int align(int multiple) {
        bytes += -bytes & (multiple - 1);
        return bytes;
    }

    String name() {
        return name;
    }

    int bytes() {
        return bytes;
    }

    String checks() {
        return checks + "static_assert(sizeof(" + name + ") == " + bytes + ");\n";
    }
}
