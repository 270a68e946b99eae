package filtersmith;

/** What the three sampler types share. */
abstract class Sampler {
    private final Pixels pixels;
    private final int currentChannel;

    Sampler(Pixels pixels, int currentChannel) {
        this.pixels = pixels;
        this.currentChannel = currentChannel;
    }

    /** Returns the width of the image or region that was passed. */
    public int width() {
        return pixels.width();
    }

    /** Returns the height of the image or region that was passed. */
    public int height() {
        return pixels.height();
    }

    final int currentChannel() {
        return currentChannel;
    }

    final int whiteLevel() {
        return pixels.white();
    }

    final double sample(int x, int y) {
        return pixels.at(x, y, currentChannel);
    }

    final double sample(int x, int y, int channel) {
        return pixels.at(x, y, channel);
    }
}
