package filtersmith.internal.cpu.resample;

import filtersmith.internal.backend.Resampled;
import filtersmith.spi.SampledImage;
import java.util.Arrays;

/** Copies the one tap of each pixel, and leaves the source's other pixels unread. */
final class NearestPixels implements Resampler {
    private final Resampled job;
    private final SampledImage source;
    private final int[] columns;
    private final int[] rows;
    private final int[] located;

    NearestPixels(Resampled job, SampledImage source, int x, int count) {
        this.job = job;
        this.source = source;
        columns = new int[count];
        Arrays.setAll(columns, i -> job.across().firstTap(x + i));
        rows = new int[count];
        located = new int[count];
    }

    @Override
    public void resample(int y, Object[] results) {
        Arrays.fill(rows, job.down().firstTap(y));
        source.locate(columns, rows, located, located.length);
        for (int channel = 0; channel < results.length; channel++) {
            source.read(located, channel, (float[]) results[channel], located.length);
            if (!job.source().type().isInteger()) {
                makeZerosPositive((float[]) results[channel]);
            }
        }
    }

    private static void makeZerosPositive(float[] row) {
        for (int i = 0; i < row.length; i++) {
            row[i] += 0f;
        }
    }
}
