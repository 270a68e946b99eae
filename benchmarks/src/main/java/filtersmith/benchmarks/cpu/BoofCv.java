package filtersmith.benchmarks.cpu;

import static filtersmith.benchmarks.cpu.Workload.HEIGHT;
import static filtersmith.benchmarks.cpu.Workload.WIDTH;

import boofcv.alg.enhance.EnhanceImageOps;
import boofcv.alg.filter.blur.BlurImageOps;
import boofcv.alg.filter.convolve.ConvolveImageNormalized;
import boofcv.concurrency.BoofConcurrency;
import boofcv.core.encoding.ConvertNV21;
import boofcv.core.image.FactoryGImageGray;
import boofcv.core.image.GImageGray;
import boofcv.struct.convolve.Kernel1D_F32;
import boofcv.struct.convolve.Kernel1D_S32;
import boofcv.struct.convolve.Kernel2D_F32;
import boofcv.struct.convolve.Kernel2D_S32;
import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayU16;
import boofcv.struct.image.GrayU8;
import boofcv.struct.image.ImageGray;
import boofcv.struct.image.Planar;
import filtersmith.PixelType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ddogleg.struct.DogArray_F32;
import org.ddogleg.struct.DogArray_I32;
import pabeles.concurrency.GrowArray;

/** Colour images are held as planes, the form that BoofCV has unrolled loops for. Splitting them is not timed. */
final class BoofCv implements Contender {
    private final Workload workload;
    private final List<ImageGray<?>> results = new ArrayList<>();
    private final List<Runnable> passes = new ArrayList<>();

    BoofCv(Workload workload, int[] samples, int threads) {
        this.workload = workload;
        BoofConcurrency.setMaxThreads(threads);
        if (workload.isYuv()) {
            byte[] frame = Numbers.frame(samples);
            Planar<GrayU8> rgb = new Planar<>(GrayU8.class, WIDTH, HEIGHT, 3);
            results.addAll(List.of(rgb.getBands()));
            passes.add(() -> ConvertNV21.nv21TPlanarRgb_U8(frame, WIDTH, HEIGHT, rgb));
            return;
        }
        int channels = workload.layout().channels();
        ImageGray<?> temporary = newPlane();
        for (int channel = 0; channel < channels; channel++) {
            ImageGray<?> source = newPlane();
            GImageGray pixels = FactoryGImageGray.wrap(source);
            for (int i = 0; i < WIDTH * HEIGHT; i++) {
                pixels.set(i, (float) samples[i * channels + channel]);
            }
            results.add(newPlane());
            addPasses(source, temporary, results.get(channel));
        }
    }

    /** Its dilation is for binary images alone, and its sharpening clamps floats to 255. */
    static boolean has(Workload workload) {
        return switch (workload.kind()) {
            case CONVOLUTION, BINOMIAL, BOX, NV21_TO_RGB -> true;
            case SHARPEN -> workload.type() == PixelType.U8;
            case DILATE, I420_TO_BGR -> false;
        };
    }

    private ImageGray<?> newPlane() {
        return switch (workload.type()) {
            case U8 -> new GrayU8(WIDTH, HEIGHT);
            case U16 -> new GrayU16(WIDTH, HEIGHT);
            default -> new GrayF32(WIDTH, HEIGHT);
        };
    }

    private void addPasses(ImageGray<?> source, ImageGray<?> temporary, ImageGray<?> result) {
        int[] weights = Numbers.flipped(workload.intWeights());
        switch (workload.kind()) {
            case BINOMIAL -> {
                int[] line = Arrays.copyOf(weights, workload.maskWidth());
                passes.add(row(line, source, temporary));
                passes.add(column(line, temporary, result));
            }
            case CONVOLUTION ->
                passes.add(
                        workload.maskHeight() == 1
                                ? row(weights, source, result)
                                : workload.maskWidth() == 1
                                        ? column(weights, source, result)
                                        : square(weights, source, result));
            case BOX -> passes.add(mean(source, temporary, result));
            default -> passes.add(() -> EnhanceImageOps.sharpen4((GrayU8) source, (GrayU8) result));
        }
    }

    private static Runnable row(int[] weights, ImageGray<?> from, ImageGray<?> to) {
        Kernel1D_S32 ints = new Kernel1D_S32(weights, weights.length);
        Kernel1D_F32 floats = new Kernel1D_F32(Numbers.normalised(weights), weights.length);
        return from instanceof GrayU8 bytes
                ? () -> ConvolveImageNormalized.horizontal(ints, bytes, (GrayU8) to)
                : from instanceof GrayU16 shorts
                        ? () -> ConvolveImageNormalized.horizontal(ints, shorts, (GrayU16) to)
                        : () -> ConvolveImageNormalized.horizontal(floats, (GrayF32) from, (GrayF32) to);
    }

    private static Runnable column(int[] weights, ImageGray<?> from, ImageGray<?> to) {
        Kernel1D_S32 ints = new Kernel1D_S32(weights, weights.length);
        Kernel1D_F32 floats = new Kernel1D_F32(Numbers.normalised(weights), weights.length);
        return from instanceof GrayU8 bytes
                ? () -> ConvolveImageNormalized.vertical(ints, bytes, (GrayU8) to)
                : from instanceof GrayU16 shorts
                        ? () -> ConvolveImageNormalized.vertical(ints, shorts, (GrayU16) to)
                        : () -> ConvolveImageNormalized.vertical(floats, (GrayF32) from, (GrayF32) to);
    }

    private Runnable square(int[] weights, ImageGray<?> from, ImageGray<?> to) {
        Kernel2D_S32 ints = new Kernel2D_S32(workload.maskWidth(), weights);
        Kernel2D_F32 floats = new Kernel2D_F32(workload.maskWidth(), Numbers.normalised(weights));
        return from instanceof GrayU8 bytes
                ? () -> ConvolveImageNormalized.convolve(ints, bytes, (GrayU8) to)
                : from instanceof GrayU16 shorts
                        ? () -> ConvolveImageNormalized.convolve(ints, shorts, (GrayU16) to)
                        : () -> ConvolveImageNormalized.convolve(floats, (GrayF32) from, (GrayF32) to);
    }

    private Runnable mean(ImageGray<?> from, ImageGray<?> temporary, ImageGray<?> to) {
        int radius = workload.maskWidth() / 2;
        GrowArray<DogArray_I32> ints = new GrowArray<>(DogArray_I32::new);
        GrowArray<DogArray_F32> floats = new GrowArray<>(DogArray_F32::new);
        return from instanceof GrayU8 bytes
                ? () -> BlurImageOps.mean(bytes, (GrayU8) to, radius, (GrayU8) temporary, ints)
                : from instanceof GrayU16 shorts
                        ? () -> BlurImageOps.mean(shorts, (GrayU16) to, radius, (GrayU16) temporary, ints)
                        : () -> BlurImageOps.mean((GrayF32) from, (GrayF32) to, radius, (GrayF32) temporary, floats);
    }

    @Override
    public void filter() {
        passes.forEach(Runnable::run);
    }

    @Override
    public float[] result() {
        float[] samples = new float[WIDTH * HEIGHT * results.size()];
        for (int channel = 0; channel < results.size(); channel++) {
            GImageGray pixels = FactoryGImageGray.wrap(results.get(channel));
            for (int i = 0; i < WIDTH * HEIGHT; i++) {
                samples[i * results.size() + channel] = pixels.getF(i);
            }
        }
        return samples;
    }
}
