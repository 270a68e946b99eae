package filtersmith.io.internal.netpbm;

import filtersmith.PixelType;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;

/**
 * What precedes the samples of a PBM, PGM, PPM or PAM file.
 *
 * @param kind the digit after the opening P
 * @param maxval the value of white, which is 255 for a bitmap once it is unpacked
 */
record NetpbmHeader(int kind, int width, int height, Bands bands, int maxval) {
    private static final int PAM = 7;
    private static final int MAX_DEPTH = 65_535;

    static NetpbmHeader read(NetpbmText text) throws IOException {
        int kind = text.word().charAt(1) - '0';
        if (kind == PAM) {
            return readPam(text);
        }
        long width = text.number("width");
        long height = text.number("height");
        return checked(
                kind, width, height, Bands.usual(kind % 3 == 0 ? 3 : 1), isBitmap(kind) ? 255 : text.number("maxval"));
    }

    private static NetpbmHeader readPam(NetpbmText text) throws IOException {
        long width = 0;
        long height = 0;
        long depth = 0;
        long maxval = 0;
        String type = "";
        for (String key = text.word(); !key.equals("ENDHDR"); key = text.word()) {
            switch (key) {
                case "WIDTH" -> width = text.number("width");
                case "HEIGHT" -> height = text.number("height");
                case "DEPTH" -> depth = text.number("depth");
                case "MAXVAL" -> maxval = text.number("maxval");
                case "TUPLTYPE" -> type = text.restOfLine();
                default -> throw new FileProblem("The PAM header is damaged: it has the unknown word '" + key + "'.");
            }
        }
        if (depth < 1 || depth > MAX_DEPTH) {
            throw new FileProblem("The depth is " + depth + ", but must be 1 to " + MAX_DEPTH + ".");
        }
        return checked(PAM, width, height, bands(type, (int) depth), maxval);
    }

    /** Three bands without a type are RGB, as they are to Netpbm's own programs. Any others are data. */
    private static Bands bands(String type, int depth) {
        if (!type.matches("|(BLACKANDWHITE|GRAYSCALE|RGB)(_ALPHA)?")) {
            throw new FileProblem("PAM of the type " + type + " cannot be read. Convert it to gray or RGB.");
        }
        boolean colour = type.startsWith("RGB") || (type.isEmpty() && depth == 3);
        int colours = colour ? 3 : 1;
        if (depth < colours + (type.endsWith("_ALPHA") ? 1 : 0)) {
            throw new FileProblem(
                    "The PAM header is damaged: a depth of " + depth + " is too little for " + type + ".");
        }
        return new Bands(depth, colour, type.endsWith("_ALPHA") ? colours : Bands.NO_ALPHA);
    }

    private static NetpbmHeader checked(int kind, long width, long height, Bands bands, long maxval) {
        if (maxval < 1 || maxval > 65_535) {
            throw new FileProblem("The maxval is " + maxval + ", but must be 1 to 65535.");
        }
        Picture.checkSize(width, height, bands.count() * type(maxval).bytes());
        return new NetpbmHeader(kind, (int) width, (int) height, bands, (int) maxval);
    }

    private static PixelType type(long maxval) {
        return maxval > 255 ? PixelType.U16 : PixelType.U8;
    }

    private static boolean isBitmap(int kind) {
        return kind == 1 || kind == 4;
    }

    boolean isBitmap() {
        return isBitmap(kind);
    }

    boolean isPlain() {
        return kind <= 3;
    }

    /** Returns a number of bytes that the samples need at least. */
    long leastBytes() {
        return (long) width * height * bands.count() / (isBitmap() ? Byte.SIZE : 1);
    }

    Picture blankPicture() {
        return Picture.blank(type(maxval), width, height, bands);
    }
}
