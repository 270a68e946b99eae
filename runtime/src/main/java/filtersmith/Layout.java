package filtersmith;

/** The channels of a pixel, which lie side by side in memory. */
public enum Layout {
    /** One channel. */
    C1(1),
    /** Three channels. */
    C3(3),
    /** Four channels, all filtered. */
    C4(4),
    /**
     * Three channels and an alpha, which only a kernel of four numbers computes. Otherwise a new result
     * gets the input's, rescaled.
     */
    AC4(4);

    private final int channels;

    Layout(int channels) {
        this.channels = channels;
    }

    /** Returns the number of samples in a pixel, alpha included. */
    public int channels() {
        return channels;
    }

    /** Returns the number of channels that a kernel of one number runs for. */
    public int filteredChannels() {
        return this == AC4 ? 3 : channels;
    }
}
