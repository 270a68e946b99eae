package filtersmith.io.internal.embedded;

import static com.adobe.internal.xmp.XMPConst.NS_EXIF;
import static com.adobe.internal.xmp.XMPConst.NS_TIFF;
import static com.adobe.internal.xmp.XMPConst.NS_XMP;
import static com.adobe.internal.xmp.XMPConst.NS_XMP_NOTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.adobe.internal.xmp.XMPException;
import com.adobe.internal.xmp.XMPMeta;
import com.adobe.internal.xmp.XMPMetaFactory;
import com.adobe.internal.xmp.XMPPathFactory;
import com.adobe.internal.xmp.XMPUtils;
import com.adobe.internal.xmp.options.ParseOptions;
import com.adobe.internal.xmp.options.SerializeOptions;
import filtersmith.Affine;
import filtersmith.io.Movement;
import filtersmith.io.Resolution;
import filtersmith.io.internal.pixels.Orientation;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Edits XMP. A packet that needs no change keeps its text. */
public final class XmpPacket {
    private static final String REGIONS = "http://www.metadataworkinggroup.com/schemas/regions/";
    private static final String AREA = "http://ns.adobe.com/xmp/sType/Area#";
    private static final String DIMENSIONS = "http://ns.adobe.com/xap/1.0/sType/Dimensions#";
    private static final String CAMERA = "http://ns.google.com/photos/1.0/camera/";

    /** Microsoft's tagged people and Google's panoramas, which count on the picture's bounds. */
    private static final List<String> FRACTION_SCHEMAS =
            List.of("http://ns.microsoft.com/photo/1.2/", "http://ns.google.com/photos/1.0/panorama/");

    /** Schemas that hold a picture, or point to one behind the JPEG. */
    private static final List<String> PICTURE_SCHEMAS = List.of(
            "http://ns.google.com/photos/1.0/image/",
            "http://ns.google.com/photos/1.0/container/",
            "http://ns.adobe.com/hdr-gain-map/1.0/");

    private static final List<String> VIDEO_PROPERTIES = List.of(
            "MotionPhoto",
            "MotionPhotoVersion",
            "MotionPhotoPresentationTimestampUs",
            "MicroVideo",
            "MicroVideoVersion",
            "MicroVideoOffset",
            "MicroVideoPresentationTimestampUs");

    private static final Pattern MAY_NEED_CHANGE = Pattern.compile(
            "Orientation|Dimension|ImageWidth|ImageLength|Resolution|Thumbnails|PageInfo|HasExtendedXMP|ns\\.google\\.com|hdr-gain-map");

    private final XMPMeta properties;

    /**
     * A packet that is too long for one segment of a JPEG file.
     *
     * @param digest the 32 characters by which the main part names the extension
     */
    public record Split(String main, String extension, String digest) {}

    private XmpPacket(String text) throws XMPException {
        this.properties = XMPMetaFactory.parseFromString(
                text, new ParseOptions().setDisallowDoctype(true).setFixControlChars(true));
    }

    private interface Use<T> {
        T of(XmpPacket packet) throws XMPException, NoSuchAlgorithmException;
    }

    /** Returns nothing for a damaged packet. */
    private static <T> Optional<T> parsed(String text, Use<T> use) {
        try {
            return Optional.of(use.of(new XmpPacket(text)));
        } catch (XMPException
                | NoSuchAlgorithmException
                | RuntimeException
                | AssertionError
                | StackOverflowError damaged) {
            return Optional.empty();
        }
    }

    static int orientation(String text) {
        return !text.contains("Orientation")
                ? 1
                : parsed(
                                text,
                                packet -> Objects.requireNonNullElse(
                                        packet.properties.getPropertyInteger(NS_TIFF, "Orientation"), 1))
                        .orElse(1);
    }

