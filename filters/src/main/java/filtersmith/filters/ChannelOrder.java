package filtersmith.filters;

/** Which colour a pixel starts with. */
public enum ChannelOrder {
    /** Red, green, blue, as from a BufferedImage or a file. */
    RGB,
    /** Blue, green, red, as from OpenCV. */
    BGR
}
