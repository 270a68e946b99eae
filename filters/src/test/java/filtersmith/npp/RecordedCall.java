package filtersmith.npp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import filtersmith.Device;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;

/** One call of NPP 13.0.1 on an H200, with all its buffers before the call and its destination afterwards. */
record RecordedCall(JsonObject json) {
    static List<RecordedCall> all() {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(
                new GZIPInputStream(RecordedCall.class.getResourceAsStream("vectors.jsonl.gz")), UTF_8))) {
            return lines.lines()
                    .map(line -> new RecordedCall(JsonParser.parseString(line).getAsJsonObject()))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    NppSignature function() {
        return NppSignature.of(json.get("fn").getAsString());
    }

    /** Whether weights or a mask reach a kernel. */
    private int status() {
        return json.has("nppBug") ? 0 : json.get("status").getAsInt();
    }

    /**
     * Makes the call, and returns how it differs from the recording, or from the intended result where NPP is wrong.
     */
    Optional<String> replay(Device device) {
        Map<String, NppPointer> buffers = new HashMap<>();
        try {
            for (String name : json.getAsJsonObject("buffers").keySet()) {
                byte[] content = bytes("buffers", name);
                buffers.put(name, NppPointer.allocate(device, content.length));
                buffers.get(name).write(content);
            }
            Object[] arguments = json.getAsJsonArray("args").asList().stream()
                    .map(argument -> argument(argument, buffers))
                    .toArray();
            return check(function().call(arguments), arguments, buffers.get("dst"))
                    .map(difference -> this + ": " + difference);
        } catch (RuntimeException e) {
            return Optional.of(this + ": " + e);
        } finally {
            buffers.values().forEach(NppPointer::close);
        }
    }

    private Optional<String> check(NppStatus status, Object[] arguments, NppPointer destination) {
        if (status.code() != status()) {
            return Optional.of("expected status " + status() + ", got " + status + " " + NppStatus.lastExplanation());
        }
        if (NppStatus.lastExplanation().isEmpty() != (status == NppStatus.NPP_SUCCESS)) {
            return Optional.of(status + " is explained as '" + NppStatus.lastExplanation() + "'");
        }
        byte[] expected = bytes(json.has("nppBug") ? "intended" : "expect", "dst");
        byte[] actual = new byte[expected.length];
        destination.read(actual);
        return function()
                .difference(arguments, expected, actual, json.get("tol").getAsDouble());
    }

    private byte[] bytes(String group, String name) {
        return Base64.getDecoder().decode(json.getAsJsonObject(group).get(name).getAsString());
    }

    private static Object argument(JsonElement element, Map<String, NppPointer> buffers) {
        if (!element.isJsonObject()) {
            return element.isJsonNull() ? null : element.getAsInt();
        }
        JsonObject object = element.getAsJsonObject();
        if (object.has("ptr")) {
            return buffers.get(object.get("ptr").getAsString())
                    .plus(object.get("offset").getAsLong());
        }
        String kind = object.keySet().iterator().next();
        JsonElement value = object.get(kind);
        return switch (kind) {
            case "size" -> new NppiSize(ints(value)[0], ints(value)[1]);
            case "point" -> new NppiPoint(ints(value)[0], ints(value)[1]);
            case "ints" -> ints(value);
            case "ptrs" ->
                value.getAsJsonArray().asList().stream()
                        .map(plane -> (NppPointer) argument(plane, buffers))
                        .toArray(NppPointer[]::new);
            case "border" ->
                Arrays.stream(NppiBorderType.values())
                        .filter(type -> type.code() == value.getAsInt())
                        .findFirst()
                        .orElse(null);
            default -> throw new IllegalArgumentException("Unknown argument " + object);
        };
    }

    private static int[] ints(JsonElement array) {
        return ((JsonArray) array)
                .asList().stream().mapToInt(JsonElement::getAsInt).toArray();
    }

    @Override
    public String toString() {
        return json.get("fn").getAsString() + " (" + json.get("note").getAsString() + ")";
    }
}