    /** Returns the packet of an upright picture of this size, with no thumbnail, or nothing if it is damaged. */
    static Optional<String> describing(String text, int width, int height, Optional<Resolution> resolution) {
        if (!MAY_NEED_CHANGE.matcher(text).find()) {
            return Optional.of(text);
        }
        return parsed(text, packet -> {
            String before = packet.text();
            packet.replace(NS_TIFF, "Orientation", 1);
            packet.replace(NS_TIFF, "ImageWidth", width);
            packet.replace(NS_TIFF, "ImageLength", height);
            packet.replace(NS_EXIF, "PixelXDimension", width);
            packet.replace(NS_EXIF, "PixelYDimension", height);
            if (resolution.isPresent()) {
                packet.replace(NS_TIFF, "XResolution", fraction(resolution.get().x()));
                packet.replace(NS_TIFF, "YResolution", fraction(resolution.get().y()));
                packet.replace(
                        NS_TIFF,
                        "ResolutionUnit",
                        Resolutions.tiffCode(resolution.get().unit()));
            }
            packet.removePictures();
            String after = packet.text();
            return after.equals(before) ? text : after;
        });
    }

    /** Faces are marked as fractions of the stored picture, so they move when it is turned upright. */
    static String withRegionsTurned(String text, int orientation) {
        if (orientation == 1 || !text.contains(REGIONS)) {
            return text;
        }
        return parsed(text, packet -> {
                    packet.turnRegions(orientation);
                    return packet.text();
                })
                .orElse(text);
    }

    /** Moves the marked faces with the picture. Those that leave it, or are no upright boxes any more, are removed. */
    public static String moved(String text, Movement movement, Consumer<String> lose) {
        if (!text.contains(REGIONS)
                && (movement.onlyScales() || FRACTION_SCHEMAS.stream().noneMatch(text::contains))) {
            return text;
        }
        return parsed(text, packet -> {
                    if (!packet.moveRegions(movement) || (!movement.onlyScales() && packet.removeFractions())) {
                        lose.accept("regions that XMP marks");
                    }
                    return packet.text();
                })
                .orElse(text);
    }

    public static String withoutResolution(String text) {
        return !text.contains("Resolution")
                ? text
                : parsed(text, packet -> {
                            List.of("XResolution", "YResolution", "ResolutionUnit")
                                    .forEach(name -> packet.properties.deleteProperty(NS_TIFF, name));
                            return packet.text();
                        })
                        .orElse(text);
    }

    /** Returns whether there were any. */
    private boolean removeFractions() throws XMPException {
        String before = text();
        for (String schema : FRACTION_SCHEMAS) {
            XMPUtils.removeProperties(properties, schema, null, true, false);
        }
        return !text().equals(before);
    }

    /** Returns whether all remain. */
    private boolean moveRegions(Movement movement) throws XMPException {
        if (!properties.doesPropertyExist(REGIONS, "Regions")) {
            return true;
        }
        Optional<Affine> ofFractions = movement.toResult()
                .filter(map -> (map.xy() == 0 && map.yx() == 0) || (map.xx() == 0 && map.yy() == 0))
                .map(map -> new Affine(
                                movement.from().width(),
                                0,
                                0,
                                0,
                                movement.from().height(),
                                0)
                        .then(map)
                        .then(new Affine(
                                1.0 / movement.to().width(),
                                0,
                                0,
                                0,
                                1.0 / movement.to().height(),
                                0)));
        String list = field("Regions", REGIONS, "RegionList");
        boolean all = true;
        for (int index = properties.countArrayItems(REGIONS, list); index > 0; index--) {
            String region = XMPPathFactory.composeArrayItemPath(list, index);
            if (ofFractions.isEmpty() || !moveArea(field(region, REGIONS, "Area"), ofFractions.get())) {
                properties.deleteProperty(REGIONS, region);
                all = false;
            }
        }
        String size = field("Regions", REGIONS, "AppliedToDimensions");
        replace(REGIONS, field(size, DIMENSIONS, "w"), movement.to().width());
        replace(REGIONS, field(size, DIMENSIONS, "h"), movement.to().height());
        return all;
    }

    /** Returns whether its centre is still in the picture. */
    private boolean moveArea(String area, Affine map) throws XMPException {
        double[] old = new double[4];
        for (int i = 0; i < old.length; i++) {
            Double given = properties.getPropertyDouble(REGIONS, field(area, AREA, "xywh".substring(i, i + 1)));
            old[i] = given == null ? 0 : given;
        }
        double[] moved = {
            map.x(old[0], old[1]),
            map.y(old[0], old[1]),
            Math.abs(map.xx() * old[2] + map.xy() * old[3]),
            Math.abs(map.yx() * old[2] + map.yy() * old[3])
        };
        for (int i = 0; i < moved.length; i++) {
            replace(REGIONS, field(area, AREA, "xywh".substring(i, i + 1)), moved[i]);
        }
        return moved[0] >= 0 && moved[0] <= 1 && moved[1] >= 0 && moved[1] <= 1;
    }

