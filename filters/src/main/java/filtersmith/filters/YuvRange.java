package filtersmith.filters;

/** Which of the 256 codes a frame uses. */
public enum YuvRange {
    /** Luma from 16 to 235 and chroma from 16 to 240, as in most video. Also known as studio or TV range. */
    LIMITED(16, 219, 224),
    /** All of them, as in JPEG. */
    FULL(0, 255, 255);

    final int black;

    /** Codes for each step of 8-bit RGB. */
    final double lumaScale;

    final double chromaScale;

    YuvRange(int black, int lumaCodes, int chromaCodes) {
        this.black = black;
        this.lumaScale = lumaCodes / 255.0;
        this.chromaScale = chromaCodes / 255.0;
    }
}
