package filtersmith.benchmarks.cpu;

import static filtersmith.benchmarks.cpu.Workload.HEIGHT;
import static filtersmith.benchmarks.cpu.Workload.WIDTH;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image8uC3;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Yuv420Image;
import filtersmith.Yuv420Image.Format;
import filtersmith.benchmarks.SharpenFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.FloatConvolutionFilter;
import filtersmith.filters.FloatSeparableConvolutionFilter;
import filtersmith.filters.YuvConversion;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

final class Ours implements Contender {
    private final Device device;
    private final Image result;
    private final Runnable filter;

    Ours(Workload workload, int[] samples, int threads) {
        device = Device.cpu(threads);
        result = Image.allocate(workload.type(), workload.layout(), WIDTH, HEIGHT, device);
        Mask mask = Mask.rectangle(workload.maskWidth(), workload.maskHeight());
        filter = switch (workload.kind()) {
            case CONVOLUTION -> applying(convolution(mask, workload.intWeights()), samples);
            case BINOMIAL -> applying(binomial(mask, workload.intWeights()), samples);
            case BOX -> applying(BoxFilter.of(mask), samples);
            case DILATE -> applying(DilateFilter.of(mask), samples);
            case SHARPEN -> applying(SharpenFilter.of(1), samples);
            case I420_TO_BGR -> {
                Yuv420Image frame = Yuv420Image.from(Numbers.frame(samples), Format.I420, WIDTH, HEIGHT, device);
                YuvConversion conversion = YuvConversion.of(YuvMatrix.BT601, YuvRange.LIMITED);
                yield () -> conversion.toBgr(frame, (Image8uC3) result);
            }
            case NV21_TO_RGB -> {
                Yuv420Image frame = Yuv420Image.from(Numbers.frame(samples), Format.NV21, WIDTH, HEIGHT, device);
                YuvConversion conversion = YuvConversion.of(YuvMatrix.BT709, YuvRange.LIMITED);
                yield () -> conversion.toRgb(frame, (Image8uC3) result);
            }
        };
    }

    private ImageFilter convolution(Mask mask, int[] weights) {
        return result.type() == PixelType.F32
                ? FloatConvolutionFilter.of(mask, Numbers.normalised(weights))
                : ConvolutionFilter.of(mask, weights, Arrays.stream(weights).sum());
    }

    /** Integer weights are found to be separable. Floating ones would round differently, so the caller says so. */
    private ImageFilter binomial(Mask mask, int[] weights) {
        float[] line = Numbers.normalised(Arrays.copyOf(weights, mask.width()));
        return result.type() == PixelType.F32
                ? FloatSeparableConvolutionFilter.of(line, line)
                : convolution(mask, weights);
    }

    private Runnable applying(ImageFilter chosen, int[] samples) {
        Image source = Image.allocate(result.type(), result.layout(), WIDTH, HEIGHT, device);
        source.copyFrom(Numbers.packed(samples, source.type()));
        return () -> chosen.run(List.of(source), result);
    }

    @Override
    public void filter() {
        filter.run();
    }

    @Override
    public float[] result() {
        ByteBuffer bytes = Numbers.buffer(WIDTH * HEIGHT * result.layout().channels(), result.type());
        result.copyTo(bytes);
        return Numbers.unpacked(bytes, result.type());
    }

    @Override
    public void close() {
        device.close();
    }
}
