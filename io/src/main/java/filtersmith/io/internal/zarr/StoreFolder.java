package filtersmith.io.internal.zarr;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import filtersmith.io.FileStorage;
import filtersmith.io.internal.FileProblem;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A folder of a store. Every name from metadata passes through {@link #child}, so none leads outside. */
public record StoreFolder(FileStorage storage, String path) {
    /** The file that marks a store whose writing has not ended. */
    static final String UNFINISHED = "unfinished.filtersmith";

    private static final Pattern PLAIN_NAME = Pattern.compile("(?!\\.+$)[^/\\\\:\\p{Cc}]{1,200}");
    private static final int MOST_TEXT_BYTES = 16 << 20;
    private static final int MOST_LEVELS = 16;

    /** Takes a name with or without a slash at its end. */
    public StoreFolder {
        path = path.replaceFirst("/+$", "");
    }

    /** Returns whether it is an array or a group, or was to become one. */
    public boolean isStore() throws IOException {
        return has("zarr.json") || has(".zarray") || has(".zgroup") || has(UNFINISHED);
    }

    /** Returns whether it is a folder that holds anything. */
    public boolean isFolder() throws IOException {
        return (path.isEmpty() || !new StoreFolder(storage, "").has(path)) && (isStore() || !list().isEmpty());
    }

    /** Returns the folder that holds it, or itself if the storage reaches no higher. */
    StoreFolder above() {
        return new StoreFolder(storage, path.substring(0, path.lastIndexOf('/') + 1));
    }

    static boolean isPlain(String name) {
        return PLAIN_NAME.matcher(name).matches();
    }

    /** Takes a path of one or more names. */
    StoreFolder child(String relative) {
        String[] names = relative.split("/", -1);
        if (names.length > MOST_LEVELS || !Arrays.stream(names).allMatch(StoreFolder::isPlain)) {
            throw damaged("the path " + Json.quoted(relative) + " does not name something inside it");
        }
        return new StoreFolder(storage, nameOf(relative));
    }

    String nameOf(String file) {
        return path.isEmpty() ? file : path + "/" + file;
    }

    List<String> list() throws IOException {
        return storage.list(path);
    }

    Optional<FileStorage.Bytes> open(String file) throws IOException {
        return storage.open(nameOf(file));
    }

    boolean has(String file) throws IOException {
        try (FileStorage.Bytes bytes = open(file).orElse(null)) {
            return bytes != null;
        }
    }

    Optional<byte[]> read(String file, int mostBytes) throws IOException {
        try (FileStorage.Bytes bytes = open(file).orElse(null)) {
            if (bytes != null && bytes.length() > mostBytes) {
                throw damaged(file + " has " + bytes.length() + " bytes, where at most " + mostBytes + " are read");
            }
            return bytes == null ? Optional.empty() : Optional.of(range(bytes, 0, (int) bytes.length()));
        }
    }

    static byte[] range(FileStorage.Bytes file, long start, int length) throws IOException {
        byte[] range = new byte[length];
        file.read(start, ByteBuffer.wrap(range));
        return range;
    }

    Optional<String> text(String file) throws IOException {
        return read(file, MOST_TEXT_BYTES).map(bytes -> new String(bytes, StandardCharsets.UTF_8));
    }

    /** The parser is lenient, since Python writes NaN without quotes. */
    Optional<JsonObject> json(String file) throws IOException {
        try {
            return text(file).map(text -> JsonParser.parseString(text).getAsJsonObject());
        } catch (JsonParseException | IllegalStateException other) {
            throw damaged(file + " is not a JSON object");
        }
    }

    void write(String file, byte[] content) throws IOException {
        storage.write(nameOf(file), content);
    }

    void delete(String entry) throws IOException {
        storage.delete(nameOf(entry));
    }

    static FileProblem damaged(String how) {
        return new FileProblem("The Zarr store is damaged: " + how + ".");
    }

    static FileProblem unreadable(String what) {
        return new FileProblem("Zarr with " + what + " cannot be read. Write it again with zarr-python's defaults.");
    }
}
