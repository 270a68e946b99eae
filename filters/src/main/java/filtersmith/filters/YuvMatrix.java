package filtersmith.filters;

/** How luma and chroma relate to red, green and blue. */
public enum YuvMatrix {
    /** Standard-definition video, and JPEG. */
    BT601(0.299, 0.114),
    /** High-definition video. */
    BT709(0.2126, 0.0722),
    /** Ultra-high-definition video, with non-constant luminance. */
    BT2020(0.2627, 0.0593),
    /**
     * The YUV of analogue television, which NPP's YUV420 and NV12 functions use in full range. Decoded video almost
     * never does. It cannot hold saturated red or cyan, whose V is clipped.
     */
    ANALOGUE(0.299, 0.114, 1.13983, 2.03211);

    final double redShare;
    final double greenShare;
    final double blueShare;
    final double redPerV;
    final double bluePerU;

    YuvMatrix(double redShare, double blueShare) {
        this(redShare, blueShare, 2 * (1 - redShare), 2 * (1 - blueShare));
    }

    YuvMatrix(double redShare, double blueShare, double redPerV, double bluePerU) {
        this.redShare = redShare;
        this.greenShare = 1 - redShare - blueShare;
        this.blueShare = blueShare;
        this.redPerV = redPerV;
        this.bluePerU = bluePerU;
    }

    /** Returns the weight of red in luma. */
    public double redShare() {
        return redShare;
    }

    /** Returns the weight of blue in luma. Green has the rest. */
    public double blueShare() {
        return blueShare;
    }

    /** Returns the factor in R = Y + factor * V, where V spans 1 as Y does. */
    public double redPerV() {
        return redPerV;
    }

    /** Returns the factor in B = Y + factor * U. */
    public double bluePerU() {
        return bluePerU;
    }
}
