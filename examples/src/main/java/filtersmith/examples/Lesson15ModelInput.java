package filtersmith.examples;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.Image8uC3;
import filtersmith.Size;
import filtersmith.Tensor;
import filtersmith.Yuv420Image;
import filtersmith.examples.pictures.Pictures;
import filtersmith.filters.BoundingBox;
import filtersmith.filters.ModelFrame;
import filtersmith.filters.ModelInput;
import filtersmith.filters.YuvConversion;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Lesson 15: a video frame made into a model's input. An NV12 frame is letterboxed and normalised for a detector, whose
 * box is mapped back to the frame, and cut from that for a classifier. On a GPU, each of the two takes one launch.
 */
public final class Lesson15ModelInput {
    private static final YuvConversion HD = YuvConversion.of(YuvMatrix.BT709, YuvRange.LIMITED);

    /** Floats from 0 to 1, between gray bars. */
    static final ModelInput DETECTOR = ModelInput.letterbox(320, 320).withPadding(114, 114, 114);

    /** The statistics of ImageNet, on which many classifiers are trained. */
    static final ModelInput CLASSIFIER = ModelInput.stretch(224, 224)
            .withNormalization(new double[] {0.485, 0.456, 0.406}, new double[] {0.229, 0.224, 0.225});

    private Lesson15ModelInput() {}

    /** Stands for a decoder. */
    static Yuv420Image nextFrame(Device device) {
        try (Image8uC3 photo = Image8uC3.from(Pictures.sample(), device)) {
            return HD.fromRgb(photo, Yuv420Image.allocate(Yuv420Image.Format.NV12, 600, 450, device));
        }
    }

    /** Returns a batch as a model on the CPU takes it. One on the GPU would take {@code batch.address()}, with no copy. */
    static FloatBuffer batchOf(ModelInput input, List<ModelFrame> frames, Device device) {
        try (Tensor batch =
                Tensor.allocate(Tensor.Type.FLOAT32, Tensor.Order.NCHW, frames.size(), 3, input.size(), device)) {
            input.store(frames, batch);
            FloatBuffer floats = ByteBuffer.allocateDirect((int) batch.bytes())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asFloatBuffer();
            batch.copyTo(floats);
            return floats;
        }
    }

    static ModelFrame whole(Yuv420Image video) {
        return ModelFrame.of(video, HD);
    }

    /** Stands for a detector: it returns the box around the columns and rows that have much blue. */
    static BoundingBox detect(FloatBuffer planes, Size size) {
        int pixels = size.width() * size.height();
        int[] inColumn = new int[size.width()];
        int[] inRow = new int[size.height()];
        for (int i = 0; i < pixels; i++) {
            float green = planes.get(pixels + i);
            float blue = planes.get(2 * pixels + i);
            if (blue > 1.5f * green + 0.05f) {
                inColumn[i % size.width()]++;
                inRow[i / size.width()]++;
            }
        }
        IntSummaryStatistics columns = crowded(inColumn);
        IntSummaryStatistics rows = crowded(inRow);
        return BoundingBox.ofEdges(columns.getMin(), rows.getMin(), columns.getMax() + 1, rows.getMax() + 1);
    }

    private static IntSummaryStatistics crowded(int[] counts) {
        return IntStream.range(0, counts.length).filter(i -> counts[i] > 12).summaryStatistics();
    }

    /** Returns a box with as much again on every side, which may well cross the frame's edge. */
    static BoundingBox withSurroundings(BoundingBox box) {
        return new BoundingBox(box.x() - box.width(), box.y() - box.height(), 3 * box.width(), 3 * box.height());
    }

    /** Shows a batch's planes side by side, an item to a row, with these values as black and white. */
    private static Image shown(FloatBuffer batch, Size size, float black, float white, Device device) {
        int pixels = size.width() * size.height();
        byte[] samples = new byte[batch.remaining()];
        for (int i = 0; i < samples.length; i++) {
            int row = i / (3 * pixels) * size.height() + i % pixels / size.width();
            int column = i / pixels % 3 * size.width() + i % size.width();
            samples[row * 3 * size.width() + column] = (byte) (255 * (batch.get(i) - black) / (white - black));
        }
        return Image8uC1.from(samples, 3 * size.width(), samples.length / (3 * size.width()), device);
    }

    public static void main(String[] args) {
        try (Device device = Device.best();
                Yuv420Image video = nextFrame(device)) {
            ModelFrame frame = whole(video);
            FloatBuffer scene = batchOf(DETECTOR, List.of(frame), device);
            BoundingBox found = DETECTOR.toFrame(frame, detect(scene, DETECTOR.size()));
            System.out.println("In the frame: " + found);

            List<ModelFrame> cuts = List.of(frame.cut(found), frame.cut(withSurroundings(found)));
            Pictures.save("15-detector", shown(scene, DETECTOR.size(), 0, 1, device));
            Pictures.save(
                    "15-classifier", shown(batchOf(CLASSIFIER, cuts, device), CLASSIFIER.size(), -2.2f, 2.7f, device));
        }
    }
}
