package filtersmith.cli.internal.video;

/** How a raw 4:2:0 frame stores its chroma after the luma plane. */
public enum RawLayout {
    I420(false, false),
    YV12(false, true),
    NV12(true, false),
    NV21(true, true);

    final boolean interleaved;
    final boolean vFirst;

    RawLayout(boolean interleaved, boolean vFirst) {
        this.interleaved = interleaved;
        this.vFirst = vFirst;
    }
}
