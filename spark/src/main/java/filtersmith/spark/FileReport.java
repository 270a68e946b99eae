package filtersmith.spark;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the command's steps made of a file. One that failed has an error, and no rows.
 *
 * @param devices how many tasks used each device
 */
@DefaultSerializer(JavaSerializer.class) // Kryo cannot make a record.
record FileReport(
        String path,
        Map<String, Integer> devices,
        List<Map<String, Object>> rows,
        List<String> notes,
        @Nullable String error)
        implements Serializable {
    static FileReport failed(String path, Map<String, Integer> devices, String error) {
        return new FileReport(path, devices, List.of(), List.of(), error);
    }
}
