package filtersmith.io.internal.zarr;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import filtersmith.PixelType;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.internal.StackChannel;
import filtersmith.io.internal.StackTags;
import filtersmith.io.internal.pixels.Picture;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads and writes OME-Zarr's names, colours and display ranges of channels, which it keeps under {@code omero}. */
final class OmeChannels {
    private static final List<Integer> PRIMARIES = List.of(0xFF0000, 0x00FF00, 0x0000FF);
    private static final int WHITE = 0xFFFFFF;

    private OmeChannels() {}

    static List<StackChannel> read(JsonObject omero) {
        return Json.list(omero, "channels").stream()
                .map(channel -> {
                    String colour = Json.text(channel, "color").replace("#", "");
                    List<Double> range = Stream.of("start", "end")
                            .map(end -> Json.number(Json.get(Json.get(channel, "window"), end)))
                            .toList();
                    return new StackChannel(
                            Json.text(channel, "label"),
                            colour.matches("\\p{XDigit}{6}")
                                    ? OptionalInt.of(HexFormat.fromHexDigits(colour))
                                    : OptionalInt.empty(),
                            range.contains(Double.NaN) ? List.of() : range);
                })
                .toList();
    }

    /** Returns whether they are those of a colour photograph, and not stains that are shown in the same colours. */
    static boolean areRgb(JsonObject omero) {
        List<StackChannel> channels = read(omero);
        return channels.stream()
                        .map(channel -> channel.colour().orElse(WHITE))
                        .toList()
                        .equals(PRIMARIES)
                && channels.stream()
                        .allMatch(channel -> channel.name().matches("(?i)r|g|b|red|green|blue|(channel)?[ :0-9]*"));
    }

    /** Returns what still holds for the channels that are written. */
    static Optional<JsonObject> written(PageShape shape, Metadata metadata, StoreAxes axes, Consumer<String> lose) {
        Optional<StackTags> tags = StackTags.of(metadata);
        List<StackChannel> given = tags.map(StackTags::channels).orElse(List.of());
        JsonObject omero = ZarrOrigin.of(metadata)
                .map(origin -> origin.omero().deepCopy())
                .orElseGet(() -> described(given, shape.type()));
        List<JsonElement> channels = Json.list(omero, "channels");
        if (!axes.isWhole() && axes.pages() == 1 && shape.bands() == 1) {
            channels = channels.stream()
                    .skip(tags.map(stack -> stack.channel(metadata.axes())).orElse(0))
                    .limit(1)
                    .toList();
        }
        int count = ZarrAxis.length(axes.all(), 'C') * shape.bands();
        if (channels.size() != count || (shape.bands() > 1 && !metadata.inFileBands() && !areRgb(omero))) {
            if (!channels.isEmpty()) {
                lose.accept("the names and colours of the channels, since those have changed");
            }
            return shape.colour() && count == PRIMARIES.size()
                    ? Optional.of(described(
                            PRIMARIES.stream()
                                    .map(colour -> new StackChannel("", OptionalInt.of(colour), List.of()))
                                    .toList(),
                            shape.type()))
                    : Optional.empty();
        }
        if (!metadata.inFileUnits()) {
            channels.stream()
                    .filter(JsonElement::isJsonObject)
                    .forEach(channel -> channel.getAsJsonObject().add("window", window(List.of(), shape.type())));
            if (given.stream().anyMatch(channel -> !channel.range().isEmpty())) {
                lose.accept("the display ranges, since the steps have changed the values");
            }
        }
        omero.add("channels", Json.tree(channels));
        omero.remove("version");
        if (!axes.isWhole()) {
            Json.object(omero, "rdefs").keySet().removeAll(Set.of("defaultT", "defaultZ"));
        }
        return Optional.of(omero);
    }

    private static JsonObject described(List<StackChannel> channels, PixelType type) {
        List<JsonObject> all = new ArrayList<>();
        for (StackChannel channel : channels) {
            JsonObject one = Json.of(
                    "active",
                    true,
                    "color",
                    "%06X".formatted(channel.colour().orElse(WHITE)),
                    "window",
                    window(channel.range(), type));
            if (!channel.name().isEmpty()) {
                one.addProperty("label", channel.name());
            }
            all.add(one);
        }
        return Json.of("channels", all);
    }

    /** The format asks for one, so the type's range stands in for none. */
    private static JsonObject window(List<Double> range, PixelType type) {
        double least = type == PixelType.S16 ? Short.MIN_VALUE : 0;
        double start = range.isEmpty() ? least : range.get(0);
        double end = range.isEmpty() ? Picture.white(type) : range.get(1);
        return Json.of(
                "min", Math.min(least, start), "max", Math.max(Picture.white(type), end), "start", start, "end", end);
    }
}
