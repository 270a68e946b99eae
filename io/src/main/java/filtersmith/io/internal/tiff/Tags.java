package filtersmith.io.internal.tiff;

/** The numbers of the tags that are interpreted here. */
final class Tags {
    static final int SUBFILE_TYPE = 254;
    static final int OLD_SUBFILE_TYPE = 255;
    static final int WIDTH = 256;
    static final int HEIGHT = 257;
    static final int BITS = 258;
    static final int COMPRESSION = 259;
    static final int PHOTOMETRIC = 262;
    static final int FILL_ORDER = 266;
    static final int DESCRIPTION = 270;
    static final int STRIP_OFFSETS = 273;
    static final int ORIENTATION = 274;
    static final int BANDS = 277;
    static final int ROWS_PER_STRIP = 278;
    static final int STRIP_BYTES = 279;
    static final int MIN_SAMPLE = 280;
    static final int MAX_SAMPLE = 281;
    static final int X_RESOLUTION = 282;
    static final int Y_RESOLUTION = 283;
    static final int PLANAR = 284;
    static final int T4_OPTIONS = 292;
    static final int T6_OPTIONS = 293;
    static final int RESOLUTION_UNIT = 296;
    static final int PREDICTOR = 317;
    static final int COLOUR_MAP = 320;
    static final int TILE_WIDTH = 322;
    static final int TILE_HEIGHT = 323;
    static final int TILE_OFFSETS = 324;
    static final int TILE_BYTES = 325;
    static final int SUB_DIRECTORIES = 330;
    static final int INK_SET = 332;
    static final int EXTRA_SAMPLES = 338;
    static final int SAMPLE_FORMAT = 339;
    static final int TYPED_MIN_SAMPLE = 340;
    static final int TYPED_MAX_SAMPLE = 341;
    static final int JPEG_TABLES = 347;
    static final int LUMA_WEIGHTS = 529;
    static final int CHROMA_SUBSAMPLING = 530;
    static final int REFERENCE_BLACK_WHITE = 532;
    static final int XMP = 700;
    static final int DEPTH = 32_997;
    static final int TILE_DEPTH = 32_998;
    static final int PIXEL_SCALE = 33_550;
    static final int METAMORPH_PLANES = 33_629;
    static final int IPTC = 33_723;
    static final int TIE_POINTS = 33_922;
    static final int TRANSFORMATION = 34_264;
    static final int PHOTOSHOP = 34_377;
    static final int EXIF = 34_665;
    static final int PROFILE = 34_675;
    static final int GEO_KEYS = 34_735;
    static final int GEO_NUMBERS = 34_736;
    static final int GEO_TEXT = 34_737;
    static final int GPS = 34_853;
    static final int PHOTOSHOP_LAYERS = 37_724;
    static final int INTEROPERABILITY = 40_965;
    static final int GDAL_METADATA = 42_112;
    static final int NO_DATA = 42_113;
    static final int DNG_VERSION = 50_706;
    static final int IMAGEJ_LENGTHS = 50_838;
    static final int IMAGEJ_EXTRAS = 50_839;
    static final int RPC = 50_844;

    private Tags() {}
}