    private void turnRegions(int orientation) throws XMPException {
        String list = field("Regions", REGIONS, "RegionList");
        for (int region = 1; region <= properties.countArrayItems(REGIONS, list); region++) {
            String area = field(XMPPathFactory.composeArrayItemPath(list, region), REGIONS, "Area");
            if (Orientation.isFromRight(orientation)) {
                mirror(field(area, AREA, "x"));
            }
            if (Orientation.isFromBottom(orientation)) {
                mirror(field(area, AREA, "y"));
            }
            if (Orientation.isTransposed(orientation)) {
                swap(area, AREA, "x", "y");
                swap(area, AREA, "w", "h");
            }
        }
        if (Orientation.isTransposed(orientation)) {
            swap(field("Regions", REGIONS, "AppliedToDimensions"), DIMENSIONS, "w", "h");
        }
    }

    private static String field(String path, String schema, String name) throws XMPException {
        return path + XMPPathFactory.composeStructFieldPath(schema, name);
    }

    private void mirror(String path) throws XMPException {
        if (properties.doesPropertyExist(REGIONS, path)) {
            properties.setPropertyDouble(REGIONS, path, 1 - properties.getPropertyDouble(REGIONS, path));
        }
    }

    private void swap(String path, String schema, String one, String other) throws XMPException {
        String first = properties.getPropertyString(REGIONS, field(path, schema, one));
        String second = properties.getPropertyString(REGIONS, field(path, schema, other));
        if (first != null && second != null) {
            properties.setProperty(REGIONS, field(path, schema, one), second);
            properties.setProperty(REGIONS, field(path, schema, other), first);
        }
    }

    public static Optional<String> joined(String main, String extension) {
        return parsed(main, packet -> {
            XMPUtils.mergeFromJPEG(packet.properties, new XmpPacket(extension).properties);
            return packet.text();
        });
    }

    /** Returns a packet whose main part has at most this many bytes, which are over 65,000. */
    public static Optional<Split> split(String text, int room) {
        return parsed(text, packet -> {
            StringBuilder main = new StringBuilder();
            StringBuilder extension = new StringBuilder();
            StringBuilder digest = new StringBuilder();
            XMPUtils.packageForJPEG(packet.properties, main, extension, digest);
            if (main.toString().getBytes(UTF_8).length <= room) {
                return new Split(main.toString(), extension.toString(), digest.toString());
            }
            // The toolkit counts characters, not bytes.
            String all = XMPMetaFactory.serializeToString(
                    new XmpPacket(text).properties, new SerializeOptions().setOmitPacketWrapper(true));
            String md5 = HexFormat.of()
                    .withUpperCase()
                    .formatHex(MessageDigest.getInstance("MD5").digest(all.getBytes(UTF_8)));
            XMPMeta pointer = XMPMetaFactory.create();
            pointer.setProperty(NS_XMP_NOTE, "HasExtendedXMP", md5);
            return new Split(XMPMetaFactory.serializeToString(pointer, null), all, md5);
        });
    }

    private static String fraction(double value) {
        return value == Math.rint(value) ? Math.round(value) + "/1" : Math.round(value * 1000) + "/1000";
    }

    private void replace(String schema, String name, Object value) throws XMPException {
        if (properties.doesPropertyExist(schema, name)) {
            properties.setProperty(schema, name, value.toString());
        }
    }

    private void removePictures() throws XMPException {
        properties.deleteProperty(NS_XMP, "Thumbnails");
        properties.deleteProperty(NS_XMP, "PageInfo");
        properties.deleteProperty(NS_XMP_NOTE, "HasExtendedXMP");
        VIDEO_PROPERTIES.forEach(name -> properties.deleteProperty(CAMERA, name));
        for (String schema : PICTURE_SCHEMAS) {
            XMPUtils.removeProperties(properties, schema, null, true, false);
        }
    }

    private String text() throws XMPException {
        return XMPMetaFactory.serializeToString(
                properties, new SerializeOptions().setUseCompactFormat(true).setPadding(1));
    }
}
