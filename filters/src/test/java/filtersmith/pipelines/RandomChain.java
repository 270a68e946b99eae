package filtersmith.pipelines;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.GeneratedFilter;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.Yuv420Image;
import filtersmith.filters.YuvConversion;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Stated;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Seeded steps that fit each other, with inputs for them. Every step gives the same bits on every device. */
final class RandomChain {
    private static final YuvConversion YUV = YuvConversion.of(YuvMatrix.BT709, YuvRange.LIMITED);

    private enum Start {
        ONE_IMAGE,
        TWO_IMAGES,
        FRAME
    }

    final List<ImageFilter> steps = new ArrayList<>();

    private final long seed;
    private final SplittableRandom random;
    private final Start start;
    private final PixelType inputType;
    private final Layout inputLayout;
    private final Yuv420Image.Format format;
    private final PixelType type;
    private final Layout layout;

    RandomChain(long seed) {
        this.seed = seed;
        random = new SplittableRandom(seed);
        start = random.nextInt(4) > 0 ? Start.ONE_IMAGE : pick(List.of(Start.TWO_IMAGES, Start.FRAME));
        format = pick(List.of(Yuv420Image.Format.values()));
        inputType = start == Start.FRAME || random.nextBoolean() ? PixelType.U8 : pick(List.of(PixelType.values()));
        inputLayout = pick(List.of(Layout.values()).subList(start == Start.FRAME ? 1 : 0, 4));
        RandomSteps source = new RandomSteps(random, inputType, inputLayout);
        if (start != Start.ONE_IMAGE) {
            steps.add(start == Start.FRAME ? YUV.toBgrFilter(format, inputLayout) : OverlayFilter.of());
        }
        for (int count = random.nextInt(2, 5); steps.size() < count; ) {
            steps.add(seed % 3 == 2 && random.nextInt(5) < 2 ? source.sized() : source.next());
        }
        type = source.type;
        layout = source.layout;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    ImageFilter chain() {
        return steps.stream().reduce(ImageFilter::then).orElseThrow();
    }

    boolean takesOneImage() {
        return start == Start.ONE_IMAGE;
    }

    /** Returns the same inputs on any device, as regions if there is a margin. */
    List<Image> inputs(int width, int height, int margin, Device device) {
        if (start == Start.FRAME) {
            byte[] frame = new byte[(int) format.frameBytes(width, height)];
            new Random(seed).nextBytes(frame);
            return Yuv420Image.from(frame, format, width, height, device).planes();
        }
        Image first = region(inputType, inputLayout, width, height, margin, device);
        return start == Start.ONE_IMAGE
                ? List.of(first)
                : List.of(first, region(inputType, Layout.C1, width, height, 2 * margin, device));
    }

    /** Returns an image with other content, and the variant and size of the result for inputs of this size. */
    Image output(int width, int height, int margin, Device device) {
        Size size = new Size(width, height);
        for (ImageFilter step : steps) {
            if (step instanceof GeneratedFilter generated && generated.statesSize()) {
                size = new Stated(Backstage.binding(generated), List.of(size)).size();
            }
        }
        return region(type, layout, size.width(), size.height(), margin, device);
    }

    static Image region(PixelType type, Layout layout, int width, int height, int margin, Device device) {
        return noise(type, layout, width + 2 * margin, height + margin, margin, device)
                .roi(margin, margin, width, height);
    }

    static Image noise(PixelType type, Layout layout, int width, int height, int seed, Device device) {
        SplittableRandom random = new SplittableRandom(seed + 31L * width + height);
        ByteBuffer bytes = ByteBuffer.allocate(width * height * layout.channels() * type.bytes())
                .order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.hasRemaining()) {
            double sample = random.nextInt(400) == 0 ? Math.copySign(Double.NaN, -1) : random.nextDouble(-30, 300);
            switch (type) {
                case F32 -> bytes.putFloat((float) sample);
                case F64 -> bytes.putDouble(sample);
                default -> bytes.put((byte) random.nextInt());
            }
        }
        Image image = Image.allocate(type, layout, width, height, device);
        image.copyFrom(bytes.flip());
        return image;
    }

    Image plainly(List<Image> inputs, Image output) {
        return plainly(steps, inputs, output);
    }

    /**
     * Runs steps one at a time on the whole parent of the first input, and the last on its region, into {@code output}
     * if there is one. To a sampler and what follows it, the region is all there is.
     */
    static Image plainly(List<ImageFilter> steps, List<Image> inputs, Image output) {
        View region = Backstage.view(inputs.get(0));
        boolean whole = region.extent().equals(region.shape().area());
        List<Image> current = inputs;
        boolean alphaMoved = false;
        for (int i = 0; ; i++) {
            ImageFilter step = steps.get(i);
            alphaMoved = (alphaMoved || RandomSteps.statesSize(step))
                    && current.get(0).layout() == Layout.AC4;
            if (step instanceof ShearFilter || RandomSteps.statesSize(step)) {
                current = i == 0 && step instanceof ShearFilter ? current : List.of(Pixels.copyOf(current.get(0)));
                whole = true;
            }
            if (i == steps.size() - 1 && output != null && alphaMoved) {
                step.run(current).copyTo(output);
                return output;
            } else if (i == steps.size() - 1 && output != null) {
                step.run(current, output);
                return output;
            } else if (i == steps.size() - 1) {
                return step.run(current);
            } else if (whole) {
                current = List.of(step.run(current));
            } else {
                Image result = step.run(current.stream()
                        .map(image -> Backstage.around(
                                image, -region.x(), -region.y(), region.parentWidth(), region.parentHeight()))
                        .toList());
                current = List.of(result.roi(region.x(), region.y(), region.width(), region.height()));
            }
        }
    }

    @Override
    public String toString() {
        return "seed " + seed + ", " + inputType.label() + inputLayout + ": " + steps;
    }
}
