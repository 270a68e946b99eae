package filtersmith.io.internal.embedded;

import static java.util.Objects.requireNonNull;

import filtersmith.io.FileFormat;
import filtersmith.io.FormatTags;
import filtersmith.io.Metadata;
import filtersmith.io.Movement;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The chunks of a PNG file, or the segments and coded pixels of a JPEG file, that are copied without being understood. */
public record OpaqueBlocks(FileFormat format, List<Block> all, Optional<CodedPicture> coded) implements FormatTags {
    public static final String PHOTOSHOP = "Photoshop";

    /** Any other block may say who made the picture. */
    private static final Set<String> ABOUT_PIXELS = Set.of("bKGD", "mDCV", "oFFs", "pCAL", "sCAL", "sTER");

    /** Its name is that of a chunk, APP0 to APP15, or {@link #PHOTOSHOP}. */
    public record Block(String name, ByteBuffer bytes) {
        public byte[] content() {
            return MetadataCollector.array(bytes);
        }
    }

    /** Returns the blocks that a file of this format takes. */
    public static List<Block> of(Metadata metadata, FileFormat format) {
        return metadata.formatTags().orElse(null) instanceof OpaqueBlocks blocks && blocks.format == format
                ? blocks.all
                : List.of();
    }

    @Override
    public List<String> names() {
        return all.stream()
                .map(block -> switch (block.name) {
                    case PHOTOSHOP -> "Photoshop's settings and paths";
                    case "bKGD" -> "the background colour";
                    default -> "the " + block.name + (format == FileFormat.PNG ? " chunk" : " segment");
                })
                .distinct()
                .toList();
    }

    @Override
    public FormatTags stripped() {
        return new OpaqueBlocks(
                format,
                all.stream().filter(block -> ABOUT_PIXELS.contains(block.name)).toList(),
                coded);
    }

    /** Photoshop's paths are fractions of the picture. The three chunks give its offset, its scale and its two halves. */
    @Override
    public FormatTags moved(Movement movement, Consumer<String> lose) {
        Map<Boolean, List<Block>> outdated = all.stream()
                .collect(Collectors.partitioningBy(block -> block.name.matches("oFFs|sCAL|sTER")
                        || (block.name.equals(PHOTOSHOP) && !movement.onlyScales())));
        new OpaqueBlocks(format, requireNonNull(outdated.get(true)), coded)
                .names()
                .forEach(lose);
        return new OpaqueBlocks(format, requireNonNull(outdated.get(false)), coded);
    }
}
